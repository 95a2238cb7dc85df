"""An example in a page imports, calls or passes something that the project's code no longer has."""

from collections.abc import Iterator

from ....core.text import tokens
from ....extractor.language import language_of
from ....resolver.changes.comparison import Comparison
from ...rule import Rule, SearchTerm
from . import _examples


def watch(change: Comparison) -> Iterator[SearchTerm]:
    offered: set[str] = set()
    for _, before, _ in change.pairs():
        offered.update(each.name for each in (before.definitions if before else ()))
        offered.update(*(tokens(f"{e.name} {e.alias}") for e in (before.imports if before else ())))
    for name in change.removed_tokens & offered:
        if name.isidentifier():
            use = rf"(?:import|from|use) [\w\s,.:{{(]*\b{name}\b|[(,]\s*{name} ?=|[.:]{name}\("
            yield SearchTerm((name,), use)
    for path, definition in change.altered_symbols:
        after = change.head.document(path)
        kept = tokens(
            str([each.parameters for each in after.named(definition.name)] if after else "")
        )
        for name in tokens(str(definition.parameters or "")) - kept:
            yield SearchTerm((name,), rf"[(,]\s*{name} ?=")
    for path in change.deleted:
        language = language_of(path)
        name = language.dotted_name(path)[-1] if language and language.dotted_name else ""
        if name.isidentifier():
            yield SearchTerm((name,), rf"(?:import|from) [\w., ]*\b{name}\b")


RULES = (
    Rule(
        names=("stale-example",),
        kind="reference",
        read=_examples.read,
        check=_examples.check,
        bind=_examples.bind,
        judge=_examples.judge,
        watch=watch,
        reads=("pages", "code"),
        needs="sentence",
    ),
)
