"""A sentence names or links to a file or folder that was here and is gone."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import offsets_of
from ....extractor.claim import Claim
from ....extractor.claims.ownership import is_reader_s
from ....extractor.claims.path_mention import PathMention, path_mentions
from ....extractor.file_roles import (
    is_agent_instructions,
    is_for_contributors,
    is_readme,
    is_sample,
    is_test,
    is_vendored,
)
from ....extractor.language import language_of
from ....extractor.prose.reading import Reading
from ....extractor.prose.stance import is_asserted, is_meant, possessor
from ....extractor.prose.tokens import is_distinctive
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.moves import EarlierFile, earlier_file, moved_to
from ....resolver.names.referents import sees
from ....resolver.project.places import (
    anywhere,
    in_named_folders,
    is_about_this_repository,
    is_instructions,
    is_opaque,
    is_own_repository,
    is_present,
    located,
    may_be_made,
    tail_of,
)
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Rule, SearchTerm, Verdict, stale

# Every project has such files, so a bare name may mean the reader's or a dependency's.
_CONVENTIONAL = (
    r"(?i)\.?(?:setup|index|main|app|run|test|tests|config|settings|conf|conftest|tox|package|tsconfig"
    r"|pyproject|requirements|readme|license|manifest|cargo|pom|build|utils?|__\w+__|mod|lib|style"
    r"|docker-compose|package-lock|yarn|\w+\.config|\w+rc)\.\w+"
)
_LONGEST_OUTPUT = 40
_SETTINGS = (".json", ".jsonc", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf")
_PAGES = (".md", ".rst", ".mdx")
# A prompt, or a command and its arguments.
_RUNS = r"[$%>] .*|(?:\w+=\S* )*[a-z./][\w./-]* (?:[^:(]* )?"


class Binding(NamedTuple):
    """`others` are what else the path could have meant at the time.

    Unless `is_located`, it is a bare name that led nowhere from where it stands.
    """

    mention: PathMention
    target: str
    file: EarlierFile
    evidence: Evidence
    others: frozenset[str]
    is_located: bool


def check(mention: PathMention, claim: Claim, view: View) -> Verdict | Lead:
    tail = tail_of(mention.path)
    if mention.form == "tree":
        if located(view, claim, mention):
            return HOLDS
        return Lead("deletion", tail.partition("/")[2] or tail)
    if not _meanings(mention, claim, view):
        return Lead("deletion", tail, any_time="/" in tail or mention.form != "text")
    if mention.form != "text" or not claim.in_page or "/" not in tail:
        return HOLDS
    # What is there may be only a namesake of a file that lay nearer.
    found = located(view, claim, mention)
    nearest = in_named_folders(view, claim, mention)[:1]
    if is_readme(claim.path) or is_agent_instructions(claim.path):
        nearest.append(posixpath.join(posixpath.dirname(claim.path), tail))
    if found and (not nearest or found in nearest):
        return HOLDS
    return Lead("deletion", nearest[0] if found else tail)


def bind(mention: PathMention, claim: Claim, view: View) -> Binding | None:
    if not is_meant(claim, mention.path) and mention.form in ("text", "tree"):
        return None
    if mention.form == "url" and not is_own_repository(view, mention.repository):
        return None
    target = found = located(view, claim, mention)
    if mention.form == "text":
        target = _meant(mention, claim, view, target)
    if not target:
        return None
    file = target if view.exists(target) else next(view.files_under(f"/{target}"))
    evidence = view.past_place(file, f"{target} was here")
    others = _meanings(mention, claim, view) - {target}
    # In code, the end of a path may be where a built copy is served.
    is_located = bool(found) or (claim.in_page and "/" in tail_of(mention.path))
    return Binding(
        mention, target, earlier_file(view, target), evidence, frozenset(others), is_located
    )


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    mention, target = binding.mention, binding.target
    meanings = _meanings(mention, claim, view)
    is_bare = "/" not in tail_of(mention.path)
    if meanings and (is_bare or not claim.in_page or not meanings <= binding.others):
        return HOLDS
    if is_opaque(view, target) or may_be_made(view, target):
        return CANNOT_TELL
    if mention.form == "tree" and not is_present(view, target):
        # The whole tree may have moved, and a folder that went speaks for what it held.
        parent = posixpath.dirname(target)
        is_held = parent and not is_present(view, parent) and "/" in mention.path
        if is_held or anywhere(view, target):
            return CANNOT_TELL
    # A site generator takes a page under any of these endings.
    stem, ending = posixpath.splitext(target)
    is_listed_page = mention.form == "text" and claim.in_page and ending in (*_PAGES, "")
    if is_listed_page and any(view.exists(stem + other) for other in _PAGES):
        return CANNOT_TELL
    if mention.form == "link" and not ending and mention.path.startswith("/"):
        return CANNOT_TELL  # An address on the project's site.
    doubts = _doubts(binding, claim, view)
    doubts["namesake"] = doubts["namesake"] or meanings
    if is_present(view, target):
        if mention.form == "tree":
            return HOLDS
        new = _respelled(mention, claim, target, target)
        return stale(
            f"from this file's new place, `{mention.path}` does not lead to `{target}`",
            binding.evidence,
            doubts=doubts,
            refuted=True,
            help=f"write {new}",
            edits=edits_at(claim, offsets_of(claim.text, mention.path), mention.path, new),
        )
    moved = moved_to(view, binding.file)
    if not moved or not view.text(moved):
        return stale(f"`{target}` no longer exists", binding.evidence, doubts=doubts, refuted=True)
    if mention.form == "tree" or meanings or target.startswith(".github/workflows/"):
        return stale(
            f"`{target}` was moved to `{moved}`", binding.evidence, doubts=doubts, refuted=True
        )
    new = _respelled(mention, claim, target, moved)
    return stale(
        f"`{target}` was moved to `{moved}`",
        binding.evidence,
        doubts=doubts,
        refuted=True,
        help=f"write {new}",
        edits=edits_at(claim, offsets_of(claim.text, mention.path), mention.path, new),
    )


def watch(change: Comparison) -> Iterator[SearchTerm]:
    gone = set(change.deleted)
    for folder in {path[: end.start()] for path in gone for end in re.finditer("/", path)}:
        if not any(change.head.files_under(f"/{folder}")):
            gone.add(folder)
    for name in {posixpath.basename(path) for path in gone}:
        if found := re.findall(r"\w+", name, re.ASCII):
            yield SearchTerm((max(found, key=len),), re.escape(name))


def _meanings(mention: PathMention, claim: Claim, view: View) -> set[str]:
    """The files and folders that the path may stand for."""
    if mention.form == "text" and not mention.path.startswith(("./", "../")):
        return set(anywhere(view, tail_of(mention.path)))
    return set(filter(None, [located(view, claim, mention)]))


def _meant(mention: PathMention, claim: Claim, view: View, target: str | None) -> str | None:
    """The file that running text means, unless it may be the reader's own or an illustration."""
    tail = tail_of(mention.path)
    is_bare = "/" not in mention.path.rstrip("/")
    if is_bare and (re.fullmatch(_CONVENTIONAL, tail) or "." not in tail):
        return target if is_instructions(view, claim.path) else None
    if (claim.in_page or "your" in claim.text) and is_reader_s(claim, mention.path):
        return None
    # The project may have kept a copy of a file of settings that each of its users has.
    is_each_one_s = is_bare and claim.in_page and (tail.endswith(_SETTINGS) or "your" in claim.text)
    if is_each_one_s and not is_about_this_repository(view, claim.path):
        return None
    if claim.role == "code" and (is_bare or not target or not _is_run(mention, claim, target)):
        return None
    if target:
        # A site's own folders look like those that its pages tell the reader to make.
        start = target.removesuffix(tail).rstrip("/")
        is_between = start not in ("", posixpath.dirname(claim.path)) and "../" not in mention.path
        return None if claim.in_page and is_between and is_sample(target) else target
    found = anywhere(view, tail)
    if len(found) != 1 or mention.path.startswith(("/", "./", "../")):
        return None
    is_incidental = is_sample(found[0]) or is_test(found[0])
    is_unseen = (is_bare or is_sample(found[0])) and not sees(claim.path, found[0])
    if is_vendored(found[0]) or (is_incidental and (claim.in_page or is_unseen)):
        return None
    is_plain = is_bare and not is_distinctive(tail.replace("-", "_").rpartition(".")[0])
    # Far from the page, a file of data is one of a sort that the program makes.
    is_plain |= is_bare and not language_of(tail)
    return None if is_plain and claim.in_page else found[0]


