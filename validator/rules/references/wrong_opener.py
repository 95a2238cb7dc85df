"""A doc comment opens with a name, as its language asks, but not with its declaration's."""

from functools import partial

from ....core.change import Change, Thing
from ....core.finding import TextEdit
from ....core.text import offsets_of, tokens, words
from ....extractor.claim import Claim, repeated_summaries
from ....extractor.prose.reading import Reading
from ....extractor.prose.tokens import is_distinctive
from ....extractor.syntax.outline import Definition
from ....resolver.names.symbols import Symbol, is_defined, is_used
from ....resolver.view import View
from ...fixes.edits import edits_at, suits
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Subject, Verdict, stale

_DATA = ("variable", "field")


def read(claim: Claim) -> list[Subject]:
    comment = claim.comment
    may_open = claim.document.language.doc_opens_with_name and claim.line == comment.line
    if not may_open or comment.style == "trailing" or not claim.owner:
        return []
    name, _, rest = claim.text.partition(" ")
    is_first = comment.lines[0].strip().startswith(claim.text[:8])
    # A type's may have an article, after which a plain word is only English.
    if name in ("A", "An", "The") and claim.owner.kind in ("class", "type"):
        name, _, rest = rest.partition(" ")
        is_first &= name.istitle() or is_distinctive(name)
    return [Subject(name)] if is_first and name.isidentifier() and _is_told_of(name, rest) else []


def _is_told_of(name: str, rest: str) -> bool:
    """Whether a verb follows it, or a dash as in a title."""
    verb = Reading(" ".join(rest.split()[:2])).words.following(-1)
    is_verb = verb.is_a("modal") or (verb.text.isalpha() and verb.text.endswith("s"))
    is_title = rest.startswith("- ") and is_distinctive(name)
    return is_title or (len(name) > 1 and is_verb and verb.text.islower() and rest[0].isalpha())


def check(opener: Subject, claim: Claim, view: View) -> Verdict | Lead:
    name, owner = opener.subject, claim.owner
    if not owner or name == owner.name:
        return HOLDS
    # If the name is still declared, something may have come between it and its comment.
    lead = Lead("written") if claim.document.named(name) else Lead("header", name)
    is_unsure = _may_be_right(name, owner, claim, view)
    return lead if is_unsure else lead._replace(otherwise=_misplaced(name, owner, claim, view))


def bind(opener: Subject, claim: Claim, view: View) -> Thing | None:
    owner = claim.owner
    return Symbol(claim.path, owner).thing if owner and owner.name == opener.subject else None


def judge(old: Thing, claim: Claim, view: View) -> Verdict:
    owner, name = claim.owner, old.name
    if not owner or owner.name == name:
        return HOLDS if owner else CANNOT_TELL
    if name.lower() == owner.name.lower() and not is_distinctive(name):
        return CANNOT_TELL  # "Close closes" reads as a sentence above `close`.
    # If the old name is still declared, something came between it and its comment.
    namesakes = claim.document.named(name)
    if owner.kind != "function" and any(each.parent == owner.parent for each in namesakes):
        return CANNOT_TELL
    verdict = _misplaced(name, owner, claim, view)
    return verdict._replace(refuted=True, ended=old, explain=partial(_explain, owner.name, claim))


def _explain(own_name: str, claim: Claim, verdict: Verdict, change: Change) -> Verdict:
    """A comment that outlives its declaration comes to stand on a neighbour, and needs more."""
    is_renamed = change.new and change.new.name == own_name
    return _reopened(change.old.name, own_name, claim, verdict) if is_renamed else verdict


def _reopened(old: str, new: str, claim: Claim, verdict: Verdict) -> Verdict:
    edits = edits_at(claim, [next(offsets_of(claim.text, old))], old, new)
    return verdict._replace(edits=edits, is_guess=False, help=f"write {new}")


