"""Resolves what an example takes from the project's own code, step by step from its import."""

import re
from fnmatch import fnmatchcase
from itertools import pairwise

from ...core.change import Thing
from ...core.text import tokens
from ...extractor.claim import Claim
from ...extractor.file_roles import is_product
from ...extractor.prose.tokens import is_distinctive
from ...extractor.syntax.expression import has_name
from ...extractor.syntax.signature import Signature
from ...extractor.uses.examples import CALL, CodeUse
from ...extractor.uses.surroundings import is_placeholder, shows_an_old_way
from ..changes.files import thing_at
from ..declared.index import things_in, things_named
from ..names.lookup import (
    Holder,
    Meaning,
    Module,
    bases_of,
    find_module,
    go_folder,
    go_package,
    lookup,
    member,
)
from ..names.scopes import supplied_otherwise, why_open
from ..names.symbols import Symbol, definitions_named, is_used, kin_of
from ..project.own_version import project_names
from ..project.places import is_about_this_repository
from ..resolve import Answer, External, Found, Missing, Open, doubting, resolve
from ..view import View, folders_above, per_view
from .modules import gap_in

_MAX_BASES = 4
_FRONTS = ("src/index.ts", "src/index.tsx", "src/index.js", "index.js", "src/lib.rs")
# A type, perhaps beside an error or inside a result or a promise.
_RETURNED = r"""\W*(?:(?:\w+::)?(?:Result|Promise)<)?(\w+)["']?(?:, [\w:]+)?[)>]?"""


@resolve.register
def _(use: CodeUse, claim: Claim, view: View, was: Found | None = None) -> Answer:
    reached = _walk(view, use._replace(places=()), claim.path)
    if not isinstance(reached, Thing | Missing):
        return reached
    if claim.sentence.block == "history" or shows_an_old_way(claim):
        return External("the example shows an old or a wrong way")
    is_bare = not use.module
    if isinstance(reached, Thing):
        return Found(reached, view, doubting(namesake=is_bare and not is_distinctive(use.steps[0])))
    is_listed = was and was.thing.kind in ("parameter", "entry point")
    if was and not is_listed and (supplied := supplied_otherwise(view, was.view, was.thing)):
        return supplied
    return reached if _is_closed(use, view) else Missing(doubts=reached.doubts)


def _is_closed(use: CodeUse, view: View) -> bool:
    """Whether we can tell that it never was there. A trait from outside lends any type methods."""
    kin = kin_of(use.importer)
    if use.is_guess or kin == "python":
        return not use.is_guess
    if kin == "rust" and use.steps[1:]:
        return False
    return not use.keyword and is_distinctive(use.name) and not is_used(view, use.name)


@per_view
def _walk(view: View, use: CodeUse, page: str) -> Thing | Missing | Open | External:
    """Only the last step can be missing, since each one before it is a mention of its own."""
    steps = list(use.steps)
    if (CALL, CALL) in pairwise((*steps, CALL if use.keyword else "")):
        return Open("a call of what a call gave cannot be followed")
    is_python = kin_of(use.importer) == "python"
    if use.is_guess and use.module.isidentifier() and not _is_own_package(view, use, page):
        return External("it is no module of ours")
    holder: Meaning = _module(view, use, page)
    if kin_of(use.importer) == "go" and not steps and (folder := go_folder(view, use.module)):
        return thing_at(view, folder) or Missing()
    if not (holder or steps or is_python) and "/" in use.module:
        return _entry_point(view, use.module)
    if not holder and is_python and use.module:
        gap = None if steps else gap_in(view, use.module)
        return Missing(gap.package.thing) if gap else External("it is no module of ours")
    if not holder:
        if not steps or (use.module and not _is_own_package(view, use, page)):
            return External("it is no module of ours")
        # Where a build or a re-export decides what a package offers, its one namesake stands in.
        name = steps.pop(0)
        is_named = bool(use.module) and not (steps or use.keyword)
        if not (holder := _only_definition(view, name, use.importer, any_will_do=is_named)):
            is_gone = is_named and not (is_used(view, name) or is_placeholder(name))
            if not is_gone:
                return Open(f"we cannot tell which `{name}` it exports")
            front = _front_of(view, use.module)
            return Missing(front.thing if front and not why_open(view, front, name) else None)
    for at, name in enumerate(steps, 1):
        assert isinstance(holder, Holder)
        is_scope = isinstance(holder, Module) or holder.definition.kind in ("class", "type")
        inner = _made_by(view, holder) if name == CALL else is_scope and member(view, holder, name)
        if not isinstance(inner, Holder):
            is_last = is_scope and name != CALL and at == len(steps) and not use.keyword
            reason = why_open(view, holder, name) if is_last else f"`{name}` cannot be followed"
            if is_last and reason and not is_used(view, name):
                return Missing()  # Only history can show that it was ours.
            is_folder = isinstance(holder, Module) and any(view.files_under(name))
            if reason or is_folder:
                return Open(reason or "a folder has that name")
            return Missing(holder.thing)
        holder = inner
    assert isinstance(holder, Holder)
    return _parameter(view, holder, use.keyword) if use.keyword else holder.thing