def _is_run(mention: PathMention, claim: Claim, target: str) -> bool:
    """Whether an example runs the file or lists it for a contributor. Others show output."""
    if not claim.in_page:
        return False
    if is_agent_instructions(claim.path):
        return True
    if is_test(target) and not is_for_contributors(claim.path):
        return False
    if not claim.text.startswith("$ ") and _follows_a_prompt(claim):
        return False
    before = claim.text.partition(mention.path)[0]
    return bool(re.fullmatch(_RUNS, before) if before else mention.path.startswith("./"))


def _follows_a_prompt(claim: Claim) -> bool:
    """In an example that marks its commands with a prompt, the other lines are output."""
    above = reversed(claim.document.lines[max(claim.line - _LONGEST_OUTPUT, 0) : claim.line - 1])
    marks = (line.strip() for line in above if line.lstrip().startswith(("$ ", "```", ".. ")))
    mark = next(marks, "")
    return mark.startswith("$ ") and not mark.endswith("\\")


def _doubts(binding: Binding, claim: Claim, view: View) -> Doubts:
    mention = binding.mention
    is_exact = "/" in mention.path.strip("/") and "." in posixpath.basename(binding.target)
    return {
        "namesake": not binding.is_located or not (claim.in_page or is_exact),
        "rival": _is_another_s(mention, claim)
        or (claim.in_page and not _is_given_to_agents(binding.target, claim, view)),
        "hedged": not is_asserted(claim, mention.path) or _may_illustrate(binding, claim),
        # Where a tree starts is a guess.
        "nearby": mention.form == "tree",
    }