def _misplaced(name: str, owner: Definition, claim: Claim, view: View) -> Verdict:
    verdict = stale(
        f"this comment opens with `{name}`, but it stands on `{owner.name}`",
        view.evidence(claim.path, owner.line, f"this declares {owner.name}"),
    )
    if edits := _moved_back(name, owner, claim):
        return verdict._replace(edits=edits, is_guess=True, help=f"move it to {name}")
    is_alike = not set(words(name)).isdisjoint(words(owner.name))
    # A later line that opens rightly is where the declaration's own comment starts.
    is_stray = claim.comment.has_line_opening_with(owner.name)
    # A copy's words still hold of a variant, whose name only has more to it.
    is_copy = claim.text in repeated_summaries(claim.document)
    is_copy &= not set(words(name)) < set(words(owner.name))
    if not is_alike or is_stray or is_copy:
        return verdict
    # While the name is declared, this comment has strayed from it, or is an edited copy of its own.
    rest = claim.text.partition(name)[2]
    is_adapted = _has_own_comment(name, claim) and suits(rest, name, owner.name)
    if claim.document.named(name) and not is_adapted:
        return verdict
    return _reopened(name, owner.name, claim, verdict)._replace(is_guess=True)


def _moved_back(name: str, owner: Definition, claim: Claim) -> tuple[TextEdit, ...]:
    """To its own declaration if that has no comment, less the lines that open with the other's."""
    document, comment = claim.document, claim.comment
    homes = [each.first for each in document.named(name) if not each.local]
    if len(homes) != 1 or (home := homes[0]) - 1 in document.comment_ending:
        return ()
    openers = [line.strip().partition(" ")[0] for line in comment.lines]
    end = comment.line + (*openers, owner.name).index(owner.name)
    lines = document.lines[comment.line - 1 : end - 1]
    if document.lines[home - 1][:1].isspace() or not all(e.startswith("//") for e in lines):
        return ()
    text = "".join(f"{line}\n" for line in lines).removesuffix("//\n")
    return TextEdit(comment.line, 1, end, 1, ""), TextEdit(home, 1, home, 1, text)


def _may_be_right(name: str, owner: Definition, claim: Claim, view: View) -> bool:
    """Whether it may open so on purpose, if the declaration never had that name."""
    ours, theirs = words(owner.name), words(name)
    # `var _ Reader = (*File)(nil)` has no words.
    if owner.local or not (is_distinctive(name) and ours and theirs):
        return True
    # The same words in another style: a sentence's capital, an exported name, or plain prose.
    is_misspelt = name.lower() == owner.name.lower() and name[1:] != owner.name[1:]
    if words(claim.text)[: len(ours)] == ours and len(theirs) <= len(ours) and not is_misspelt:
        return True
    # The constants of a group may go without their prefix, and a key is spelled as data is.
    if (owner.kind == "variable" and ours[1:] == theirs) or ("_" in name and "_" not in owner.name):
        return True
    # A sentence may open with what the code tests, wraps or implements.
    below = tokens(claim.document.code_in(owner.span)) - {owner.name}
    is_used_below = name in below or name[0].lower() + name[1:] in below
    if is_used_below or owner.name in claim.comment.text.split() or ours[0] != theirs[0] == "test":
        return True
    if ours[0] in ("test", "benchmark", "example", "fuzz") and theirs[0] != ours[0]:
        return True
    # "mu must be held" speaks of a variable, and was never a function's comment.
    if owner.kind == "function" and any(e.kind in _DATA for e in claim.document.named(name)):
        return True
    kin = [each for each in claim.document.definitions if each.name.startswith(name)]
    may_head_a_group = owner.kind in _DATA and (is_used(view, name) or len(kin) > 1)
    if may_head_a_group and ours != theirs and not _has_own_comment(name, claim):
        return True
    return not set(ours) & set(theirs) and not (is_defined(view, name) and owner.kind == "function")


def _has_own_comment(name: str, claim: Claim) -> bool:
    """Then this one is a copy, and no heading for a group that the name is in."""
    openers = (each.lines[0].split()[:1] for each in claim.document.comments if each.lines)
    return sum(opener == [name] for opener in openers) > 1


RULES = (
    Rule(names=("wrong-opener",), kind="reference", read=read, check=check, bind=bind, judge=judge),
)
