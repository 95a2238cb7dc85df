"""Facts about public names and parameters that are gone, and what replaced them.

Parsing every version of every file would take too long. So we start from the tokens that left
the project's code for good, and ask the list of changes only about the edits that took them out.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from posixpath import basename
from typing import Any

from ...core.change import Change, Kind, Thing
from ...core.text import tokens, words
from ...extractor.document import Document
from ...extractor.file_roles import is_product, is_readme, is_test, may_be_code, records_the_past
from ...extractor.language import language_of
from ...extractor.manifests import canonical
from ...extractor.package_names import import_names
from ...extractor.syntax.signature import Signature
from ...resolver.changes.comparison import Comparison
from ...resolver.changes.listing import changes_in
from ...resolver.names.symbols import defined_in, files_using, is_defined, kin_of
from ...resolver.project.manifest_scope import manifests_of
from ...resolver.view import View
from ..timeline.past import YEAR, Past
from ..timeline.things import code_language
from .replacement_facts import MAX_ADVICE, Gone

_DAYS_OF_NEWS, _DAYS_RECALLED = 3 * YEAR, 4 * YEAR
# A name is public if so many tests and samples used it. In a large project, more make it known.
_MANY, _WIDELY = 3, 6
_KINDS: tuple[Kind, ...] = ("symbol", "member", "parameter")
_ADVICE = re.compile(
    r"(?i)\b(?:(?<!not )(?<!n't )use|replaced by|renamed to|in favou?r of) .+|\w.+\w\W* instead\b.*"
)
# From `def` to the end of its parameters. A comment among them ends nothing.
_SIGNATURE = re.compile(r"\bdef\s(?:#.*+|[^#])*?(?:\)\s*(?:->|:)|\Z)")
_FRONTS = ("__init__.", "index.", "lib.")


def gone_api(past: Past) -> Iterator[Gone]:
    view, moved = past.view, {each.change.old.path: each.path for each in past.of("file")}
    digests = {p: view.digest(p) for p in view.snapshot.blobs if kin_of(p) and is_product(p)}
    alive = {t for each in digests.values() if each for t in f"{each.code}{each.strings}".split()}
    recent = {a: e for a, e in past.losses.items() if past.freshness(a, _DAYS_RECALLED)}
    # A name is public if tests or samples used it, and not only the product's own code.
    announced, users = _announced(view), dict[str, set[str]]()
    for path, (left, _) in (each for losses in recent.values() for each in losses.items()):
        for token in left.split() if kin_of(path) and not is_product(path) else ():
            users.setdefault(token, set()).add(path)
    public = {t for t in users if t[0].isalpha() and (t in announced or len(users[t]) >= _MANY)}
    public_in = cache(lambda path: public & tokens(view.text(path) or ""))
    for age, losses in recent.items():
        tested = Counter(t for p, (left, _) in losses.items() if is_test(p) for t in left.split())
        for path in (p for p in losses if kin_of(p) and is_product(p)):
            today, lost = moved.get(path, path), public.intersection(losses[path][0].split())
            code = digest.code if (digest := digests.get(today)) else ""
            if tested:  # A name stays in the file if a comment says that it was removed.
                lost |= public.intersection(public_in(today), tested)
            lost = {t for t in lost if t not in alive or (t in tested and f" {t} " not in code)}
            for plain, new, advice in _ended(past, age, path, sorted(lost)) if lost else ():
                old, new = Thing(*plain), new if new in alive and new[0] != "_" else ""
                if old.name in public and _is_gone(view, old, today, old.name in alive):
                    public.remove(old.name)
                    gone = Gone(age, old, new, today, 0, advice)
                    weight = _weight(past, gone, announced, len(users[old.name]), tested[old.name])
                    yield gone._replace(weight=weight)


def _weight(past: Past, gone: Gone, announced: set[str], users: int, tests: int) -> float:
    """Of the `users` of the name, so many `tests` lost it in the commit that ended it."""
    age, old, new, path, _, advice = gone
    # A plain word in a changelog or a test may well be another thing's name.
    owner = old.owner.removesuffix(".__init__").rpartition(".")[2]
    is_announced = old.name in announced and bool(advice or not owner or owner in announced)
    is_plain = len(words(old.name)) == 1
    count = tests if is_plain else users
    is_offered = advice or (new and _is_shown(past, owner or new))
    if not (is_announced or (is_offered and _is_published(past.view, path))):
        return 0
    is_known = count >= max(_MANY, min(_WIDELY, len(past.view.snapshot.blobs) / 20))
    is_known = (is_known or bool(advice and is_announced)) and past.was_habit(old, age)
    # With no successor, a name that pages still have may be a library's now.
    is_taught = bool(new or advice) and not is_plain and past.is_still_said(old.name)
    weight = 1.5 * math.log2(count + 1) + 3 * is_announced + 3 * bool(new or advice)
    days = _DAYS_RECALLED if is_taught else _DAYS_OF_NEWS
    return weight * past.freshness(age, days) * (is_known or is_taught)


def _is_shown(past: Past, name: str) -> bool:
    """Tests use a package's inner names too. Its users have those of its pages and front files."""
    if not any(map(is_readme, past.view.listing(""))):
        return True  # Nothing tells the two apart.
    files = (basename(each) for each in files_using(past.view, name))
    return any(each.startswith(_FRONTS) for each in files) or past.is_still_said(name)


