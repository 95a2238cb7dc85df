"""A doc comment opens with a name, as its language asks, but not with its declaration's."""

from collections.abc import Iterator
from functools import partial

from ....core.change import Change, Thing
from ....core.finding import TextEdit
from ....core.text import offsets_of, tokens, words
from ....extractor.claim import Claim, repeated_summaries
from ....extractor.prose.reading import Reading
from ....extractor.prose.tokens import is_distinctive
from ....resolver.names.symbols import Symbol, is_defined, is_used
from ....resolver.view import View
from ...fixes.edits import edits_at, suits
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Subject, Verdict, stale

_DATA = ("variable", "field")


def read(claim: Claim) -> Iterator[Subject]:
    if claim.document.language.doc_opens_with_name and claim.line == claim.comment.line:
        name, _, rest = claim.text.partition(" ")
        is_first = claim.comment.lines[0].strip().startswith(claim.text[:8])
        # A type's may have an article, after which a plain word is only English.
        if name in ("A", "An", "The") and claim.owner and claim.owner.kind in ("class", "type"):
            name, _, rest = rest.partition(" ")
            is_first &= name.istitle() or is_distinctive(name)
        if is_first and name.isidentifier() and claim.comment.style != "trailing" and claim.owner:
            verb = Reading(" ".join(rest.split()[:2])).words.following(-1)
            is_verb = verb.is_a("modal") or (verb.text.isalpha() and verb.text.endswith("s"))
            is_title = rest.startswith("- ") and is_distinctive(name)
            if is_title or (
                len(name) > 1 and is_verb and verb.text.islower() and rest[0].isalpha()
            ):
                yield Subject(name)


def check(opener: Subject, claim: Claim, view: View) -> Verdict | Lead:
    assert claim.owner
    if opener.subject == claim.owner.name:
        return HOLDS
    # If the name is still declared, something may have come between it and its comment.
    name = opener.subject
    lead = Lead("written") if claim.document.named(name) else Lead("header", name)
    return lead._replace(otherwise=_never_held(opener, claim, view))


def bind(opener: Subject, claim: Claim, view: View) -> Thing | None:
    is_so = claim.owner and claim.owner.name == opener.subject
    return Symbol(claim.path, claim.owner).thing if claim.owner and is_so else None


def judge(old: Thing, claim: Claim, view: View) -> Verdict:
    owner, name = claim.owner, old.name
    if not owner or owner.name == name:
        return HOLDS if owner else CANNOT_TELL
    if name.lower() == owner.name.lower() and not is_distinctive(name):
        return CANNOT_TELL  # "Close closes" reads as a sentence above `close`.
    # If the old name is still declared, something came between it and its comment.
    if owner.kind != "function" and any(
        e.parent == owner.parent for e in claim.document.named(name)
    ):
        return CANNOT_TELL
    return _misplaced(name, claim, view)._replace(
        refuted=True, ended=old, explain=partial(_explain, claim)
    )


def _explain(claim: Claim, verdict: Verdict, change: Change) -> Verdict:
    """A comment that outlives its declaration comes to stand on a neighbour, and needs more."""
    if not change.new or not claim.owner or change.new.name != claim.owner.name:
        return verdict
    return _reopened(change.old.name, claim, verdict)


def _reopened(name: str, claim: Claim, verdict: Verdict) -> Verdict:
    assert claim.owner
    edits = edits_at(claim, [next(offsets_of(claim.text, name))], name, claim.owner.name)
    return verdict._replace(edits=edits, is_guess=False, help=f"write {claim.owner.name}")


