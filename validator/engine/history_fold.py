"""Finds the change that ended a thing, and follows the thing on through later commits."""

from collections.abc import Iterator

from ...core.change import Change, Thing
from ...core.text import longest_token
from ...resolver.changes.comparison import Comparison
from ...resolver.changes.listing import change_of
from .session import Session

_MOST_STEPS = 20


def followed(session: Session, change: Change, age: int) -> Change:
    """With all that became of its new name or place in the last `age` commits, and since."""
    for _ in range(_MOST_STEPS):
        if not (thing := change.new):
            break
        session.view.reads.add(f"file:{thing.path}")
        steps = ((at, change_of(each, thing)) for at, each in _touching(session, thing, age))
        age, later = next((step for step in steps if step[1]), (0, None))
        if not later:
            break
        change = change.then(later)
    return change


def _touching(session: Session, thing: Thing, age: int) -> Iterator[tuple[int, Comparison]]:
    """Oldest first, each with its age. What is not committed comes last, as -1."""
    history = session.history_index
    lost = set(history.removals(longest_token(thing.value or thing.name)))
    for edit in reversed(history.edits_of(thing.path)):
        if history.age[edit.commit] < age and (edit.new is None or edit in lost):
            yield history.age[edit.commit], session.comparison_at(edit.commit)
    if age >= 0 and thing.path in session.view.snapshot.changes:
        yield -1, session.comparison_at(None)
