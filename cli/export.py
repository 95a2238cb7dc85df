"""`stilltrue export`: the verified facts, printed or kept in an agent's instruction files."""

from pathlib import Path

import click

from ..core.errors import StilltrueError
from ..hooks.agents.agent_files import outdated_pages, write_pages
from ..hooks.agents.readers import unread_notices
from ..memory.retrieval.export import Export, export
from ..reports import facts
from ..reports.agent_files import TARGETS, AgentFile, pages
from ..repository.files import write_atomically
from . import options
from .terminal import open_repository, show, show_line, show_notices


@click.command()
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Keep the facts in FILE.")
@click.option(
    "--to",
    type=click.Choice(TARGETS, case_sensitive=False),
    help="Keep the facts where that tool reads them. agents is AGENTS.md.",
)
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if the file is out of date.")
@options.budget
@options.rev
@click.option("--format", type=click.Choice(["text", "json"], case_sensitive=False))
def command(
    output: Path | None,
    to: str | None,
    check: bool,
    budget: int,
    rev: str | None,
    format: str | None,
) -> int:
    """Give a coding agent the verified facts that no single file shows.

    In a file, only the marked block is ever rewritten.

    \b
    Examples:
      stilltrue export                       print them
      stilltrue export --to agents           keep them in AGENTS.md
      stilltrue export --to agents --check   fail in CI if that is out of date
    """
    is_json = format == "json" or bool(not format and output and output.suffix.lower() == ".json")
    if check and not (output or to):
        raise StilltrueError("--check needs a file to compare", "add --to or -o")
    if to and is_json:
        raise StilltrueError(f"--to {to} writes Markdown, not JSON", "use -o FILE for JSON")
    with open_repository() as repo:
        chosen = export(repo, rev, budget, facts.size)
    show_notices(*chosen.notices)
    if not output and not to:
        show(facts.export_json(chosen) if is_json else facts.render_export(chosen))
        return 0
    if not output and not repo.git.work_tree:
        raise StilltrueError("this git repository has no work tree", "name a file with -o")
    if output and is_json:
        problems = _keep_json(chosen, output, check)
    else:
        target = AgentFile(str(output.absolute())) if output else TARGETS[to or "agents"]
        problems = _keep_pages(chosen, Path(repo.git.root), target, check)
    show_notices(*(f"{problem}; run this again without --check" for problem in problems))
    if check and not problems:
        show_line("the exported facts are up to date")
    return int(bool(problems))


def _keep_pages(chosen: Export, root: Path, target: AgentFile, check: bool) -> list[str]:
    if not check:
        for line in write_pages(root, pages(chosen, target), target):
            show_line(line)
    show_notices(*unread_notices(root, root / target.file))
    return list(outdated_pages(root, pages(chosen, target), target)) if check else []


def _keep_json(chosen: Export, output: Path, check: bool) -> list[str]:
    if check:
        is_same = output.is_file() and facts.is_same_export(output.read_bytes(), chosen)
        return [] if is_same else [f"{output} is out of date"]
    write_atomically(output, facts.export_json(chosen).encode())
    show_line(f"wrote {output}")
    return []
