"""Whether what a sentence said of a thing can be trusted to hold under its new name."""

import re

from ...core.change import Thing
from ...core.renames import likeness, without_name
from ...core.text import lines_with, tokens, words
from ...extractor.claim import Claim
from ...extractor.claims.mention import mentions
from ...extractor.prose.stance import surely_plans
from ...resolver.names.symbols import is_defined, stands_in
from ...resolver.resolve import Found
from ...resolver.view import View, folders_above, per_view

_ALIKE = 0.8
_NEARLY_THE_NAME = 0.9
_MOST_NEW = 20
_FEW_WORDS = 20
_PLACES = ("file", "folder", "heading")


def is_as_it_was(found: Found, new: Thing, claim: Claim, view: View) -> bool:
    old = found.thing
    if surely_plans(claim.reading) and claim.reading.has("modal"):
        return False  # It may wish for something of the old name.
    if old.kind not in _PLACES and _names_what_it_lost(old, new, claim):
        return False
    if new.kind == "command":
        # A command is only what it runs.
        ran = tokens(found.view.evidence(old.path, old.line, "").excerpt) - tokens(old.name)
        lines = lines_with(view.text(new.path) or "", new.name)
        return old.owner == "nox" or any(ran <= tokens(line) for line in lines)
    if new.kind == "file":
        return _is_same_file(found, new, claim, view)
    if old.kind == "heading":
        # The label of a link may name the page that the heading has left.
        return new.path == old.path or claim.text.count(old.path.rpartition("/")[2]) < 2
    if old.kind not in ("symbol", "member", "name"):
        return True
    if old.kind == "name" and not _is_bound_alike(found, new, view):
        return False
    if _has_a_closer(old.name, new.name, _names_gained(view, found.view, old.path, new.path)):
        return False
    has_followed = claim.in_page or _has_followed(found, new, claim.path, view)
    return has_followed and _reads_as_well(old, new, claim)


def _names_what_it_lost(old: Thing, new: Thing, claim: Claim) -> bool:
    """A word that left the name may be a product that the sentence still speaks of."""
    lost = {each.title() for each in words(old.name) if each not in words(new.name)} - {old.name}
    return not lost.isdisjoint(re.findall(r"(?<=[a-z] )[A-Z][a-z]+\b", claim.text))


def _has_a_closer(old: str, new: str, came: list[str]) -> bool:
    """Its content went on under one name, while another that is spelled almost as it was came.

    Where many came, they are the new names of its siblings.
    """
    was = tuple(old.lower())
    least = max(likeness(was, tuple(new.lower())), _NEARLY_THE_NAME)
    return len(came) <= _MOST_NEW and any(likeness(was, tuple(e.lower())) > least for e in came)


@per_view
def _names_gained(view: View, then: View, old: str, new: str) -> list[str]:
    document, had = view.document(new), tokens(then.text(old) or "")
    definitions = document.definitions if document else ()
    return [each.name for each in definitions if not each.local and each.name not in had]


@per_view
def _files_gained(view: View, then: View, folder: str) -> list[str]:
    return [folder + name for name in {*view.listing(folder)} - {*then.listing(folder)}]


def _is_bound_alike(found: Found, new: Thing, view: View) -> bool:
    """Two parameters are passed on in lines that read alike, whatever their types are."""
    old = found.thing
    first = without_name(found.view.evidence(old.path, old.line, "").excerpt, old.name)
    lines = (e.replace("\0", new.name) for e in lines_with(view.text(new.path) or "", new.name))
    said, says = set(words(old.name)), set(words(new.name))
    is_alike = any(likeness(without_name(e, new.name), first) >= _ALIKE for e in lines)
    return is_alike or said <= says or says <= said


def _has_followed(found: Found, new: Thing, path: str, view: View) -> bool:
    """A comment's own code may have turned to something else, and not taken the new name."""
    then = found.view
    homes = [path] if then.exists(path) else then.files_ending(path.rpartition("/")[2])
    had = any(stands_in(then, each, found.thing.name) for each in homes)
    return not had or stands_in(view, path, new.name.strip("#?!"))


def _is_same_file(found: Found, new: Thing, claim: Claim, view: View) -> bool:
    old, (folder, _, name) = found.thing, new.path.rpartition("/")
    is_index = name.startswith(("__init__", "index", "mod.", "main."))
    if old.path.startswith(f"{folder}.") and not is_index:
        return False  # The file was split.
    folders = {folders_above(each.path)[0] for each in (old, new)}
    if any(_has_a_closer(old.path, new.path, _files_gained(view, found.view, e)) for e in folders):
        return False
    before, after = found.view.text(old.path) or "", view.text(new.path) or ""
    if before == after:
        return True
    if re.search(r"\.\w+`?(?::|#L| \(?lines? )\d", claim.text):
        return False
    lost = tokens(before) - tokens(after)
    document = found.view.document(old.path)
    had = [e.name for e in (document.definitions if document else ()) if not e.parent]
    is_split = 3 * sum(name in lost and is_defined(view, name) for name in had) > len(had)
    is_rewritten = len(lost) > max(len(tokens(before)) / 2, _FEW_WORDS)
    is_whole = 2 * len(after) >= len(before) and not (is_split or is_rewritten)
    return is_whole and lost.isdisjoint(each.name for each in mentions(claim))


def _reads_as_well(old: Thing, new: Thing, claim: Claim) -> bool:
    # A type that is cut to a word is often private, and in running text a word reads as no name.
    if old.kind == "symbol" and new.name.istitle() and new.name in old.name:
        return False
    if claim.in_page and old.name[0].isupper() and new.name[0].islower():
        return False  # It may be exported no longer.
    is_running = claim.in_page and claim.role == "prose"
    is_running &= any((each.name, each.form) == (old.name, "bare") for each in mentions(claim))
    if is_running and new.name.islower() and new.name.isalpha():
        return False
    return old.kind == "name" or tokens(old.value) - {old.name} == tokens(new.value) - {new.name}
