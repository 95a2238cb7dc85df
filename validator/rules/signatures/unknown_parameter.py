"""A doc comment lists a parameter that its declaration cannot take."""

from functools import partial

from ....core.change import Change, Thing
from ....core.finding import TextEdit
from ....core.text import offsets_of
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_of, entries_opened, first_line
from ....extractor.claims.entry import DocEntry
from ....extractor.prose.lexicon import words_of
from ....extractor.syntax.expression import has_name, name_parts, tokenize
from ....extractor.syntax.outline import Span
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import CANNOT_TELL, HOLDS, Doubts, Rule, Verdict, stale

_TRANSPARENT = ("staticmethod", "classmethod", "abstractmethod", "override", "final", "cache")


def read(claim: Claim) -> list[DocEntry]:
    return entries_opened(claim, "parameter")


def check(entry: DocEntry, claim: Claim, view: View) -> Verdict:
    if not (signature := signature_of(claim)):
        return CANNOT_TELL
    name = _root(entry)
    if signature.parameter(name):
        return _judge_repeat(entry, signature, claim, view)
    if pattern := _pattern_lacking(entry, signature, claim):
        return stale(
            f"`{claim.symbol}` does not read `{entry.name}`",
            view.evidence(claim.path, signature.definition.line, f"it takes {pattern}"),
            doubts={"rival": True},
            refuted=True,
            lines=first_line(entry, claim),
        )
    if (doubts := _doubts(entry, signature, claim)) is None:
        return CANNOT_TELL
    names = ", ".join(each.stars + each.name for each in signature.parameters if each.name)
    return stale(
        f"`{claim.symbol}` has no parameter `{name}`",
        view.evidence(claim.path, signature.definition.line, f"it takes {names or 'nothing'}"),
        doubts=doubts,
        refuted=True,
        lines=first_line(entry, claim),
    )


def bind(entry: DocEntry, claim: Claim, view: View) -> Thing | None:
    signature = signature_of(claim)
    if not signature or not (parameter := signature.parameter(_root(entry))):
        return None
    function = signature.definition
    return Thing("parameter", parameter.name, claim.path, function.line, function.qualified)


def judge(old: Thing, claim: Claim, view: View) -> Verdict:
    """That the parameter was there and went settles any doubt."""
    entries = (each for each in read(claim) if _root(each).strip("_") == old.name.strip("_"))
    if not (entry := next(entries, None)) or not (signature := signature_of(claim)):
        return CANNOT_TELL
    verdict = check(entry, claim, view)
    if verdict.outcome != "contradicted" or signature.parameter(old.name):
        return verdict
    return verdict._replace(doubts=frozenset(), ended=old, explain=partial(_explain, entry, claim))


def _explain(entry: DocEntry, claim: Claim, verdict: Verdict, change: Change) -> Verdict:
    name, signature = _root(entry), signature_of(claim)
    assert signature
    if not change.new:
        return verdict._replace(edits=_deletion(entry, signature, claim), help="delete the entry")
    if change.new.name not in _undocumented(signature, claim):
        return verdict
    # The name comes after the tag and any type, and before the words that describe it.
    described = claim.text.rfind(entry.text[:20]) if entry.text else -1
    opening = claim.text[:described] if described > 0 else claim.text
    places = list(offsets_of(opening, name))
    is_after_type = claim.text[0] in "@:\\"
    new = change.new.name
    return verdict._replace(
        message=f"the parameter `{name}` was {change.outcome} `{new}`",
        help=f"write {new}",
        edits=edits_at(claim, places[-1:] if is_after_type else places[:1], name, new),
    )


def _deletion(entry: DocEntry, signature: Signature, claim: Claim) -> tuple[TextEdit, ...]:
    """The entry's lines, if they hold nothing else, and it cannot be that of a new parameter."""
    comment, listed = claim.comment, [e for e in entries_of(claim) if e.kind == "parameter"]
    last = max(n for n in range(entry.first, entry.last + 1) if comment.lines[n].strip())
    is_inside = comment.style == "line" or (entry.first > 0 and last < len(comment.lines) - 1)
    is_shared = sum(each.first == entry.first for each in listed) > 1
    # A section's title would be left with nothing under it, and a type may have a tag of its own.
    is_last = claim.text[0] not in "@:\\<" and not any(
        signature.parameter(_root(e)) for e in listed
    )
    has_more = sum(1 for _ in offsets_of(comment.text, _root(entry))) > sum(
        1 for _ in offsets_of("\n".join(comment.lines[entry.first : last + 1]), _root(entry))
    )
    is_wanted = _undocumented(signature, claim) - {"", "self", "cls"}
    if not is_inside or is_shared or is_last or has_more or is_wanted:
        return ()
    return (TextEdit(comment.line + entry.first, 1, comment.line + last + 1, 1, ""),)


def _judge_repeat(entry: DocEntry, signature: Signature, claim: Claim, view: View) -> Verdict:
    """An entry that was copied from the one above, in the place of a parameter that has none."""
    listed = [each for each in entries_of(claim) if each.kind == "parameter"]
    declared = [each.name for each in signature.parameters if each.name not in ("self", "cls")]
    at = listed.index(entry)
    is_repeated = sum(each.name == entry.name for each in listed) > 1
    if not is_repeated or len(listed) != len(declared):
        return HOLDS
    if not declared[at] or declared[at] not in _undocumented(signature, claim):
        return HOLDS
    return stale(
        f"`{entry.name}` is documented twice; is `{declared[at]}` meant?",
        view.evidence(claim.path, signature.definition.line, "declared here"),
        doubts={"rival": True},
        refuted=True,
        lines=first_line(entry, claim),
    )


