"""Why an entry may be right, though its declaration has no parameter of that name."""

from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_of
from ....extractor.claims.entry import DocEntry
from ....extractor.prose.lexicon import words_of
from ....extractor.syntax.expression import has_name, name_parts, tokenize
from ....extractor.syntax.outline import Span
from ....extractor.syntax.signature import Signature
from ...rule import Doubts

_TRANSPARENT = ("staticmethod", "classmethod", "abstractmethod", "override", "final", "cache")


def doubts_about(entry: DocEntry, signature: Signature, claim: Claim) -> Doubts | None:
    """None if it is no parameter's entry at all, or may well be one of another function."""
    name = entry.root
    if not _is_name(name, entry, signature) or _belongs_elsewhere(name, signature, claim):
        return None
    if signature.is_open:
        return {"rival": True} if _is_misspelt(entry, signature, claim) else None
    is_wrapped = any(not each.endswith(_TRANSPARENT) for each in signature.wrappers)
    is_used = has_name(claim.document.code_in(claim.scope, strings=False), name)
    # It may be a key of what the function is given.
    code = claim.document.code_in(claim.scope)
    is_used |= f'"{name}"' in code or f"'{name}'" in code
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
    if [each.name for each in signature.parameters] == ["props"]:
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
    """Whether the body reads `options.name`, `options["name"]` or `options.get("name")`."""
    holders = {each.name for each in signature.parameters} - {"self", "cls"}
    code = signature.document.code_in(signature.definition.span)
    texts = [token.text for token in tokenize(code)] if name in code else []
    for at, text in enumerate(texts):
        holder, *members = name_parts(text)
        following = "".join(texts[at + 1 : at + 2])
        key = "".join(members[:1])
        if members in ([], ["get"], ["pop"]) and following in ("[", "("):
            key = "".join(texts[at + 2 : at + 3]).strip("\"':")
        if holder in holders and key == name:
            return True
    return False


def _is_misspelt(entry: DocEntry, signature: Signature, claim: Claim) -> bool:
    """Among open-ended arguments, only a near miss of a name that has no entry is a mistake."""
    from difflib import get_close_matches

    if has_name(claim.document.code_in(claim.scope), entry.name):
        return False
    alike = [each.name for each in signature.parameters if each.stars == entry.stars]
    missing = undocumented(signature, claim).intersection(alike)
    return len(entry.name) > 3 and bool(get_close_matches(entry.name, missing, cutoff=0.85))


def undocumented(signature: Signature, claim: Claim) -> set[str]:
    documented = {each.root for each in entries_of(claim) if each.kind == "parameter"}
    return {each.name for each in signature.parameters} - documented
