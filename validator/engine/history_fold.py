"""Finds the change that ended a thing, and follows the thing on through later commits."""

from collections.abc import Iterator

from ...core.change import Change, Thing
from ...core.renames import likeness, without_name
from ...core.text import longest_token
from ...resolver.changes.comparison import Comparison
from ...resolver.changes.listing import change_of
from ...resolver.view import View
from .session import Session

_MOST_STEPS = 20
_STILL_ITSELF = 0.4


def followed(session: Session, change: Change, age: int) -> Change:
    """With all that became of its new name or place in the last `age` commits, and since."""
    for _ in range(_MOST_STEPS):
        if not (thing := change.new):
            break
        if thing.kind == "file" and session.view.exists(thing.path):
            break  # If it has moved on, another has taken up its name and its work.
        session.view.reads.add(f"file:{thing.path}")
        steps = ((at, change_of(each, thing)) for at, each in _touching(session, thing, age))
        age, later = next((step for step in steps if step[1]), (0, None))
        if not later:
            break
        change = change.then(later)
    # A branch may have ended it before its merge, where the first-parent line does not show that.
    is_lost = (
        change.new and change.new.kind != "folder" and not session.view.exists(change.new.path)
    )
    return Change("removed", change.old) if is_lost else change


def _touching(session: Session, thing: Thing, age: int) -> Iterator[tuple[int, Comparison]]:
    """Oldest first, each with its age. What is not committed comes last, as -1."""
    history = session.history_index
    lost = set(history.removals(longest_token(thing.value or thing.name)))
    for edit in reversed(history.edits_of(thing.path)):
        if history.age[edit.commit] < age and (edit.new is None or edit in lost):
            yield history.age[edit.commit], session.comparison_at(edit.commit)
    if age >= 0 and thing.path in session.view.snapshot.changes:
        yield -1, session.comparison_at(None)


def was_remade(old: Thing, written: View, before: View) -> bool:
    """Whether a definition had become another thing between two snapshots, under one name."""
    codes = [
        without_name(document.code_in(each.span), old.name)
        for view in (written, before)
        if (document := view.document(old.path))
        for each in document.named(old.name)[:1]
    ]
    return len(codes) == 2 and likeness(*codes) < _STILL_ITSELF
