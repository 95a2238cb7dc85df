"""Whether the project's code offers what an example takes from it."""

from ...core.text import lines_with
from ...extractor.file_roles import is_product
from ...extractor.syntax.outline import Definition, Span
from ...extractor.uses.examples import CodeUse
from ..names.lookup import Module, bases_of, find_module, member
from ..names.packages import gap_in
from ..names.scopes import may_have
from ..names.symbols import Symbol, definitions_named, is_in_code, is_used, kin_of
from ..project.own_version import project_names
from ..project.places import is_about_this_repository
from ..view import View, per_view


@per_view
def lacking(view: View, use: CodeUse, page: str) -> str:
    """What the code surely lacks, in words; or "" if it may have it all."""
    is_lacking: object
    if use.keyword:
        callee = _definition(view, use, page)
        is_lacking = callee and _takes(view, callee, use.keyword) is False
        return f"`{use.name}` no longer takes `{use.keyword}`" * bool(is_lacking)
    if not use.is_imported:
        module = _module_called(view, use, page)
        is_lacking = module and not may_have(view, module, use.name)
    elif module := _module(view, use):
        is_lacking = use.name and not may_have(view, module, use.name)
        is_lacking = is_lacking and not find_module(view, f"{use.module}.{use.name}", use.importer)
    elif kin_of(use.importer) == "python" and (gap := gap_in(view, use.module)):
        return f"the module `{gap.dotted}` no longer exists"
    else:
        is_lacking = use.name and _is_own_package(view, use, page) and not is_used(view, use.name)
    return f"`{use.module}` no longer has `{use.name}`" * bool(is_lacking)


def provider(view: View, use: CodeUse, page: str) -> Symbol | None:
    """The definition that a use means. A whole module stands as one on its first line."""
    found = _definition(view, use, page)
    if use.keyword:
        return found if found and _takes(view, found, use.keyword) else None
    module = find_module(view, f"{use.module}.{use.name}", use.importer) if use.name else None
    if not found and (module := module or (None if use.name else _module(view, use))):
        return Symbol(module.files[0], Definition("", "module", "", 1, 1, 1))
    return found


def _module(view: View, use: CodeUse) -> Module | None:
    """An example's `app` or `./config` is the reader's, unless it is a package of ours."""
    module = None if use.module.startswith(".") else find_module(view, use.module, use.importer)
    top = find_module(view, use.module.partition(".")[0], use.importer)
    is_package = top and ("__init__" in top.files[0] or top.files[0].count("/") < 2)
    return module if module and is_package and is_product(module.files[0]) else None


def _module_called(view: View, use: CodeUse, page: str) -> Module | None:
    """Instructions show the project's inner modules with no import, as in `output::print()`."""
    if not is_about_this_repository(view, page):
        return None
    ending = use.importer.rpartition(".")[2]
    tails = (f"{use.module}.{ending}", f"{use.module}/mod.{ending}")
    files = [file for tail in tails for file in view.files_ending(tail) if is_product(file)]
    return Module(tuple(files)) if files else None


def _is_own_package(view: View, use: CodeUse, page: str) -> bool:
    parts = use.module.replace("::", "/").replace("_", "-").split("/")
    return parts[parts[0].startswith("@") and len(parts) > 1] in project_names(view, page)


def _definition(view: View, use: CodeUse, page: str) -> Symbol | None:
    module = _module(view, use) if use.is_imported else _module_called(view, use, page)
    if module and isinstance(found := member(view, module, use.name), Symbol):
        return found
    if use.name and (module or _is_own_package(view, use, page)) and is_in_code(view, use.name):
        named = [each for each in definitions_named(view, use.name) if is_product(each.path)]
        return named[0] if len(named) == 1 and not (module and use.keyword) else None
    return None


def _takes(view: View, callee: Symbol, keyword: str, depth: int = 4) -> bool | None:
    """None if a wrapper, a base from outside or a catch-all may take it."""
    definition, document = callee.definition, view.document(callee.path)
    if not document or not depth or definition.kind not in ("function", "class"):
        return None
    if definition.kind == "function":
        header = str(definition.parameters)
        if any(lines_with(header, keyword)):
            return True
        return None if "**" in header or definition.first < definition.line else False
    for each in document.named("__init__"):
        if each.parent == definition.qualified:
            return _takes(view, Symbol(callee.path, each), keyword)
    if any(lines_with(document.code_in(Span(definition.first, definition.last)), keyword)):
        return True
    answers = [
        _takes(view, base, keyword, depth - 1) if isinstance(base, Symbol) else None
        for base in bases_of(view, callee)
    ]
    return True if any(answers) else None if None in answers else False