def _misplaced(name: str, claim: Claim, view: View) -> Verdict:
    assert claim.owner
    verdict = stale(
        f"this comment opens with `{name}`, but it stands on `{claim.owner.name}`",
        view.evidence(claim.path, claim.owner.line, f"this declares {claim.owner.name}"),
    )
    if edits := _moved_back(name, claim):
        return verdict._replace(edits=edits, is_guess=True, help=f"move it to {name}")
    is_alike = not set(words(name)).isdisjoint(words(claim.owner.name))
    # A later line that opens rightly is where the declaration's own comment starts.
    is_stray = claim.comment.has_line_opening_with(claim.owner.name)
    # A copy's words still hold of a variant, whose name only has more to it.
    is_copy = claim.text in repeated_summaries(claim.document)
    is_copy &= not set(words(name)) < set(words(claim.owner.name))
    if not is_alike or is_stray or is_copy:
        return verdict
    # While the name is declared, this comment has strayed from it, or is an edited copy of its own.
    rest = claim.text.partition(name)[2]
    is_adapted = _has_own_comment(name, claim) and suits(rest, name, claim.owner.name)
    if claim.document.named(name) and not is_adapted:
        return verdict
    return _reopened(name, claim, verdict)._replace(is_guess=True)


def _moved_back(name: str, claim: Claim) -> tuple[TextEdit, ...]:
    """To its own declaration if that has no comment, less the lines that open with the other's."""
    document, comment, owner = claim.document, claim.comment, claim.owner
    homes = [each.first for each in document.named(name) if not each.local]
    if not owner or len(homes) != 1 or (home := homes[0]) - 1 in document.comment_ending:
        return ()
    openers = [line.strip().partition(" ")[0] for line in comment.lines]
    end = comment.line + (*openers, owner.name).index(owner.name)
    lines = document.lines[comment.line - 1 : end - 1]
    if document.lines[home - 1][:1].isspace() or not all(e.startswith("//") for e in lines):
        return ()
    text = "".join(f"{line}\n" for line in lines).removesuffix("//\n")
    return TextEdit(comment.line, 1, end, 1, ""), TextEdit(home, 1, home, 1, text)


def _never_held(opener: Subject, claim: Claim, view: View) -> Verdict:
    owner, name = claim.owner, opener.subject
    if not owner or owner.local or name == owner.name or not is_distinctive(name):
        return CANNOT_TELL
    ours, theirs = words(owner.name), words(name)
    if not ours or not theirs:
        return CANNOT_TELL  # As on `var _ Reader = (*File)(nil)`.
    # The same words in another style: a sentence's capital, an exported name, or plain prose.
    is_misspelt = name.lower() == owner.name.lower() and name[1:] != owner.name[1:]
    if words(claim.text)[: len(ours)] == ours and len(theirs) <= len(ours) and not is_misspelt:
        return CANNOT_TELL
    # The constants of a group may go without their prefix, and a key is spelled as data is.
    if (owner.kind == "variable" and ours[1:] == theirs) or ("_" in name and "_" not in owner.name):
        return CANNOT_TELL
    # A sentence may open with what the code tests, wraps or implements.
    below = tokens(claim.document.code_in(owner.span)) - {owner.name}
    is_used_below = name in below or name[0].lower() + name[1:] in below
    if is_used_below or owner.name in claim.comment.text.split() or ours[0] != theirs[0] == "test":
        return CANNOT_TELL
    if ours[0] in ("test", "benchmark", "example", "fuzz") and theirs[0] != ours[0]:
        return CANNOT_TELL
    # "mu must be held" speaks of a variable, and was never a function's comment.
    if owner.kind == "function" and any(e.kind in _DATA for e in claim.document.named(name)):
        return CANNOT_TELL
    kin = [each for each in claim.document.definitions if each.name.startswith(name)]
    may_head_a_group = owner.kind in _DATA and (is_used(view, name) or len(kin) > 1)
    if may_head_a_group and ours != theirs and not _has_own_comment(name, claim):
        return CANNOT_TELL
    if not set(ours) & set(theirs) and not (is_defined(view, name) and owner.kind == "function"):
        return CANNOT_TELL
    return _misplaced(name, claim, view)


def _has_own_comment(name: str, claim: Claim) -> bool:
    """Then this one is a copy, and no heading for a group that the name is in."""
    openers = (each.lines[0].split()[:1] for each in claim.document.comments if each.lines)
    return sum(opener == [name] for opener in openers) > 1


RULES = (
    Rule(names=("wrong-opener",), kind="reference", read=read, check=check, bind=bind, judge=judge),
)
