"""Tells many files with one story as one fact."""

from dataclasses import replace

from ...core.fact import Place, fact_id
from .entry import FactEntry, common_folder, counted_files, listed


def as_one(group: list[FactEntry], *, is_part: bool) -> FactEntry:
    """Dated by the latest change, since the whole statement holds only from then.

    The group `is_part` of a library's users if other facts tell of more.
    """
    first = group[0]
    paths = list(dict.fromkeys(entry.fact.path for entry in group))
    folder, library = common_folder(paths), first.subjects[0]
    inside = [path.removeprefix(f"{folder}/") for path in paths]
    is_ended = first.fact.status == "ended"
    verb = "require" if first.role == "dependency" else "use"
    text = f"{'At least ' * is_part}{counted_files(paths)} {verb}{'d' * is_ended} {library}"
    text += f" in place of {first.subjects[1]}" if first.role == "transition" else ""
    starts, ends = (
        sorted(filter(None, (getattr(entry.fact, side) for entry in group)), key=lambda c: c.date)
        for side in ("valid_from", "valid_to")
    )
    if not is_ended and starts and starts[0].date != starts[-1].date:
        text += f", the first since {starts[0].date}"
    fact = replace(
        first.fact,
        id=fact_id("code", folder, *sorted(entry.fact.id for entry in group)),
        text=f"{text}: {listed(inside, 4)}.",
        path=folder,
        valid_from=starts[0 if is_ended else -1] if starts else None,
        valid_to=ends[-1] if ends else None,
        check=(Place(paths[0]),),
    )
    return first._replace(fact=fact, files=tuple(paths))
