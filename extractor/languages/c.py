"""C and C++. A header may be either, so it is read as C++."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..language import Captures, Language, path_beside

if TYPE_CHECKING:
    from tree_sitter import Node

_NAMES = ("identifier", "field_identifier", "type_identifier", "primitive_type")
_SPECIAL_NAMES = ("destructor_name", "operator_name", "operator_cast")
_TEMPLATES = ("template_type", "template_function", "template_method")
# The grammars take `API` in `API int run(void)` for the type, and a `//` for a macro's value.
_EXPORT_MACRO = (
    rb"(\n *+(?:static |extern )?(?:class |struct )?)([A-Z][A-Z0-9_]{2,}+)"
    rb"(?= (?!const\b ?\W)[A-Za-z_][\w:<>]*+[ *&]++[A-Za-z_]| [A-Z]\w*[a-z]\w*+ (?:: [a-z]|\{))"
)
# As in `API(int) run(void)`.
_TYPE_MACRO = rb"(?<=\n)([A-Z][A-Z0-9_]{2,}+\()([A-Za-z_][\w *]{0,60})\)(?= [A-Za-z_]\w*+\()"
_MACRO_COMMENT = rb'(\n# *define [^\n"/]*+(?:(?:"[^"\n]*+"|/(?![/*]))[^\n"/]*+)*+)(//[^\n]{2,})'


def _prepare(source: bytes) -> bytes:
    source = re.sub(_EXPORT_MACRO, lambda m: m[1] + b" " * len(m[2]), source)
    source = re.sub(_TYPE_MACRO, lambda m: b" " * len(m[1]) + m[2] + b" ", source)
    return re.sub(_MACRO_COMMENT, lambda m: m[1] + b"/*".ljust(len(m[2]) - 2) + b"*/", source)


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    if header := re.search(r'["<]([^">]+)[">]', statement):
        yield header[1], "", "*"


def _module_files(module: str, importer: str) -> Iterator[str]:
    yield path_beside(importer, module)
    if not module.startswith((".", "/")):
        yield module


def _unwrap(captures: Captures) -> Captures | None:
    """Digs the name, owner, parameters and value out of a declarator such as `*Job::run(int)`."""
    if "declarator" not in captures:
        return captures
    node: Node | None = captures.pop("declarator")[0]
    kind = next(name for name in captures if name != "bases")
    whole = captures[kind][0]
    is_pointer = False
    stars: list[Node] = []
    while node and node.type not in (*_NAMES, *_SPECIAL_NAMES):
        is_pointer = is_pointer or node.type == "parenthesized_declarator"
        if node.type == "function_declarator":
            is_pointer = False
            _copy(node, "parameters", captures, "parameters")
        elif node.type == "pointer_declarator" and not is_pointer:
            stars.append(node.children[0])
        elif node.type == "init_declarator":
            _copy(node, "value", captures, "value")
        elif node.type == "qualified_identifier" and (scope := node.child_by_field_name("scope")):
            captures["owner"] = [scope.child_by_field_name("name") or scope]
        is_named = node.type in ("qualified_identifier", *_TEMPLATES)
        inner = node.child_by_field_name("name" if is_named else "declarator")
        node = inner or next((n for n in node.named_children if _may_declare(n)), None)
    if not node:
        return None
    captures["name"] = [node]
    _copy(whole, "default_value", captures, "value")
    if type_ := whole.child_by_field_name("type"):
        is_alias = kind == "type" and "parameters" not in captures
        if not type_.child_by_field_name("body"):
            captures["bases" if is_alias else "returns"] = [type_, *stars]
        elif is_alias:
            return _typedef(whole, type_, node)
    if kind == "variable" and "parameters" in captures and not is_pointer:
        captures["prototype"] = captures.pop(kind)
    return captures


def _typedef(whole: "Node", body: "Node", name: "Node") -> Captures | None:
    """Members belong to the tag of `typedef struct tag {...} name`, or else to the name."""
    if not (tag := body.child_by_field_name("name")):
        return {"class": [whole], "name": [name]}
    return {"type": [name], "name": [name], "bases": [tag]}


def _may_declare(node: "Node") -> bool:
    return node.type in _NAMES or node.type.endswith(("_declarator", "_identifier"))


def _copy(node: "Node", field: str, captures: Captures, name: str) -> None:
    if found := node.child_by_field_name(field):
        captures[name] = [found]


_C = Language(
    "c",
    (".c",),
    "tree_sitter_c:language",
    family="c",
    prepare=_prepare,
    refine=_unwrap,
    imports=_imports,
    import_patterns=(rb"\n[ \t]*+(#[ \t]*+include\b.*+)",),
    module_files=_module_files,
    has_bare_doc_tags=True,
    has_global_constants=True,
    has_one_doc_for_overloads=True,
)
LANGUAGES = (
    _C,
    _C._replace(
        name="cpp",
        files=(".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".ipp", ".cu", ".cuh"),
        grammar="tree_sitter_cpp:language",
    ),
)
