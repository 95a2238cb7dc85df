"""A file's first comment opens with a file's or a module's name, but not with its own."""

import posixpath
from collections.abc import Iterator

from ....core.text import words
from ....extractor.claim import Claim, claims_of
from ....extractor.file_roles import is_in_fixtures_folder, is_test
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import CANNOT_TELL, HOLDS, Rule, Subject, Verdict, stale

# A shebang, an encoding or a licence may come before.
_FIRST_COMMENTS = 3
_TAGS = ("@file", "\\file")
_DASHES = ("-", "--", "\u2013", "\u2014")


def read(claim: Claim) -> Iterator[Subject]:
    """The name stands alone, behind a tag, or before a dash or a colon."""
    if "." not in claim.text or claim.comment not in claim.document.comments[:_FIRST_COMMENTS]:
        return
    first, *rest = claim.text.split()
    is_first = claim is claims_of(claim.document, claim.comment)[0]
    if first in _TAGS:
        yield from map(Subject, rest[:1])
    elif is_first and "." in first and (not rest or rest[0] in _DASHES or first.endswith(":")):
        yield Subject(first.removesuffix(":"))


def check(title: Subject, claim: Claim, view: View) -> Verdict:
    said, language = title.subject, claim.document.language
    is_below_code = any(map(str.strip, claim.document.code[: claim.comment.line - 1]))
    # A path on the reader's machine says where the file is to be put.
    is_elsewhere = "://" in claim.text or said.startswith(("$", "~", "%"))
    if is_below_code or is_elsewhere or is_in_fixtures_folder(claim.path):
        return CANNOT_TELL
    own, parts = posixpath.basename(claim.path), said.split(".")
    module = language.dotted_name(claim.path) if language.dotted_name else []
    if posixpath.splitext(said)[1] == posixpath.splitext(own)[1]:
        said = posixpath.basename(said)
    elif len(parts) > 1 and parts[0] in module[:-1] and all(map(str.isidentifier, parts)):
        own = ".".join(module[module.index(parts[0]) :]) if module.count(parts[0]) == 1 else said
    else:
        return CANNOT_TELL
    if said.lower().lstrip(".") == own.lower().lstrip("."):
        return HOLDS
    if is_test(claim.path) and set(words(said)) < set(words(own)):
        return CANNOT_TELL  # It names what it tests.
    # In a path, the folders may be wrong too.
    edits = edits_at(claim, [claim.text.find(said)], said, own) if said == title.subject else ()
    return stale(f"this comment opens with `{said}`, but this is `{own}`", edits=edits)


RULES = (
    Rule(
        names=("wrong-opener",),
        kind="reference",
        cues=("code",),
        read=read,
        check=check,
        reads=("comments", "headings"),
    ),
)
