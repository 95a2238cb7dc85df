"""Gets the check run on each commit: through the hook manager in use, or as a plain git hook."""

import re
from pathlib import Path

from ...core.errors import StilltrueError
from ...repository.git import Git
from . import git_hook, husky, lefthook, pre_commit
from .manager import Manager
from .source import InstallSource

_RUNS_LEFTHOOK = re.compile(r"lefthook(?:\.exe)?\W+run\b")
_RUNS_PRE_COMMIT = re.compile(r"\bhook-impl\b|\b(?:pre[-_]commit|prek) run\b")
# Each with its config, and what shows there that it is in use.
_OTHER_MANAGERS = {
    "simple-git-hooks": ("package.json", r'"simple-git-hooks":\s*\{'),
    "Husky 4": ("package.json", r'"husky":\s*\{'),
    "Overcommit": (".overcommit.yml", r"\S"),
    "CaptainHook": ("captainhook.json", r"\S"),
}
# pre-commit and prek keep the hook that they find under this name, and still run it.
_LEGACY = "pre-commit.legacy"
_UNLESS_LEGACY = '[ "${0##*.}" = legacy ] || '


def manager_in_use(git: Git) -> tuple[Manager | None, bool]:
    """The project's hook manager, and whether git's hook calls it yet."""
    root, script = Path(git.root), git_hook.current_script(git)
    by_lefthook, by_pre_commit = lefthook.find(root), pre_commit.find(root, script)
    if by_lefthook and _RUNS_LEFTHOOK.search(script):
        return by_lefthook, True
    if by_pre_commit and _RUNS_PRE_COMMIT.search(script):
        return by_pre_commit, True
    # With hooks in a folder of their own, a config that nothing calls is for something else.
    return None if git_hook.has_own_folder(git) else by_lefthook or by_pre_commit, False


def other_manager(git: Git) -> tuple[str, str] | None:
    """The warning and the remedy, if the project uses a manager whose config we do not edit."""
    root = Path(git.root)
    for name, (file, mark) in _OTHER_MANAGERS.items():
        text = git_hook.script_of(root / file) if (root / file).is_file() else ""
        if re.search(mark, text) and "stilltrue" not in text:
            remedy = f"add `stilltrue check --staged --hook` to its pre-commit hook in {file}"
            return f"{name} will drop our lines when it next writes the hook", remedy
    return None


def install(git: Git, source: InstallSource | None = None) -> str:
    """`source` pins where pre-commit gets stilltrue from. Without it, this copy is used."""
    manager, is_active = manager_in_use(git)
    if not manager:
        said = [git_hook.install(git)]
        if script := _future_husky_script(git):
            said.append(f"for when Husky is installed, {git_hook.install(git, hook=script)}")
        if other := other_manager(git):
            said.append("; ".join(other))
        return "; ".join(said)
    if manager.add(source):
        said = [f"added stilltrue to {manager.file}, which {manager.name} reads: stage that file"]
    else:
        said = [f"stilltrue is already in {manager.file}"]
    if is_active:
        git_hook.record_command(git)
        # Lines that we put there earlier would run the check a second time.
        for hook in _scripts(git):
            git_hook.remove_lines(git, hook)
    else:
        plain = git_hook.install(git, guard=_UNLESS_LEGACY)
        said.append(f"until `{manager.name} install` is run, {plain}")
    return "; ".join(said)


def uninstall(git: Git) -> str:
    git_hook.forget_command(git)
    hooks = [*_scripts(git), *filter(None, [_future_husky_script(git)])]
    places = [str(hook) for hook in hooks if git_hook.remove_lines(git, hook)]
    manager, _ = manager_in_use(git)
    try:
        places += [manager.file] if manager and manager.remove() else []
    except StilltrueError as error:
        done = f"removed stilltrue from {' and '.join(places)}, but " if places else ""
        raise StilltrueError(done + error.cause, error.remedy) from error
    said = f"removed stilltrue from {' and '.join(places)}"
    said = said if places else f"stilltrue is not in {hooks[0]}"
    if manager and manager.file not in places and manager.place():
        said += f"; the team's entry in {manager.file} stays, unless you delete it"
    return said


def _scripts(git: Git) -> list[Path]:
    """The hook, and the copy that a manager made of it when it took over."""
    hook = git_hook.hook_path(git)
    return [hook, hook.with_name(_LEGACY), hook.with_name("pre-commit.old")]


def _future_husky_script(git: Git) -> Path | None:
    folder = None if git_hook.has_own_folder(git) else husky.future_folder(git)
    return folder and folder / "pre-commit"
