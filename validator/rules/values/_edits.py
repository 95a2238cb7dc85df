"""How a stated value is written anew, and where the code's value comes from."""

import re
from collections.abc import Iterable

from ....core.change import Change
from ....core.finding import Evidence
from ....extractor.claim import Claim
from ....extractor.syntax.value import Value
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import S, Verdict

# A bare number that changes by more than this may be counted in another unit now.
_MOST_TIMES = 50
# So may one that goes from bits to bytes, or from days to hours.
_SMALL_FACTORS = (8, 24)
_RELEASE = r" [A-Z]\w+ \d[\d.]*"


def restated(old: S, statements: Iterable[S]) -> S:
    """The same statement in today's sentence, whose offsets differ if it was wrapped anew."""
    return next((each for each in statements if each.subject == old.subject), old)


def with_edit(
    claim: Claim, offset: int, old: str, new: str, verdict: Verdict, change: Change | None = None
) -> Verdict:
    """Writes `new` for `old`. With its first four arguments bound, it is a verdict's `explain`."""
    if not new or offset < 0:
        return verdict
    return verdict._replace(edits=edits_at(claim, [offset], old, new), help=f"write {new}")


def has_another_figure(claim: Claim, offset: int, written: str) -> bool:
    """That may follow from the old value, as a rate does from a period."""
    rest = f"{claim.text[:offset]} {claim.text[offset + len(written) :]}"
    return bool(re.search(r"(?<!\w)\d", re.sub(_RELEASE, "", rest)))


def may_be_another_unit(old: Value, new: Value) -> bool:
    """Whether a number with no unit in the code may still be the same amount."""
    small, large = sorted((abs(old.number), abs(new.number)))
    is_factor = small and (large / small >= _MOST_TIMES or large / small in _SMALL_FACTORS)
    return old.kind == "number" and bool(is_factor)


def rescaled(written: str, old: Value, new: Value) -> str:
    """An amount such as "30 seconds" for the new value, in the same unit; or "" if that is odd."""
    found = re.fullmatch(r"(-?\d+(?:\.\d+)?)( ?[A-Za-z%]*)", written)
    if not found or old.kind != new.kind or old.also or new.also:
        return ""
    said, unit = float(found[1]), found[2]
    if said == old.number and not unit:
        number = new.number
    elif old.number and (new.number or old.kind != "number") and not may_be_another_unit(old, new):
        number = round(said * new.number / old.number, 9)
    else:
        return ""
    # One second would need another noun.
    is_plain = round(number, 2) == number and not (len(unit) > 4 and 1 in (said, number))
    return f"{number:.12g}{unit}" if is_plain else ""


def evidence_of(view: View, value: Value, path: str, line: int) -> list[Evidence]:
    """The line itself, after those of the constants that it draws on."""
    places = [(each.path, each.line) for each in reversed(value.sources)]
    first, *rest = dict.fromkeys([*places, (path, line)])
    return [
        view.evidence(*first, f"it is {value}"),
        *(view.evidence(*e, "used here") for e in rest),
    ]
