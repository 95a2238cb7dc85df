"""An example in a page imports, calls or passes something that the project's code does not have."""

import re
from collections.abc import Iterator

from ....core.change import Thing
from ....core.finding import TextEdit
from ....core.text import longest_token, tokens
from ....extractor.claim import Claim
from ....extractor.file_roles import is_test
from ....extractor.language import language_of
from ....extractor.prose.stance import is_plain_statement
from ....extractor.uses.examples import CodeUse, code_uses
from ....extractor.uses.surroundings import example_of, is_placeholder
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.mentions import examples as examples
from ....resolver.names.lookup import go_folder
from ....resolver.resolve import Missing
from ....resolver.view import View
from ...rule import Lead, SearchTerm, stale
from ._mention_rule import Sort


def lead(use: CodeUse, missing: Missing, claim: Claim, view: View) -> Lead:
    """What never was there counts in a closed scope, unless the example is a sketch."""
    scope, introduction = missing.scope, example_of(claim).introduction
    is_readers = not use.steps and f"{use.module.replace('.', '/')}." in claim.document.text
    is_sketch = is_placeholder(use.name) or (introduction and not is_plain_statement(introduction))
    if not scope or is_readers or is_sketch:
        return Lead("written")
    lacks = "takes no" if use.keyword else "has no"
    evidence = view.evidence(scope.path, scope.line, f"this is {scope.name}")
    called = scope.owner if scope.name in ("__init__", "constructor") else scope.name
    return Lead("written", otherwise=stale(f"`{called}` {lacks} `{use.name}`", evidence))


def respell(use: CodeUse, claim: Claim, view: View, new: Thing) -> tuple[TextEdit, ...]:
    old, name, lines = use.name, new.name, claim.document.lines
    if new.kind == "folder":
        folder = go_folder(view, old)
        name = old.removesuffix(folder) + name if folder and old.endswith(folder) else old
    elif not use.steps:
        language, top = language_of(name), old.partition(".")[0]
        parts = language.dotted_name(name) if language and language.dotted_name else []
        name = ".".join(parts[parts.index(top) :]) if top in parts else old
    is_spelled = all(lines[line - 1].startswith(old, column) for line, column in use.places)
    if not is_spelled or name == old or not name[0].isalpha():
        return ()
    return tuple(
        TextEdit(line, column + 1, line, column + 1 + len(old), name) for line, column in use.places
    )


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    names = set()
    for verb, old, _ in changes(comparison, "symbol", "member", "parameter"):
        if verb == "changed" or is_test(old.path):
            continue
        if old.kind == "parameter":
            yield SearchTerm((old.name,), rf"[(,]\s*{old.name} ?=")
        else:
            names.add(old.name)
    for _, old, _ in changes(comparison, "entry point"):
        yield SearchTerm((longest_token(old.name),), re.escape(old.name))
    # A module also offers what it imports.
    for _, before, after in (each for each in comparison.pairs() if not is_test(each.path)):
        then, now = ({e.alias for e in each.imports} if each else set() for each in (before, after))
        names |= then - now
    for path in comparison.deleted:
        language = language_of(path)
        names.update(language.dotted_name(path)[-1:] if language and language.dotted_name else ())
    names.update(folder.split("/")[-2] for folder in comparison.emptied)
    for name in names & tokens(" ".join(names)):
        listed = rf"(?:(?:import|from|use|const) [\w\s,.:{{(]*|<[A-Z][^<>]*\s)\b{name}\b"
        yield SearchTerm((name,), rf"{listed}|[.:/>]{name}\b|\b{name} ?[=:]")


_EXAMPLES = Sort(read=code_uses, lead=lead, respell=respell, is_prose=lambda use: False)
RULES = (_EXAMPLES.rule("stale-example", watch=watch, reads=("pages", "code")),)