def _module(view: View, use: CodeUse, page: str) -> Module | None:
    """An example's `app` or `./config` is the reader's, unless it is a package of ours."""
    module, kin = None, kin_of(use.importer)
    if kin == "go":
        module = go_package(view, use.module)
    elif kin == "python" and not use.module.startswith("."):
        top = find_module(view, use.module.partition(".")[0], use.importer)
        is_package = top and "__init__" in top.path
        module = find_module(view, use.module, use.importer) if is_package else None
    elif kin in ("jvm", "php") and not use.is_guess:
        module = find_module(view, use.module, use.importer)
    elif use.module.startswith("@/") and is_about_this_repository(view, page):
        module = find_module(view, use.module, folders_above(page)[0] + use.importer)
    return module if module and any(map(is_product, module.files)) else None


def _is_own_package(view: View, use: CodeUse, page: str) -> bool:
    parts = use.module.replace("::", "/").replace("_", "-").split("/")
    if parts[0].startswith("@") and things_named(view, "package", "/".join(parts[:2])):
        return True
    return parts[parts[0].startswith("@") and len(parts) > 1] in project_names(view, page)


def _entry_point(view: View, module: str) -> Thing | Missing | Open:
    """A package of ours that lists its `exports` can be imported in no other way."""
    package = "/".join(module.split("/")[: 1 + module.startswith("@")])
    declared = (
        e for at in things_named(view, "package", package) for e in things_in(view, at.path)
    )
    listed = [each for each in declared if each.kind == "entry point"]
    if not listed or any("*" in each.name and fnmatchcase(module, each.name) for each in listed):
        return Open("no list of exports tells what may be imported")
    return next((each for each in listed if each.name == module), Missing())


def _front_of(view: View, package: str) -> Module | None:
    """The file that says what one of our packages offers, where it has the usual name."""
    homes = (
        e.path
        for name in {package, package.replace("_", "-")}
        for e in things_named(view, "package", name)
    )
    paths = (folders_above(home)[0] + each for home in sorted(homes) for each in _FRONTS)
    return next((Module((each,)) for each in paths if view.exists(each)), None)


def _only_definition(view: View, name: str, importer: str, any_will_do: bool) -> Symbol | None:
    found = [
        each
        for each in definitions_named(view, name)
        if is_product(each.path) and kin_of(each.path) == kin_of(importer)
        if not each.definition.parent and not each.definition.local
    ]
    return found[0] if found and (any_will_do or len({e.path for e in found}) == 1) else None


def _made_by(view: View, callee: Holder) -> Meaning:
    """A class makes one of itself, and a function what it says that it returns."""
    if isinstance(callee, Module) or callee.definition.kind == "class":
        return callee if isinstance(callee, Symbol) else None
    definition = callee.definition
    returned = re.fullmatch(_RETURNED, definition.returns)
    if definition.kind != "function" or not returned:
        return None
    made = lookup(view, callee.path, definition.parent if returned[1] == "Self" else returned[1])
    return made if isinstance(made, Symbol) and made.definition.kind == "class" else None


def _key(view: View, callee: Symbol, key: str) -> Thing | Missing | Open:
    """A field of a struct's literal, or a member of a type that the function takes."""
    made = member(view, callee, "constructor") if callee.definition.kind == "class" else None
    taken = (made if isinstance(made, Symbol) else callee).definition.parameters
    named = (lookup(view, callee.path, each) for each in sorted(tokens(taken or "")))
    types = [e for e in named if isinstance(e, Symbol) and e.definition.kind in ("class", "type")]
    types = [callee] if taken is None else types
    for each in types:
        if isinstance(field := member(view, each, key), Symbol):
            return field.thing
    if not types or key in tokens(taken or "") or any(why_open(view, e, key) for e in types):
        return Open(f"`{callee.definition.name}` may take any key")
    return Missing(types[0].thing)


def _parameter(
    view: View, callee: Holder, keyword: str, depth: int = _MAX_BASES
) -> Thing | Missing | Open:
    if isinstance(callee, Module) or not depth or not (document := view.document(callee.path)):
        return Open("what is called cannot be followed")
    definition = callee.definition
    if kin_of(callee.path) != "python":
        return _key(view, callee, keyword)
    if definition.kind == "function":
        signature = Signature(document, definition)
        if signature.parameter(keyword):
            return Thing("parameter", keyword, callee.path, definition.line, definition.qualified)
        is_open = signature.is_open or set(signature.wrappers) - {"classmethod", "staticmethod"}
        if is_open and is_used(view, keyword):
            return Open(f"`{definition.name}` may take any keyword")
        # Where it may, only a rename shows that this one is stale.
        return Missing(doubts=doubting(partial=True)) if is_open else Missing(callee.thing)
    if definition.kind != "class" or has_name(document.code_in(definition.span), "__new__"):
        return Open("what is called cannot be followed")
    for each in document.named("__init__"):
        if each.parent == definition.qualified:
            return _parameter(view, Symbol(callee.path, each), keyword)
    # A class with no constructor may have one made from its fields.
    if isinstance(field := member(view, callee, keyword), Symbol):
        return field.thing
    if not {keyword, f"_{keyword}"}.isdisjoint(tokens(document.code_in(definition.span))):
        return Open(f"`{definition.name}` may take it for a field of another name")
    bases = bases_of(view, callee)
    if len(bases) == 1 and isinstance(bases[0], Symbol):
        return _parameter(view, bases[0], keyword, depth - 1)
    return Open(f"`{definition.name}` may inherit it") if bases else Missing(callee.thing)