def _is_published(view: View, path: str) -> bool:
    """Whether others may import the file. In Python its folder must have the package's name."""
    parts, language = set(map(canonical, path.split("/"))), code_language(path)
    return "internal" not in parts and any(
        not (language and language.dotted_name) or parts & import_names(each.path, each.name)
        for each in manifests_of(view, path)[:1]
        if each.name and not each.is_private
    )


def _announced(view: View) -> set[str]:
    """The names that changelogs and upgrade guides set as code."""
    pages = (path for path in view.snapshot.blobs if not may_be_code(path))
    text = "".join(view.text(page) or "" for page in pages if records_the_past(page))
    return tokens(" ".join(re.findall(r"(?s)```.*?```|`[^`\s]+`", text)))


def _ended(past: Past, age: int, path: str, names: list[str]) -> list[Any]:
    """The things of these names that the commit ended, each with its new name and its advice."""

    def ask() -> list[Any] | None:
        # Most files only used the names, and are not worth parsing.
        text = past.view_at(age + 1).text(path)
        if text and not _may_declare(path, text, names):
            return []
        comparison = past.comparison(age)
        if not (document := comparison.base.document(path)):
            return None
        return [
            (tuple(each.old), _successor(comparison, each), _advice(document, each.old))
            for kind in _KINDS
            for each in changes_in(comparison, path, kind)
            if each.old.name in names and each.verb not in ("changed", "moved")
            if not _is_private(document, each.old)
        ]

    return past.cached(age, ("api", path, names), ask) or []


def _may_declare(path: str, text: str, names: list[str]) -> bool:
    language, parameters = language_of(path), tokens(" ".join(_SIGNATURE.findall(text)))
    return any(e in parameters or (language and language.may_define(text, e)) for e in names)


def _is_private(document: Document, old: Thing) -> bool:
    parts = re.findall(r"[^.]+", f"{old.owner}.{old.name}")
    if document.language.doc_opens_with_name:  # There, a capital exports a name.
        return not all(part[:1].isupper() for part in parts)
    is_marked = re.search(r"\bprivate\b|\bpub\(", document.lines[old.line - 1])
    return bool(is_marked) or any(part[0] in "_#" and part != "__init__" for part in parts)


def _successor(comparison: Comparison, change: Change) -> str:
    return change.new.name if change.new else comparison.swapped_for(change.old.name, at_least=2)


def _advice(document: Document, old: Thing) -> str:
    """What its deprecation notice told people to use."""
    found = [each for each in document.named(old.name) if each.line == old.line]
    if not found or old.kind == "parameter":
        return ""
    # A member's notice is not that of its class.
    later = (e.first - 1 for e in document.definitions if e.first > old.line and not e.local)
    first, last = found[0].first, min([found[0].last, *later])
    above = document.comment_ending.get(first - 1)
    lines = [above.text if above else "", *document.lines[first - 1 : last]]
    text = re.sub(r'"\s+f?"|:\w+:(?=`)|`(?=`)', "", " ".join(" ".join(lines).split()))
    notice = "".join(re.split("(?i)deprecated", text, maxsplit=1)[1:])[:300]
    sentences = re.split(r"""(?:\.|\d\])\s|\.?["'](?=[,)"]|\s)|[(=,] ?["']|\s\*/""", notice)
    advice = (match[0] for each in sentences if (match := _ADVICE.search(each.strip(": "))))
    return next((e for e in advice if len(e) <= MAX_ADVICE and not e.count("`") % 2), "")


def _is_gone(view: View, old: Thing, today: str, is_spelled: bool) -> bool:
    """False if it may live on in any way. `is_spelled` says that some code still has its name."""
    if old.kind == "symbol":
        return not is_spelled
    parent, _, name = old.owner.rpartition(".")
    found = (each.definition for each in defined_in(view, today, name))
    owners = [each for each in found if each.parent == parent and not each.local]
    if not owners or not (document := view.document(today)):
        return False
    if old.kind == "member":
        return not (is_spelled and is_defined(view, old.name))
    # Only where callers name their arguments does a parameter's name matter to them.
    signatures = [Signature(document, each) for each in owners]
    may_take = (e.parameter(old.name) or (e.is_open and is_spelled) for e in signatures)
    return bool(document.language.dotted_name) and not any(may_take)
