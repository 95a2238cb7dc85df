"""`stilltrue init`: set up the git hook, the pre-commit framework or a CI job."""

from pathlib import Path

import click

from ..core.errors import StilltrueError
from ..hooks.agents import wiring
from ..hooks.agents.clients import CLIENTS
from ..hooks.install import commit_hook, git_hook, pre_commit, workflows
from ..hooks.install.source import installed_source, parse_source
from ..repository.git import Git
from .terminal import show_line


@click.command()
@click.option("--hook", is_flag=True, help="Install the git hook. The default with no other flag.")
@click.option(
    "--pre-commit", is_flag=True, help="Add the hook to the config of pre-commit or prek."
)
@click.option("--github", is_flag=True, help="Write a GitHub Actions workflow.")
@click.option("--gitlab", is_flag=True, help="Add a job to .gitlab-ci.yml.")
@click.option("--claude", is_flag=True, help="Give Claude Code the hook, MCP server and skill.")
@click.option("--codex", is_flag=True, help="The same for Codex.")
@click.option("--gemini", is_flag=True, help="The same for Gemini CLI.")
@click.option("--copilot", is_flag=True, help="The same for GitHub Copilot.")
@click.option("--cursor", is_flag=True, help="The same for Cursor.")
@click.option(
    "--source",
    metavar="URL@REV",
    help="The git URL that other machines install stilltrue from. By default, this copy's.",
)
@click.option("--uninstall", is_flag=True, help="Remove the git hook.")
def command(source: str | None, uninstall: bool, **parts: bool) -> None:
    """Install the git hook, or set up pre-commit and CI.

    With lefthook, pre-commit, prek or Husky, the hook goes into its config. A hook that is
    already there keeps running. Running this twice changes nothing.

    \b
    Examples:
      stilltrue init                         block commits that make a comment stale
      stilltrue init --pre-commit --github   the same for the whole team
      stilltrue init --uninstall
    """
    wanted = {name for name, is_wanted in parts.items() if is_wanted} or {"hook"}
    git = Git.discover(".")
    if not git.work_tree:
        raise StilltrueError("this git repository has no work tree", "run this in a checkout")
    if uninstall:
        if wanted != {"hook"}:
            cause = "--uninstall removes only the git hook"
            raise StilltrueError(cause, "give it alone, and delete the other entries by hand")
        show_line(commit_hook.uninstall(git))
        return
    root = Path(git.work_tree)
    origin = installed_source() if source is None else parse_source(source)
    if "pre_commit" in wanted:
        show_line(pre_commit.install(root, origin, git_hook.current_script(git)))
    if "hook" in wanted:
        show_line(commit_hook.install(git, None if source is None else origin))
    if "github" in wanted:
        show_line(workflows.install_github(root, git, origin))
    if "gitlab" in wanted:
        show_line(workflows.install_gitlab(root, origin))
    for name, client in CLIENTS.items():
        if name in wanted:
            show_line(wiring.install(root, client))
