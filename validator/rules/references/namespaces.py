"""A sentence or an example gives a type's full name, and the type has left that namespace."""

import re
from collections.abc import Iterator
from posixpath import basename, splitext

from ....core.change import Thing
from ....core.finding import TextEdit
from ....core.groups import grouped
from ....extractor.claim import Claim
from ....resolver.changes.comparison import Comparison
from ....resolver.mentions.namespaces import ENDINGS, FullName, namespace_of
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import SearchTerm
from ._mention_rule import Sort

_DOTTED = re.compile(r"(?<![\w./@-])\w++(?:[.\\]\w++)++")
_TYPE = re.compile(r"([.\\])([A-Z]\w+)")


def read(claim: Claim) -> list[FullName]:
    """Any part with a capital may be the type, since some languages spell namespaces so too."""
    is_read = claim.in_page or claim.path.endswith((*ENDINGS, ".xml", ".yml", ".yaml"))
    found = (
        ((dotted[0][: part.start()], part[1], part[2]), dotted.start())
        for dotted in (_DOTTED.finditer(claim.text) if is_read else ())
        for part in _TYPE.finditer(dotted[0])
    )
    return [FullName(*name, tuple(offsets)) for name, offsets in grouped(found).items()]


def respell(full: FullName, claim: Claim, view: View, new: Thing) -> tuple[TextEdit, ...]:
    now = full._replace(namespace=namespace_of(view, new.path), type=new.name)
    return edits_at(claim, full.offsets, full.name, now.name) if now.namespace else ()


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    for path in (each for each in comparison.edited if each.endswith(ENDINGS)):
        old, name = namespace_of(comparison.base, path), splitext(basename(path))[0]
        if old and old != namespace_of(comparison.head, path) and name.isidentifier():
            yield SearchTerm((name,), rf"{re.escape(old)}[.\\]{name}")


_FULL_NAMES = Sort(read=read, respell=respell)
RULES = (_FULL_NAMES.rule("missing-module", watch=watch, reads=("comments", "pages", "code")),)
