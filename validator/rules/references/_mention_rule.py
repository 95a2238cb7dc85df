"""The one rule for a mention that leads nowhere, whether it drifted or never held.

Each sort of mention makes it its own with a row: how it is read, where history may have it, and
how it is spelled after a change.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from posixpath import basename, dirname, splitext
from typing import Any, Generic, Protocol, TypeVar

from ....core.change import Change, Kind, Thing
from ....core.finding import Evidence, TextEdit
from ....core.renames import are_akin, stems
from ....core.text import folded, lines_with, longest_token, offsets_of, tokens, words
from ....extractor.claim import Claim
from ....extractor.claims.mention import is_set_as_code
from ....extractor.claims.path_mention import path_mentions
from ....extractor.prose.stance import is_among_plans, is_meant, stance
from ....resolver.names.symbols import stands_in
from ....resolver.project.places import is_kept_true
from ....resolver.resolve import External, Found, Missing, Open, doubting, resolve
from ....resolver.view import View
from ...fixes.deletion import with_deletion
from ...fixes.sameness import is_as_it_was
from ...rule import HOLDS, AnyRule, Lead, Rule, Verdict, cannot_tell, stale


class Mention(Protocol):
    @property
    def subject(self) -> str: ...

    @property
    def name(self) -> str:
        """As the sentence has it."""


_MOST_OFFERED = 3
_MOST_LETTERS_OFF = 3
# Code that changes the case of its fields' names has the old spelling on the wire.
_CONVERTS = r"(?i)to_?camel|(?:camel|snake|pascal)_?case"
_EVERYWHERE = ("comments", "pages", "headings", "code")
_USUAL = {"cues": ("code",), "reads": _EVERYWHERE, "needs": "sentence"}
M = TypeVar("M", bound=Mention)


@dataclass(frozen=True, kw_only=True)
class Sort(Generic[M]):
    """One sort of mention."""

    read: Callable[[Claim], Iterable[M]]
    # Where history may have it, with the verdict for one that was never there.
    lead: Callable[[M, Missing, Claim, View], Lead | Verdict] = lambda *_: Lead("written")
    # The edits that make it name the change's new thing.
    respell: Callable[[M, Claim, View, Thing], tuple[TextEdit, ...]] = lambda *_: ()
    # Whether the words around it decide if it is meant.
    is_prose: Callable[[M], bool] = lambda mention: True
    # A link must lead somewhere whatever its sentence says.
    is_link: Callable[[M], bool] = lambda mention: False
    # A doc tool's reference must follow a rename, though history may cite what was removed.
    is_reference: Callable[[M], bool] = lambda mention: False
    # The mention with a note of what it led to, where `respell` needs that.
    pinned: Callable[[M, Thing, Claim], M] = lambda mention, thing, claim: mention

    def rule(self, *names: str, **more: Any) -> AnyRule:
        """`more` are other fields of a `Rule`. Unless they say otherwise, it reads everything."""
        fields = {"check": self.check, "bind": self._bind, "judge": self.judge, **_USUAL, **more}
        return Rule(names=names, kind="reference", read=self.read, **fields)

    def check(self, mention: M, claim: Claim, view: View) -> Verdict | Lead:
        answer = resolve(mention, claim, view)
        if not isinstance(answer, Missing):
            return _verdict(answer)
        lead = self.lead(mention, answer, claim, view)
        if not isinstance(lead, Lead) or lead.otherwise.outcome != "contradicted":
            return lead
        is_planned = not self.is_link(mention) and is_among_plans(claim)
        if is_planned or self._may_be_a_record(mention, claim, view):
            return lead._replace(otherwise=cannot_tell("the page may be a plan or a record"))
        # It may never have been there, and be a slip for something that is.
        never, nearest = lead.otherwise, answer.nearest[:_MOST_OFFERED]
        if nearest:
            names = " or ".join(f"`{each.name}`" for each in nearest)
            is_sure = len(nearest) == 1 and _is_mistaken_for(mention.name, nearest[0])
            never = never._replace(
                message=f"{never.message}; is {names} meant?",
                evidence=tuple(view.evidence(e.path, e.line, f"this is {e.name}") for e in nearest),
                edits=self.respell(mention, claim, view, nearest[0]) if is_sure else (),
            )
        return lead._replace(otherwise=never)

    def _may_be_a_record(self, mention: M, claim: Claim, view: View) -> bool:
        return claim.in_page and not (self.is_link(mention) or is_kept_true(view, claim.path))

    def _bind(self, mention: M, claim: Claim, view: View) -> tuple[M, Found] | None:
        is_link = self.is_link(mention)
        is_link |= self.is_reference(mention) and stance(claim, mention.name) == "foreign"
        if self.is_prose(mention) and not (is_link or is_meant(claim, mention.name)):
            return None
        answer = resolve(mention, claim, view)
        if not isinstance(answer, Found):
            return None
        return self.pinned(mention, answer.thing, claim), answer

    def judge(self, binding: tuple[M, Found], claim: Claim, view: View) -> Verdict:
        mention, found = binding
        answer = resolve(mention, claim, view, found)
        if not isinstance(answer, Missing):
            return _verdict(answer)
        thing = found.thing
        if thing.kind in ("file", "folder"):
            evidence = found.view.past_place(thing.path, f"{thing.name} was here")
        else:
            said = f"{thing.name} was defined here"
            evidence = found.view.evidence(thing.path, thing.line, said, past=True)
        # Another module may well have the name.
        gone = _GONE.get(thing.kind, "the {kind} `{name}` no longer exists")
        if answer.scope and thing.kind == "symbol":
            gone = "`{scope.name}` no longer has `{name}`"
        is_record = self._may_be_a_record(mention, claim, view)
        return stale(
            gone.format(scope=answer.scope, **thing._asdict()),
            evidence,
            doubts=dict.fromkeys(found.doubts | answer.doubts | doubting(hedged=is_record), True),
            ended=thing,
            explain=partial(self._explain, mention, found, claim, view),
        )

    def _explain(
        self, mention: M, found: Found, claim: Claim, view: View, verdict: Verdict, change: Change
    ) -> Verdict:
        verb, old, new = change
        verdict, doubts = verdict._replace(refuted=self.is_link(mention)), verdict.doubts
        if old.kind == "parameter" and "partial" in doubts and verb != "renamed":
            return cannot_tell("the function may still take it among its other keywords")
        if verb == "removed":
            if not verdict.refuted and _was_reaffirmed(mention.name, claim, found.view, view):
                return verdict._replace(doubts=doubts | {"rival"})
            return with_deletion(verdict, mention.name, claim)
        if not new or verb == "changed":
            return verdict
        if old.kind == "tool" and new.name == old.name:
            return cannot_tell("the project still uses it, in another folder")
        is_carried = old.kind == "member" and (old.name, old.owner) == (new.name, new.owner)
        if is_carried and dirname(old.path) == dirname(new.path) and not path_mentions(claim):
            return cannot_tell("its type still has it, in another file")
        if old.kind == "name" and new.name in tokens(claim.text) and "namesake" in doubts:
            return cannot_tell("the sentence has the new name too, and so tells the two apart")
        is_beside = old.kind in ("symbol", "member") and not claim.in_page
        is_beside = is_beside and verb != "moved" and stands_in(found.view, claim.path, old.name)
        if verb == "replaced" and is_beside and "nearby" in doubts:
            doubts = doubts - {"nearby"} | {"indirect"}
        # The author has said which thing it is, and that nothing else supplies it.
        if verb == "renamed":
            # A name that the file's own code had is today's, whatever words stand around it.
            if is_beside or self.is_reference(mention):
                verdict = verdict._replace(refuted=True)
            # A plan's or a record's own variables are often called as the code's are.
            is_own = old.kind == "name" and claim.in_page and "hedged" in doubts
            doubts -= {"partial", *["namesake"] * (found.is_unique and not is_own)}
            doubts -= {"nearby"} if is_beside else set()
        doubts -= {"partial"} if verb == "moved" and verdict.refuted else set()
        is_retitled = old.kind == "file" and basename(old.name) != basename(new.name)
        is_replaced = verb == "replaced" and old.kind != "name"
        if verb == "renamed" or is_replaced or (is_retitled and not claim.in_page):
            doubts -= {"rival"} if "namesake" in doubts else set()
        # Prose is loose with a name's case and underscores, unless it sets the name as code.
        is_respelled = new.name != old.name and folded(new.name) == folded(old.name)
        if is_respelled and old.kind in ("symbol", "member", "name"):
            is_exact = old.name[0] == "_" and old.name.lower() != new.name.lower()
            is_exact |= is_set_as_code(claim, claim.text.find(old.name))
            is_exact |= self.is_reference(mention)
            is_exact &= not re.search(_CONVERTS, view.text(new.path) or "")
            doubts |= set() if is_exact or "namesake" in doubts else {"rival"}
        # Many parsers take a flag in either spelling.
        doubts |= {"rival"} if is_respelled and old.kind == "flag" else set()
        home = new.owner if new.owner != old.owner else new.path
        now = new.name if new.name != old.name else home
        message = f"`{old.name}` was {change.outcome} `{now}`"
        if old.kind == "name":
            message = f"`{now}` has taken the place of `{old.name}` in the code"
        # What only took a name's place is what the sentence means about half of the time.
        is_unlike = old.kind in ("symbol", "member") and stems(old.name) != stems(new.name)
        is_other = verb == "replaced" and (is_unlike or old.kind == "name")
        is_loose = verb == "replaced" or (old.kind == "name" and bool(doubts))
        if is_loose and old.kind in ("name", "key", "flag", "variable"):
            is_other |= not are_akin(old.name, new.name)
        # A token has no line of its own, and took the old one's place.
        placed = new._replace(line=found.thing.line) if new.kind == "name" else new
        is_file = new.kind in ("file", "folder")
        return verdict._replace(
            message=message,
            evidence=verdict.evidence if is_file else (*verdict.evidence, *_place(view, placed)),
            doubts=doubts,
            is_guess=not is_as_it_was(found, new, claim, view),
            edits=() if is_other else self.respell(mention, claim, view, new),
        )


_GONE: dict[Kind, str] = {
    **dict.fromkeys(("symbol", "file", "folder"), "`{name}` no longer exists"),
    **dict.fromkeys(("flag", "variable", "key"), "the code no longer reads `{name}`"),
    "name": "the code that this speaks of no longer has `{name}`",
    "parameter": "`{owner}` no longer takes `{name}`",
    "member": "`{owner}` no longer has `{name}`",
    "heading": "`{path}` no longer has the heading `#{name}`",
    "dependency": "the project no longer depends on `{name}`",
    "tool": "the project no longer uses {name}",
}


def _is_mistaken_for(name: str, thing: Thing) -> bool:
    """With another word it is as often another thing, and so is a name that has a word more."""
    from difflib import get_close_matches

    said, meant = (set(words(basename(each.rstrip("/")))) for each in (name, thing.name))
    went, came = ("".join(sorted(each)) for each in (said - meant, meant - said))
    if thing.kind == "file" and len({splitext(basename(e))[0] for e in (name, thing.name)}) == 1:
        return True  # Only its ending differs.
    if went and came and thing.kind != "heading":
        return bool(get_close_matches(went, [came], 1, 0.7))
    return thing.kind in ("file", "heading") or len(went + came) <= _MOST_LETTERS_OFF


def _was_reaffirmed(name: str, claim: Claim, then: View, now: View) -> bool:
    """A page that goes on to write the name anew may know where it lives now."""
    texts = (each.text(claim.path) or "" for each in (then, now) if claim.in_page)
    lines = [set(map(folded, lines_with(text, name))) for text in texts]
    return bool(lines and lines[0] and lines[1] - lines[0])


def _verdict(answer: Found | External | Open) -> Verdict:
    if isinstance(answer, Found):
        return HOLDS._replace(message=f"it leads to {answer.thing.path}:{answer.thing.line}")
    return cannot_tell(answer.reason)


def _place(view: View, thing: Thing) -> Iterator[Evidence]:
    """Later edits may have moved the thing's line. A command is declared at the start of one."""
    text = view.text(thing.path) or ""
    name = thing.name if thing.name in text else longest_token(thing.name)
    having = (
        (text[at - 1 : at] != "\n" or thing.kind != "command", text.count("\n", 0, at) + 1)
        for at in offsets_of(text, name)
    )
    if line := min(having, key=lambda e: (e[0], abs(e[1] - thing.line)), default=(0, 0))[1]:
        yield view.evidence(thing.path, line, f"it is now {thing.name}")
