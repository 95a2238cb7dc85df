"""Installs the git hook beside whatever hook is there, and removes it again."""

import contextlib
import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path

from ...core.errors import StilltrueError
from ...repository.files import write_atomically
from ...repository.git import Git, path_text
from ...repository.links import refuse_escaping_link
from . import husky
from .scaffold import read_if_present, template

_SETTING = "stilltrue.command"
_SHEBANG = b"#!/bin/sh\n"
_BLOCK = re.compile(rb"^# >>> stilltrue.*?^# <<< stilltrue[^\n]*\n?", re.MULTILINE | re.DOTALL)
_SHELL = re.compile(rb"#![^\n]*[/ ](?:ba|da|a|k|z)?sh(?:[ \t][^\n]*)?(?:\r?\n|\Z)")
# Husky 8 starts the script again from this line, so what stands above it runs twice.
_LOADS_HUSKY = re.compile(rb"^\. [^\n]*/husky\.sh\W*?\n", re.MULTILINE)


def install(git: Git, *, hook: Path | None = None, guard: str = "") -> str:
    """The hook names no path of this machine, so a team can commit it; git's config holds that.

    `guard` is shell that ends in `||`, and succeeds where the check is not wanted.
    """
    hook = hook or hook_path(git)
    refuse_escaping_link(git.root, hook.parent)
    # A folder of hooks that all the user's repositories share must not turn us on in the others.
    if has_shared_folder(git):
        guard += f"! git config {_SETTING} >/dev/null || "
    block = template("hooks/hook.sh", guard=guard).encode()
    record_command(git)
    old = read_if_present(hook)
    # Husky runs its scripts through sh, so one that is not executable is live all the same.
    is_sourced = bool(old) and hook.parent != hooks_folder(git)
    is_live = is_sourced or os.access(hook, os.X_OK) or hook.parent.name == ".husky"
    note = ""
    if _BLOCK.search(old):
        refuse_escaping_link(git.root, hook)
        new = _BLOCK.sub(lambda _: block, old)
    elif not old and not hook.is_symlink():
        new = _SHEBANG + block
    elif old and is_live and (start := _shell_start(hook, old)) is not None:
        top = old[:start].removesuffix(b"\n") + b"\n" if start else b""
        new = top + block + old[start:]
        note = ", ahead of the commands that were there"
    else:
        refuse_escaping_link(git.root, _kept_path(hook).parent)
        note = f"; the hook that was there is now {_set_aside(hook)}, and runs after it"
        new = _SHEBANG + block + template("hooks/chain.sh").encode()
    if new == old and (is_sourced or os.access(hook, os.X_OK)):
        return f"the git hook is already in {hook}"
    write_atomically(hook, new, executable=not is_sourced, follow_link=not note)
    return f"installed the git hook in {hook}{note}"


def remove_lines(git: Git, hook: Path) -> bool:
    """Takes our lines out of a script, and says whether it had them."""
    old = read_if_present(hook)
    rest = _BLOCK.sub(b"", old)
    if rest == old:
        return False
    refuse_escaping_link(git.root, hook)
    kept = _kept_path(hook)
    refuse_escaping_link(git.root, kept.parent)
    if rest == _SHEBANG + template("hooks/chain.sh").encode() and os.path.lexists(kept):
        os.replace(kept, hook)
        for link in filter(Path.is_symlink, kept.parent.iterdir()):
            link.unlink()
        with contextlib.suppress(OSError):
            kept.parent.rmdir()
    elif rest == _SHEBANG:
        hook.unlink()
    else:
        write_atomically(hook, rest)
    return True


def script_of(hook: Path) -> str:
    return read_if_present(hook).decode(errors="replace")


def current_script(git: Git) -> str:
    """The text of the pre-commit hook. It is empty where hooks are turned off."""
    try:
        return script_of(hook_path(git))
    except StilltrueError:
        return ""


def record_command(git: Git) -> None:
    """Records where this program is, for callers whose PATH lacks it, as an editor's often does."""
    launcher = Path(sys.argv[0])
    if launcher.stem == "stilltrue":
        launcher = launcher.absolute()
    else:
        found = shutil.which("stilltrue", path=sysconfig.get_path("scripts"))
        launcher = Path(found or "stilltrue")
    git.run("config", "--local", _SETTING, launcher.as_posix())


def forget_command(git: Git) -> None:
    git.attempt("config", "--local", "--unset-all", _SETTING)


def recorded_command(git: Git) -> str | None:
    return git.ask("config", "--get", _SETTING)


def has_shared_folder(git: Git) -> bool:
    """Whether a setting for all the user's repositories names the folder of hooks."""
    return _hooks_scope(git) in ("global", "system")


def has_own_folder(git: Git) -> bool:
    """Whether this repository's own setting does."""
    return _hooks_scope(git) in ("local", "worktree")


def hook_path(git: Git) -> Path:
    """The script to edit."""
    folder = hooks_folder(git)
    return (folder.parent if husky.is_generated(folder) else folder) / "pre-commit"


def hooks_folder(git: Git) -> Path:
    """Git's answer takes in core.hooksPath and linked worktrees."""
    answer = path_text(git.run("rev-parse", "--git-path", "hooks")).rstrip("\n")
    folder = Path(git.root, answer)
    if folder.exists() and not folder.is_dir():
        cause = f"git looks for hooks in {folder}, which is not a folder"
        raise StilltrueError(cause, "turn hooks back on: git config --unset core.hooksPath")
    return folder


def _hooks_scope(git: Git) -> str:
    return (git.ask("config", "--show-scope", "--get", "core.hooksPath") or "").split("\t")[0]


def _shell_start(hook: Path, script: bytes) -> int | None:
    """Where our lines can go in a shell script. A linked hook is never edited."""
    if hook.is_symlink() or b"\0" in script:
        return None
    if loads_husky := _LOADS_HUSKY.search(script):
        return loads_husky.end()
    if not script.startswith(b"#!"):
        return 0
    match = _SHELL.match(script)
    return match.end() if match else None


def _kept_path(hook: Path) -> Path:
    return Path(f"{hook.parent.resolve()}.before-stilltrue", "pre-commit")


def _set_aside(hook: Path) -> Path:
    """Moves a hook to a twin of its folder.

    Hooks dispatch on their own name and load files by relative path, so the twin keeps the
    name, the depth and, through links, the neighbours.
    """
    kept = _kept_path(hook)
    if os.path.lexists(kept) and read_if_present(kept) != read_if_present(hook):
        cause = f"{kept} holds an earlier hook, and {hook} another"
        raise StilltrueError(cause, "delete the one that you no longer need and run again")
    kept.parent.mkdir(exist_ok=True)
    for neighbour in hook.parent.iterdir():
        if neighbour != hook and neighbour.suffix != ".sample":
            with contextlib.suppress(OSError):
                target = Path("..", hook.parent.resolve().name, neighbour.name)
                (kept.parent / neighbour.name).symlink_to(target, neighbour.is_dir())
    kept.unlink(missing_ok=True)
    # A copy, so that the hook stays in force if writing ours then fails.
    shutil.copy2(hook, kept, follow_symlinks=False)
    return kept
