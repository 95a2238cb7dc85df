"""What `doctor` reports: whether the hook will run, and what a check can and cannot see."""

import os
import shutil
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple

from ...core.errors import StilltrueError, UnreadableError
from ...core.text import counted, decode
from ...repository.git import Git
from ...repository.remote import remote_name
from ...repository.repo import Repository
from ...validator.engine.dismissals import dismissals_in
from ...validator.engine.policy import NO_LANGUAGE, Unread
from ...validator.engine.session import policy_of
from ..agents.clients import CLIENTS
from ..agents.wiring import parts_set_up
from . import git_hook
from .commit_hook import manager_in_use, other_manager

_EXAMPLES = 2


class Diagnosis(NamedTuple):
    """A problem keeps the check from doing its job. A note may be just what the user wants."""

    status: Literal["ok", "note", "problem"]
    text: str
    remedy: str = ""


def diagnose(repo: Repository) -> Iterator[tuple[str, Diagnosis]]:
    """Each diagnosis with its topic. A topic that cannot be examined does not stop the others."""
    topics = {"hook": _hook, "history": _history, "files": _files, "agents": _agents}
    for topic, examine in topics.items():
        try:
            for diagnosis in examine(repo):
                yield topic, diagnosis
        except StilltrueError as error:
            yield topic, Diagnosis("problem", " ".join(error.cause.split()), error.remedy)


def _hook(repo: Repository) -> Iterator[Diagnosis]:
    git = repo.git
    called, script = git_hook.hooks_folder(git) / "pre-commit", git_hook.hook_path(git)
    manager, is_active = manager_in_use(git)
    is_listed = manager and manager.place()
    needs_command = True
    if manager and is_listed and is_active:
        route = f"through {manager.name} ({manager.file})"
        needs_command = manager.uses_this_machines_copy()
        if skipped := manager.why_skipped():
            raise _will_not_run(*skipped)
        if not manager.is_reachable(git_hook.script_of(script)):
            raise _will_not_run(f"{manager.name} cannot be found", f"install {manager.name}")
    elif "check --staged --hook" in git_hook.script_of(script):
        route = f"from {_shown(git, script)}"
        if manager and not is_listed:
            cause = f"{manager.name} can drop our lines when it writes {_shown(git, script)}"
            yield Diagnosis("problem", cause, "run `stilltrue init`")
        elif other := other_manager(git):
            yield Diagnosis("problem", *other)
        if git_hook.has_shared_folder(git) and not git_hook.recorded_command(git):
            raise _will_not_run("the shared hook is off in this repository", "run `stilltrue init`")
    elif manager and is_listed:
        raise _will_not_run(f"git does not call {manager.name}", f"run `{manager.name} install`")
    else:
        raise _will_not_run("it is not installed", "run `stilltrue init`")
    if not called.exists():
        raise _will_not_run("Husky is not set up in this work tree", "run `npm install`")
    if not os.access(called, os.X_OK):
        raise _will_not_run("its script is not executable", f"chmod +x {_shown(git, called)}")
    if script != called and os.environ.get("HUSKY") == "0":
        raise _will_not_run("HUSKY=0 turns Husky off", "unset it")
    if needs_command and not _starts(git):
        raise _will_not_run("its stilltrue is missing or broken", "run `stilltrue init` again")
    yield Diagnosis("ok", f"runs on each commit, {route}")


def _will_not_run(cause: str, remedy: str) -> StilltrueError:
    return StilltrueError(f"will not run: {cause}", remedy)


def _starts(git: Git) -> bool:
    """Tries the command that the hook would choose."""
    command = shutil.which(git_hook.recorded_command(git) or "") or shutil.which("stilltrue")
    try:
        done = subprocess.run([command or "", "--version"], capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


def _shown(git: Git, path: Path) -> str:
    return (path.relative_to(git.root) if path.is_relative_to(git.root) else path).as_posix()


def _history(repo: Repository) -> Iterator[Diagnosis]:
    git = repo.git
    is_partial = git.ask("config", "--get", f"remote.{remote_name(git)}.promisor") == "true"
    if not repo.head:
        yield Diagnosis("note", "there is no commit yet", "make one: findings rest on history")
    elif repo.shallow_ends:
        cause = "this clone is shallow, so what broke earlier cannot be seen or dated"
        yield Diagnosis("problem", cause, "run `git fetch --unshallow`")
    elif is_partial and b"\n?" in git.run("rev-list", "--objects", "--missing=print", "HEAD"):
        cause = "this partial clone lacks old versions of files, which are the evidence"
        yield Diagnosis("problem", cause, "run `git fetch --refetch --no-filter`")
    else:
        commits = int(git.run("rev-list", "--count", "HEAD"))
        yield Diagnosis("ok", f"whole, {counted(commits, 'commit')}")
    if folder := repo.planted_cache:
        cause = f"git tracks the cache in {folder}, so it is not read"
        yield Diagnosis("problem", cause, "untrack it")


def _files(repo: Repository) -> Iterator[Diagnosis]:
    snapshot = repo.snapshot()
    policy = policy_of(snapshot)
    policy.require_known_rules()
    dismissals_in(snapshot)  # A damaged one stops every check.
    groups: dict[Unread | None, list[str]] = defaultdict(list)
    for path, blob in sorted(snapshot.blobs.items()):
        why = policy.why_unread(path) if blob else Unread("links or submodules")
        if why is None:
            try:
                why = policy.why_unread(path, decode(snapshot.read_blob(blob)))
            except UnreadableError as error:
                why = Unread(str(error), "see docs/limits.md")
        groups[why].append(path)
    yield Diagnosis("ok", f"{len(groups.pop(None, [])):,} of {len(snapshot.blobs):,} are read")
    for why, paths in sorted(groups.items(), key=lambda group: -len(group[1])):
        assert why
        examples = _kinds(paths) if why == NO_LANGUAGE else sorted(paths, key=len)
        listing = ", ".join([*examples[:_EXAMPLES], *["…"] * (len(examples) > _EXAMPLES)])
        yield Diagnosis("note", f"{len(paths):,} not read: {why.reason} ({listing})", why.remedy)


def _kinds(paths: list[str]) -> list[str]:
    """The commonest endings first."""
    kinds = Counter(f"*{Path(path).suffix}" if Path(path).suffix else path for path in paths)
    return [kind for kind, _ in kinds.most_common()]


def _agents(repo: Repository) -> Iterator[Diagnosis]:
    root = Path(repo.git.root)
    wired, others, has_server = [], [], False
    for flag, client in CLIENTS.items():
        try:
            parts = parts_set_up(root, client)
        except StilltrueError as error:
            yield Diagnosis("note", f"{client.title}: {error.cause}", error.remedy)
            continue
        # Clients share the server's file and the skill, so only the hook shows which was meant.
        if not parts["hook"]:
            others.append(f"--{flag}")
            continue
        wired.append(client.title)
        has_server |= parts["server"]
        if missing := " and the ".join(name for name in parts if not parts[name]):
            remedy = f"run `stilltrue init --{flag}`"
            yield Diagnosis("note", f"{client.title} lacks the {missing}", remedy)
    remedy = f"`stilltrue init` adds one with {', '.join(others)}" if others else ""
    yield Diagnosis("ok" if wired else "note", f"wired: {', '.join(wired) or 'none'}", remedy)
    if wired and not shutil.which("stilltrue"):
        yield Diagnosis("problem", "they call stilltrue, which is not on PATH", "add its folder")
    if has_server and not find_spec("mcp"):
        yield Diagnosis("problem", "the MCP server cannot start", "install the `mcp` extra")
