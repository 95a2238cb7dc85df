"""Facts as people and agents read them: Fact, Changed, Source, Check, Caveat."""

import json
from collections.abc import Iterable, Iterator, Sequence

from ..core.citation import Citation
from ..core.fact import Fact
from ..core.text import counted
from ..memory.facts.entry import quoted
from ..memory.retrieval.export import Export, digest
from ..memory.retrieval.recall import Answer
from .inert import loggable
from .json import render_facts

_MAX_SUBJECT = 90
_MAX_REASONS = 200
_DISPOSITIONS = {"verify_before_use": "verify before use", "escalate": "ask a maintainer"}


def card(fact: Fact, *, with_id: bool = False) -> str:
    """Each line starts with a label, so no text in it can end a block or a fence."""
    lines = [f"{label + ':':<8} {_inert(text)}" for label, text in _fields(fact, with_id)]
    return "\n".join(lines) + "\n"


def size(fact: Fact) -> int:
    return len(card(fact)) + 1


def cards(facts: Iterable[Fact]) -> str:
    return "\n".join(map(card, facts))


def render_export(export: Export) -> str:
    facts = cards(entry.fact for entry in export.entries)
    facts = facts or "No verified facts to report.\n" * (not export.omitted)
    return f"{facts}\n{closing(export)}\n".lstrip()


def closing(export: Export) -> str:
    unchecked = counted(export.unchecked, "sentence")
    text = f"Not checked: {unchecked} in instructions and source comments."
    if not export.omitted:
        return text
    advice = "`stilltrue recall --path PATH` or a larger `--budget` gives them."
    return f"{counted(export.omitted, 'more fact')} did not fit the budget: {advice} {text}"


def render_answer(answer: Answer, as_of: str | None = None, *, explain: bool = False) -> str:
    """Empty if nothing is relevant."""
    blocks = [card(fact) for fact in answer.facts]
    if blocks and as_of:
        blocks.insert(0, f"As of {_inert(as_of)}, which may not be so today:\n")
    if answer.omitted:
        more = counted(answer.omitted, "more fact")
        blocks.append(f"{more} did not fit the budget: narrow the question, or raise it.\n")
    if explain and answer.reasons:
        lines = [
            f"{'kept   ' if is_included else 'dropped'} {fact.id} {_inert(fact.text)} ({why})\n"
            for fact, is_included, why in answer.reasons[:_MAX_REASONS]
        ]
        if (more_reasons := len(answer.reasons) - _MAX_REASONS) > 0:
            lines.append(f"{counted(more_reasons, 'more candidate')}; --format json lists them\n")
        blocks.append("".join(lines))
    return "\n".join(blocks)


def export_json(export: Export) -> str:
    return render_facts(
        (entry.fact for entry in export.entries),
        omitted=export.omitted,
        unchecked=export.unchecked,
        digest=digest(export.entries),
    )


def is_same_export(saved: bytes, export: Export) -> bool:
    try:
        return bool(json.loads(saved)["digest"] == digest(export.entries))
    except (ValueError, LookupError, TypeError):
        return False


def answer_json(answer: Answer, as_of: str | None = None, *, explain: bool = False) -> str:
    reasons = [
        {"id": fact.id, "text": fact.text, "included": is_included, "reason": why}
        for fact, is_included, why in answer.reasons
    ]
    extra = {"explain": reasons} if explain else {}
    return render_facts(answer.facts, omitted=answer.omitted, as_of=as_of, **extra)


def table(facts: Sequence[Fact]) -> str:
    """One line a fact, for looking through many."""
    return "".join(
        f"{fact.id}  {fact.kind:<9} {fact.status:<12} {_period(fact):<22}  {_located(fact)}\n"
        for fact in facts
    )


def source(citation: Citation) -> str:
    subject = quoted(citation.subject, _MAX_SUBJECT) if citation.subject else ""
    return f"{citation.short} {subject}".strip() if citation.commit else "stated by its writer"


def _fields(fact: Fact, with_id: bool) -> Iterator[tuple[str, str]]:
    yield "Ended" if fact.status == "ended" else "Fact", fact.text
    if with_id or fact.kind == "lesson":
        yield "Id", fact.id
    disposition = _DISPOSITIONS.get(fact.disposition)
    if disposition or fact.status not in ("verified", "ended"):
        yield "Status", "; ".join(filter(None, [fact.status, disposition]))
    has_ended = fact.valid_to or fact.status == "ended"
    changed = fact.valid_to if has_ended else fact.valid_from
    if has_ended:
        yield "Held", _period(fact).replace("..", " to ")
    else:
        yield "Changed", changed.date if changed else "unknown, or not committed yet"
    if changed:
        yield "Source", source(changed)
    if fact.check:
        yield "Check", ", ".join(map(str, fact.check))
    yield from (("Caveat", caveat) for caveat in fact.caveats)


def _period(fact: Fact) -> str:
    end = fact.valid_to.date if fact.valid_to else "?" if fact.status == "ended" else ""
    return f"{fact.valid_from.date if fact.valid_from else '?'}..{end}"


def _located(fact: Fact) -> str:
    return _inert(f"{fact.path}:{fact.line}: {fact.text}" if fact.line else fact.text)


def _inert(text: str) -> str:
    """Nor may it open or close a comment in the Markdown file that it is put into."""
    return loggable(text).replace("<!--", "<!\\--").replace("-->", "--\\>")
