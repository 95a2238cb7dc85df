"""What a rule is.

Each file under `rules/` has a tuple `RULES`, and is found by itself. One whose name starts with
an underscore holds what several rules share.
"""

import importlib
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from ..core.finding import Evidence, Rename
from ..core.migration import Migration
from ..extractor.claim import Claim
from ..extractor.prose.sentences import Role
from ..extractor.syntax.outline import Span
from ..resolver.changes.comparison import Comparison
from ..resolver.view import View
from .confidence import Doubt

if TYPE_CHECKING:
    from ..core.fact import Kind


class Statement(Protocol):
    """One thing that a sentence states: a name, a number, a promise."""

    @property
    def subject(self) -> str:
        """Tells it from the sentence's other statements, wherever the sentence stands."""


S = TypeVar("S", bound=Statement)
B = TypeVar("B")
Doubts = dict[Doubt, object]


class Verdict(NamedTuple):
    """`lines` narrows or widens a finding; by default it has the sentence's."""

    outcome: Literal["holds", "contradicted", "cannot tell"]
    message: str = ""
    evidence: tuple[Evidence, ...] = ()
    doubts: frozenset[Doubt] = frozenset()
    lines: Span | None = None
    help: str = ""
    rename: Rename | None = None
    migration: Migration | None = None


HOLDS = Verdict("holds")
CANNOT_TELL = Verdict("cannot tell")


def stale(
    message: str,
    *evidence: Evidence,
    doubts: Mapping[Doubt, object],
    lines: Span | None = None,
    help: str = "",
    rename: Rename | None = None,
    migration: Migration | None = None,
) -> Verdict:
    """The doubts whose value is true apply, and with none the finding is proven.

    The evidence's files are also where history looks for the breaking commit.
    """
    applying = frozenset(doubt for doubt, applies in doubts.items() if applies)
    return Verdict("contradicted", message, evidence, applying, lines, help, rename, migration)


class Lead(NamedTuple):
    """Where in history a statement that does not hold now may have held.

    - `removal`: just before `token` left any file, or one of `paths` if there are some.
    - `definition`: the same, for a file that defined it.
    - `own definition`: the same, for the sentence's own file.
    - `nearby`: just before `token`, in any case, left the code around the sentence.
    - `header`: the same, for the opening lines of the declaration that the sentence documents.
    - `deletion`: before a file went whose path has `token` as whole parts, less its ending or not.
    - `written`: when the sentence was written.
    - `rewritten`: the same, but only if the code that it describes has changed since.
    - `authored`: as `written`, and then on the branch where that was, if it was merged later.

    Two conditions spare parsing old files. With `line`, a `removal` counts only if the file had a
    line that matches it, with NUL for the token. With `was_imported`, the lead is followed only if
    the token, in any case, has left an import: of this file for `nearby`, and else of any.
    """

    where: Literal[
        "removal",
        "definition",
        "own definition",
        "nearby",
        "header",
        "deletion",
        "written",
        "rewritten",
        "authored",
    ]
    token: str = ""
    paths: tuple[str, ...] = ()
    line: str = ""
    was_imported: bool = False


class SearchTerm(NamedTuple):
    """Finds the comments that a change may have broken from afar.

    Those whose own lines, code or enclosing function changed are judged without one.

    A file must hold all `tokens` (as the index has them: whole, in any case) and match
    `pattern`, if there is one, near the first token. Then the comments that match are judged,
    or with `in_code` those whose code does. With no tokens every file is read, so give some.
    """

    tokens: tuple[str, ...] = ()
    pattern: str = ""
    in_code: bool = False
    # The folder to look in: "a/b/", or "" for all.
    under: str = ""


class Earlier(NamedTuple):
    """A sentence and its snapshot, just before the change that broke it."""

    claim: Claim
    view: View


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Rule(Generic[S, B]):
    """`read` takes statements from a sentence, and `judge` gives a verdict on one.

    A rule without `bind` needs only one snapshot, and `judge` gets the statement itself.

    A rule with `bind` proves drift. `suspect` looks at the checked snapshot cheaply, and gives a
    verdict other than contradicted, or a lead. `bind` then finds what made the statement true
    in an earlier snapshot, and `judge` gets that binding with a later one.
    """

    name: str
    kind: "Kind"
    read: Callable[[Claim], Iterable[S]]
    judge: Callable[[B, Claim, View], Verdict]
    suspect: Callable[[S, Claim, View], Verdict | Lead] | None = None
    # A closer look at the sentence, taken only when history has something for the lead.
    is_worth_binding: Callable[[S, Claim, View], bool] = lambda statement, claim, view: True
    bind: Callable[[S, Claim, View], B | None] | None = None
    # For a rule without `bind`: firms up a contradiction, where history shows what came before.
    hindsight: Callable[[Verdict, S, Claim, Earlier], Verdict] | None = None
    search_terms: Callable[[Comparison], Iterable[SearchTerm]] | None = None
    # Whether a change can break only the statements whose subject has the tokens of a search term.
    needs_search_term: bool = False
    roles: tuple[Role, ...] = ("prose",)
    reads_comments: bool = True
    reads_pages: bool = False
    # If false, history passes today's claim along with an old view, and saves parsing the old
    # file. Only the claim's words and path then mean anything there: not its lines or scope.
    needs_own_code: bool = True
    # If true, it reads no more of a file than the sentence's function, or else its scope. History
    # then parses only that much of an old file, and the claim's document lacks the rest.
    reads_one_function: bool = False
    # Whether a binding from before this sentence was written counts. If so, what would be proven
    # is likely, and what would be likely is nothing.
    binds_before_written: Callable[[Claim], bool] = lambda claim: False
    proves_before_written: Callable[[B, Claim], bool] = lambda binding, claim: True
    # Its verdicts are notes, which an audit looks for only when asked.
    makes_notes: bool = False
    # Time breaks its statements, so no commit is blamed and a change answers only for new ones.
    by_the_clock: bool = False


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ChangeRule:
    """A rule that exists only for a change. It gives claims at the head, each with a subject."""

    name: str
    kind: "Kind"
    judge: Callable[[Comparison], Iterable[tuple[Claim, str, Verdict]]]


AnyRule = Rule[Any, Any]


@cache
def all_rules() -> tuple[AnyRule | ChangeRule, ...]:
    return tuple(rule for module in rule_modules() for rule in module.RULES)


@cache
def rule_modules() -> list[ModuleType]:
    # Lighter than pkgutil, which matters to the hook.
    top = os.path.join(os.path.dirname(__file__), "rules")
    names = [
        os.path.join(folder, file)[len(top) : -3].replace(os.sep, ".")
        for folder, _, files in os.walk(top)
        for file in files
        if file.endswith(".py") and not file.startswith("_")
    ]
    return [importlib.import_module(f"{__package__}.rules{name}") for name in sorted(names)]
