"""What a rule is. CONTRIBUTING.md walks through one.

Each file under `rules/` has a tuple `RULES`, and is found by itself. One whose name starts with
an underscore holds what several rules share.
"""

import importlib
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from ..core.change import Change, Thing
from ..core.doubts import Doubt
from ..core.finding import Evidence, TextEdit
from ..core.migration import Migration
from ..extractor.claim import Claim
from ..extractor.syntax.outline import Span
from ..resolver.changes.comparison import Comparison
from ..resolver.view import View

if TYPE_CHECKING:
    from ..core.fact import Kind


class Statement(Protocol):
    """One thing that a sentence states: a name, a number, a promise."""

    @property
    def subject(self) -> str:
        """Tells it from the sentence's other statements, wherever the sentence stands."""


class Subject(NamedTuple):
    """A statement that is no more than that."""

    subject: str = ""


S = TypeVar("S", bound=Statement)
Doubts = dict[Doubt, object]


class Verdict(NamedTuple):
    """What a rule found. The engine decides whether that is proof: see `engine/proof.py`.

    `refuted` says that the sentence's own declaration or manifest contradicts it. `ended` is the
    thing that made it true; the engine looks for the change to that, and has `explain` tell of it,
    or take the finding back. `edits` that do not follow from that change are marked `is_guess`.
    `lines` narrows or widens a finding.
    """

    outcome: Literal["holds", "contradicted", "cannot tell"]
    message: str = ""
    evidence: tuple[Evidence, ...] = ()
    doubts: frozenset[Doubt] = frozenset()
    refuted: bool = False
    ended: Thing | None = None
    explain: "Callable[[Verdict, Change], Verdict] | None" = None
    edits: tuple[TextEdit, ...] = ()
    is_guess: bool = False
    lines: Span | None = None
    help: str = ""
    migration: Migration | None = None


HOLDS = Verdict("holds")
CANNOT_TELL = Verdict("cannot tell")


def cannot_tell(reason: str) -> Verdict:
    """`stilltrue why` shows the reason."""
    return Verdict("cannot tell", reason)


def stale(
    message: str, *evidence: Evidence, doubts: Mapping[Doubt, object] = {}, **more: Any
) -> Verdict:
    """The doubts whose value is true apply. `more` are the other fields of a `Verdict`.

    The evidence's files are also where history looks for the breaking commit.
    """
    applying = frozenset(doubt for doubt, applies in doubts.items() if applies)
    return Verdict("contradicted", message, evidence, applying, **more)


class Lead(NamedTuple):
    """Where in history a statement that does not hold now may have held.

    - `removal`: just before `token` left any file, or one of `paths` or directly in one.
    - `definition`: the same, for a file that defined it or had such a `line`.
    - `rename`: the same, where another token took its place on the lines that it left.
    - `nearby`: just before `token`, in any case, left the code around the sentence.
    - `swap`: the same, but while any code has it, only where another token took its place.
    - `header`: the same, for the opening lines of the declaration that the sentence documents.
    - `deletion`: before a file went whose path has `token` as whole parts, less its ending or not.
    - `written`: when the sentence was written.
    - `rewritten`: the same, but only if its code or one of `constants` has changed since.
    - `edited`: as `written`, for a rule that binds by that very commit, also in the gate.
    - `authored`: as `written`, and then on the branch where that was, if it was merged later.

    `otherwise` is the verdict if it never held. With `any_time`, a snapshot from before the
    sentence was written counts too, where the sentence is plain and the rule has no doubt.
    With `or_written`, the snapshot in which it was written is tried last. With `any_token`,
    `token` lists several between spaces, and those count that no code has now.

    Two conditions spare parsing old files. With `line`, a `removal` counts only if the file had a
    line that matches it, with NUL for the token. With `was_imported`, the lead is followed only if
    the token, in any case, has left an import: of this file for `nearby`, and else of any.
    """

    where: Literal[
        "removal", "definition", "rename", "nearby", "swap", "header", "deletion",
        "written", "rewritten", "edited", "authored",
    ]  # fmt: skip
    token: str = ""
    paths: tuple[str, ...] = ()
    line: str = ""
    constants: tuple[Thing, ...] = ()
    was_imported: bool = False
    any_time: bool = False
    or_written: bool = False
    any_token: bool = False
    otherwise: Verdict = cannot_tell("no commit shows that it held while the sentence stood")


class SearchTerm(NamedTuple):
    """Finds the comments that a change may have broken from afar.

    A file must hold all `tokens` (as the index has them: whole, in any case) and match
    `pattern`, if there is one, near the first token. Then the comments that match are judged,
    or with `in_code` those whose code does. With no tokens every file is read, so give some.
    """

    tokens: tuple[str, ...] = ()
    pattern: str = ""
    in_code: bool = False
    # The folder to look in: "a/b/", or "" for all.
    under: str = ""
    # Which of the statements that are found there are worth judging.
    concerns: Callable[[Any, Claim], bool] = lambda statement, claim: True


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Rule(Generic[S]):
    # Its id in `catalogue.py`. A second one is for the findings that never held.
    names: tuple[str, ...]
    # This goes into the ids of facts.
    kind: "Kind"
    # It reads only sentences that have one of these (see `extractor/claims/cues.py`), or else all.
    cues: tuple[str, ...] = ()
    # What does the sentence state?
    read: Callable[[Claim], Iterable[S]]
    # Does that hold in this snapshot? If only history can tell, where should it look?
    check: Callable[[S, Claim, View], Verdict | Lead]
    # Is it plain at a glance that it holds? Then only `why` and `facts` go on to `check`.
    is_plain: Callable[[S, Claim, View], bool] | None = None
    # What made it true in an earlier snapshot? None if it was not.
    bind: Callable[[S, Claim, View], object] | None = None
    # Is that still so in a later one?
    judge: Callable[[Any, Claim, View], Verdict] | None = None
    # Which sentences may a change break, besides those that it writes or whose code it edits?
    watch: Callable[[Comparison], Iterable[SearchTerm]] | None = None
    # Where it reads prose, and whether it reads headings and lines of code there too.
    reads: tuple[Literal["comments", "pages", "headings", "code"], ...] = ("comments",)
    # How much of the sentence's file it needs, which is all that is parsed of an old version.
    # With `sentence`, an old view comes with today's claim, whose lines mean nothing there.
    needs: Literal["sentence", "function", "file"] = "file"

    def can_read(self, in_page: bool, role: str) -> bool:
        part = {"heading": "headings", "code": "code"}.get(role)
        return ("pages" if in_page else "comments") in self.reads and part in (None, *self.reads)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ChangeRule:
    """A rule that exists only for a change. It gives claims at the head, each with a subject."""

    names: tuple[str, ...]
    kind: "Kind"
    judge: Callable[[Comparison], Iterable[tuple[Claim, str, Verdict]]]


AnyRule = Rule[Any]


def without_history(answer: Verdict | Lead) -> Verdict:
    return answer.otherwise if isinstance(answer, Lead) else answer


@cache
def all_rules() -> tuple[AnyRule | ChangeRule, ...]:
    # Lighter than pkgutil, which matters to the hook.
    top = os.path.join(os.path.dirname(__file__), "rules")
    names = [
        os.path.join(folder, file)[len(top) : -3].replace(os.sep, ".")
        for folder, _, files in os.walk(top)
        for file in files
        if file.endswith(".py") and not file.startswith("_")
    ]
    modules = (importlib.import_module(f"{__package__}.rules{name}") for name in sorted(names))
    return tuple(rule for module in modules for rule in module.RULES)
