"""The things beside a sentence that can be counted."""

import posixpath
from collections.abc import Iterator

from ...core.finding import Evidence
from ...core.text import words
from ...extractor.claim import Claim
from ...extractor.claims.mention import mentions
from ...extractor.claims.path_mention import path_mentions
from ...extractor.document import Document
from ...extractor.prose.lexicon import words_of
from ...extractor.syntax.brackets import parts_at
from ...extractor.syntax.outline import Definition
from ..names.symbols import definitions_named
from ..project.places import located
from ..view import View

_Counted = tuple[str, int, Evidence]
# They introduce a folder, and are not among what it holds.
_INTRODUCTIONS = ("readme", "index", "__init__", "mod", "")


def countable(view: View, claim: Claim, nouns: tuple[str, ...]) -> dict[str, tuple[int, Evidence]]:
    """The size of each, by its description. The nouns must be its name's, or plain like "files"."""

    def is_meant(name: str) -> bool:
        stems = {word.rstrip("s") for word in words(name)}
        return nouns[-1] in words_of("member") or nouns[-1].rstrip("s") in stems

    found: list[_Counted] = []
    if claim.owner and is_meant(claim.owner.name):
        found.append(_members(view, claim.document, claim.owner))
    for mention in path_mentions(claim) if claim.in_page else ():
        if (folder := located(view, claim, mention)) and is_meant(folder):
            found += _files(view, f"{folder}/")
    for named in mentions(claim) if claim.in_page else ():
        symbols = definitions_named(view, named.name) if is_meant(named.name) else ()
        if len(symbols) == 1 and (document := view.document(symbols[0].path)):
            found.append(_members(view, document, symbols[0].definition))
    return {what: (size, evidence) for what, size, evidence in found if size}


def _files(view: View, folder: str) -> Iterator[_Counted]:
    names = [e for e in view.listing(folder) if e.lower().partition(".")[0] not in _INTRODUCTIONS]
    files = [name for name in names if not name.endswith("/")]
    evidence = Evidence(folder + (files or [""])[0], 1, "this is the folder", "")
    yield f"files in `{folder}`", len(files), evidence
    yield f"folders in `{folder}`", len(names) - len(files), evidence
    endings = [posixpath.splitext(name)[1] for name in files]
    for ending in sorted(set(endings)):
        yield f"{ending} files in `{folder}`", endings.count(ending), evidence


def _members(view: View, document: Document, owner: Definition) -> _Counted:
    value = owner.value.rstrip(")") if owner.value.startswith("frozenset(") else owner.value
    opening = min((at for mark in "[{" if (at := value.find(mark)) >= 0), default=-1)
    opening = 0 if value.startswith("(") else opening
    if opening >= 0 and not any(mark in value for mark in ("*", "...", " for ")):
        opening = value.find("{") if value.startswith("[]") else opening
        size = len(parts_at(value, opening)[0])
    else:
        inside = (each for each in document.definitions if each.parent == owner.qualified)
        size = sum(each.kind in ("field", "variable") for each in inside)
    evidence = view.evidence(document.path, owner.line, "they are here")
    return f"members of `{owner.name}`", size, evidence
