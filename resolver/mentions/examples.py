"""Resolves what an example takes from the project's own code, step by step from its import."""

import re
from itertools import pairwise

from ...core.change import Thing
from ...core.text import lines_with
from ...extractor.claim import Claim
from ...extractor.file_roles import is_product
from ...extractor.syntax.signature import Signature
from ...extractor.uses.examples import CALL, CodeUse
from ...extractor.uses.surroundings import is_placeholder, shows_an_old_way
from ..names.lookup import Meaning, Module, bases_of, find_module, lookup, member
from ..names.packages import gap_in
from ..names.scopes import Holder, thing_of, why_open
from ..names.symbols import Symbol, definitions_named, is_used, kin_of
from ..project.own_version import project_names
from ..resolve import Answer, External, Found, Missing, Open, resolve
from ..view import View, per_view

_MAX_BASES = 4


@resolve.register
def _(use: CodeUse, claim: Claim, view: View, was: Found | None = None) -> Answer:
    reached = _walk(view, use._replace(places=()), claim.path)
    if not isinstance(reached, Thing | Missing):
        return reached
    if claim.sentence.block == "history" or shows_an_old_way(claim):
        return External("the example shows an old or a wrong way")
    if isinstance(reached, Thing):
        return Found(reached, view)
    # Other languages lend a type methods from traits and prototypes, so no scope is surely closed.
    return reached if kin_of(use.importer) == "python" else Missing()


@per_view
def _walk(view: View, use: CodeUse, page: str) -> Thing | Missing | Open | External:
    """Only the last step can be missing, since each one before it is a mention of its own."""
    steps = list(use.steps)
    if (CALL, CALL) in pairwise((*steps, CALL if use.keyword else "")):
        return Open("a call of what a call gave cannot be followed")
    holder: Meaning = _module(view, use)
    if not holder and kin_of(use.importer) == "python":
        gap = None if steps else gap_in(view, use.module)
        return Missing(thing_of(gap.package)) if gap else External("it is no module of ours")
    if not holder:
        if not steps or not _is_own_package(view, use, page):
            return External("it is no module of ours")
        # Where a build or a re-export decides what a package offers, its one namesake stands in.
        if not (holder := _only_definition(view, name := steps.pop(0), use.importer)):
            is_gone = not steps and not is_used(view, name) and not is_placeholder(name)
            return Missing() if is_gone else Open(f"we cannot tell which `{name}` it exports")
    for at, name in enumerate(steps, 1):
        assert isinstance(holder, Symbol | Module)
        is_scope = isinstance(holder, Module) or holder.definition.kind in ("class", "type")
        inner = _made_by(view, holder) if name == CALL else is_scope and member(view, holder, name)
        if not isinstance(inner, Symbol | Module):
            is_last = is_scope and name != CALL and at == len(steps) and not use.keyword
            reason = why_open(view, holder, name) if is_last else f"`{name}` cannot be followed"
            is_folder = isinstance(holder, Module) and any(view.files_under(name))
            return (
                Open(reason or "a folder has that name")
                if reason or is_folder
                else Missing(thing_of(holder))
            )
        holder = inner
    assert isinstance(holder, Symbol | Module)
    return _parameter(view, holder, use.keyword) if use.keyword else thing_of(holder)


def _module(view: View, use: CodeUse) -> Module | None:
    """An example's `app` or `./config` is the reader's, unless it is a package of ours."""
    if use.module.startswith((".", "@/", "~/", "crate", "super", "self")):
        return None
    module = find_module(view, use.module, use.importer)
    if module and kin_of(use.importer) == "python":
        top = find_module(view, use.module.partition(".")[0], use.importer)
        module = module if top and "__init__" in top.files[0] else None
    elif module:
        # A Go package's folder may be named like any library's.
        declared = re.search(r"(?m)^module (\S+)", view.text("go.mod") or "")
        module = module if declared and use.module.startswith(declared[1]) else None
    return module if module and any(map(is_product, module.files)) else None


def _is_own_package(view: View, use: CodeUse, page: str) -> bool:
    parts = use.module.replace("::", "/").replace("_", "-").split("/")
    return parts[parts[0].startswith("@") and len(parts) > 1] in project_names(view, page)


def _only_definition(view: View, name: str, importer: str) -> Symbol | None:
    found = [
        each
        for each in definitions_named(view, name)
        if is_product(each.path) and kin_of(each.path) == kin_of(importer)
        if not each.definition.parent and not each.definition.local
    ]
    return found[0] if len({each.path for each in found}) == 1 else None


def _made_by(view: View, callee: Holder) -> Meaning:
    """A class makes one of itself, and a function what it says that it returns."""
    if isinstance(callee, Module) or callee.definition.kind == "class":
        return callee if isinstance(callee, Symbol) else None
    definition = callee.definition
    returned = re.fullmatch(r"""\W*(\w+)["']?(?:, error\))?""", definition.returns)
    if definition.kind != "function" or not returned:
        return None
    made = lookup(view, callee.path, definition.parent if returned[1] == "Self" else returned[1])
    return made if isinstance(made, Symbol) and made.definition.kind == "class" else None


def _parameter(
    view: View, callee: Holder, keyword: str, depth: int = _MAX_BASES
) -> Thing | Missing | Open:
    document = None if isinstance(callee, Module) else view.document(callee.path)
    if isinstance(callee, Module) or not document or not depth:
        return Open("what is called cannot be followed")
    definition = callee.definition
    if definition.kind == "function":
        signature = Signature(document, definition)
        if signature.parameter(keyword):
            return Thing("parameter", keyword, callee.path, definition.line, definition.qualified)
        is_open = signature.is_open or set(signature.wrappers) - {"classmethod", "staticmethod"}
        return (
            Open(f"`{definition.name}` may take any keyword") if is_open else Missing(callee.thing)
        )
    if definition.kind != "class" or any(lines_with(document.code_in(definition.span), "__new__")):
        return Open("what is called cannot be followed")
    for each in document.named("__init__"):
        if each.parent == definition.qualified:
            return _parameter(view, Symbol(callee.path, each), keyword)
    # A class with no constructor may have one made from its fields.
    if isinstance(field := member(view, callee, keyword), Symbol):
        return field.thing
    bases = bases_of(view, callee)
    if len(bases) == 1 and isinstance(bases[0], Symbol):
        return _parameter(view, bases[0], keyword, depth - 1)
    return Open(f"`{definition.name}` may inherit it") if bases else Missing(callee.thing)