def _pattern_lacking(entry: DocEntry, signature: Signature, claim: Claim) -> str:
    """The one pattern that takes an options object apart, if it leaves out this documented key."""
    patterns = [each.text for each in signature.parameters if each.text.startswith("{")]
    key = "".join(entry.name.split(".")[1:2])
    if len(patterns) != 1 or not key.isidentifier() or "..." in patterns[0]:
        return ""
    keys = (each for each in entries_of(claim) if each.kind == "parameter" and "." in each.name)
    roots = {root for each in keys if not signature.parameter(root := _root(each))}
    is_read = has_name(patterns[0], key) or signature.uses(key) or signature.uses("arguments")
    return "" if is_read or len(roots) > 1 or signature.is_stub else " ".join(patterns[0].split())


def _doubts(entry: DocEntry, signature: Signature, claim: Claim) -> Doubts | None:
    name = _root(entry)
    if not _is_name(name, entry, signature) or _belongs_elsewhere(name, signature, claim):
        return None
    if signature.is_open:
        return {"rival": True} if _is_misspelt(entry, signature, claim) else None
    is_wrapped = any(not each.endswith(_TRANSPARENT) for each in signature.wrappers)
    is_used = has_name(claim.document.code_in(claim.scope, strings=False), name)
    # In "path of the mount" the author left the name out, and the first word stands in its place.
    is_unnamed = name.isalpha() and entry.text.startswith(("of ", "to ", "for ", "in ", "that "))
    return {"partial": is_wrapped, "rival": is_used or is_unnamed or name != entry.name}


def _is_name(name: str, entry: DocEntry, signature: Signature) -> bool:
    # A tag that leaves the name out, or a remark among the entries, starts with a plain word.
    if name.lower() in words_of("remark", "literal") or not name.replace("$", "_").isidentifier():
        return False
    if any(each.name.lower() == name.lower() for each in signature.parameters):
        return not name.isupper() or len(name) == 1
    is_type = not entry.type and signature.parameter(entry.text.partition(" ")[0].lstrip("$"))
    return not is_type and not (name.istitle() and name.isalpha() and len(name) > 1)


def _belongs_elsewhere(name: str, signature: Signature, claim: Claim) -> bool:
    """It may be a type's, a decorator's, an overload's, a returned function's, or a part of one."""
    document, definition = signature.document, signature.definition
    if has_name(signature.header, name) or not signature.is_binding:
        return True
    if not signature.parameters and "@abstract" in claim.comment.text:
        return True
    if any(each.endswith(("property", "fixture", "setter")) for each in signature.wrappers):
        return True
    others = list(signature.inner)
    if document.language.has_one_doc_for_overloads:
        others += [e for e in document.named(definition.name) if e.parent == definition.parent]
    if (owner := claim.owner) and owner.kind == "class":
        others += [e for e in document.named("__call__") if e.parent == owner.qualified]
        if has_name(document.code_in(Span(owner.first, owner.line)), name):
            return True
    if any(Signature(document, each).parameter(name) for each in others):
        return True
    bracketed = claim.comment.text.replace("`(", " (").split(" (")[1:]
    tuples = (each.partition(")")[0].split(", ") for each in bracketed)
    if any(name in each and len(each) > 1 and all(map(str.isidentifier, each)) for each in tuples):
        return True
    inner = (*signature.inside("bound"), *signature.inside("parameter"))
    return any(has_name(each.text, name) for each in inner) or _is_key(name, signature)


def _is_key(name: str, signature: Signature) -> bool:
    """As in `options.name`, `options["name"]` or `options.get("name")`."""
    holders = {each.name for each in signature.parameters} - {"self", "cls"}
    code = signature.document.code_in(signature.definition.span)
    texts = [token.text for token in tokenize(code)] if name in code else []
    for at, text in enumerate(texts):
        holder, *members = name_parts(text)
        is_looked_up = members in ([], ["get"], ["pop"]) and texts[at + 1 : at + 2] in (
            ["["],
            ["("],
        )
        key = (
            "".join(texts[at + 2 : at + 3]).strip("\"':") if is_looked_up else "".join(members[:1])
        )
        if holder in holders and key == name:
            return True
    return False


def _is_misspelt(entry: DocEntry, signature: Signature, claim: Claim) -> bool:
    """Among open-ended arguments, only a near miss of a name that has no entry tells."""
    from difflib import get_close_matches

    if has_name(claim.document.code_in(claim.scope), entry.name):
        return False
    alike = [each.name for each in signature.parameters if each.stars == entry.stars]
    missing = _undocumented(signature, claim).intersection(alike)
    return len(entry.name) > 3 and bool(get_close_matches(entry.name, missing, cutoff=0.85))


def _undocumented(signature: Signature, claim: Claim) -> set[str]:
    documented = {_root(each) for each in entries_of(claim) if each.kind == "parameter"}
    return {each.name for each in signature.parameters} - documented


def _root(entry: DocEntry) -> str:
    return entry.name.partition(".")[0].partition("[")[0].strip()


RULES = (
    Rule(
        names=("unknown-parameter",),
        kind="signature",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
    ),
)