def _is_another_s(mention: PathMention, claim: Claim) -> bool:
    """As in "their src/cli.py" or "Cargo's src/cli.rs"."""
    places = claim.reading.places_of(mention.path)
    is_theirs = any(clause[at - 1].word in ("its", "their") for clause, at in places)
    return is_theirs or bool(possessor(claim, mention.path))


def _is_given_to_agents(target: str, claim: Claim, view: View) -> bool:
    """A skill or a template that serves other projects speaks only of its own folder here."""
    is_beside = target.startswith(f"{posixpath.dirname(claim.path)}/")
    is_ours = is_beside or is_about_this_repository(view, claim.path)
    return is_ours and is_instructions(view, claim.path)


def _may_illustrate(binding: Binding, claim: Claim) -> bool:
    """Any path would do in an example, unless it is the file that the example runs."""
    if not claim.in_page or binding.mention.form != "text":
        return False
    if claim.role == "code":
        from ....extractor.uses.command_lines import files_run

        return binding.mention.path not in files_run(claim)
    return claim.reading.has("illustration") or Reading(claim.sentence.section).has("illustration")


def _respelled(mention: PathMention, claim: Claim, old: str, new: str) -> str:
    """The new path, from where the old one started."""
    if mention.path.lstrip("/") == old:
        return mention.path.removesuffix(old) + new
    if mention.form == "text" and not mention.path.startswith("."):
        return new
    relative = posixpath.relpath(f"/{new}", posixpath.dirname(f"/{claim.path}"))
    return f"./{relative}" if mention.path.startswith("./") and relative[0] != "." else relative


RULES = (
    Rule(
        names=("missing-file",),
        kind="reference",
        read=path_mentions,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        reads=("comments", "pages", "headings", "code"),
        needs="sentence",
    ),
)
