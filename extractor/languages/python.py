import posixpath
import re
from collections.abc import Iterator

from ...core.text import line_at, offsets_of
from ..language import Language
from ..prose.blocks import indent_of

# NUL stands for the name.
_DECLARATION = r"\b(?:def|class)\s+\0|\b(?:self|cls)\.\0\s*[:=]"
_ASSIGNMENT = r"(?:[^(]*[:;=,])?\s*\0(?::|\s*(?::.*|,[^()=]*)?(?:=(?!=)|\\$))"
_IMPORT = (
    rb"\n[ \t]*+(?:try: *|else: *)?((?:from +[\w.]++ +)?import\b[ \t]*+"
    rb"(?:\((?:[^)#]++|#.*+)*+\)|(?:[^\n\\;]++|\\\n)*+))"
)
_IMPLICIT_EXCEPTIONS = (
    ("KeyError", "[ pop remove"),
    ("IndexError", "[ pop"),
    ("ZeroDivisionError", "/ %"),
    ("ValueError", "int float index remove"),
    ("StopIteration", "next"),
)


def _may_define(text: str, name: str) -> bool:
    for offset in offsets_of(text, name):
        line = line_at(text, offset, name)
        if line.lstrip().startswith(("#", ">>>")):
            continue
        if re.search(_DECLARATION, line):
            return True
        if re.match(_ASSIGNMENT, line) and not _is_in_function(text, offset, indent_of(line)):
            return True
    return False


def _is_in_function(text: str, offset: int, indent: int) -> bool:
    """Whether the nearest `def` or `class` above that is indented less is a `def`."""
    function, type_ = (_last_opening(text, offset, indent, word) for word in ("def ", "class "))
    if function <= type_:
        return False
    # A later line that is indented as little has ended that function.
    start = text.rfind("\n", 0, function) + 1
    return not re.search(rf"\n[ \t]{{0,{function - start}}}[^\s#)]", text[function:offset])


def _last_opening(text: str, end: int, indent: int, word: str) -> int:
    while (end := text.rfind(word, 0, end)) >= 0:
        before = text[text.rfind("\n", 0, end) + 1 : end]
        if len(before) < indent and not before.strip():
            break
    return end


def _with_whole_modules(found: bytes, before: bytes) -> Iterator[bytes]:
    """`import a.b` binds only `a`, but it is `a.b` that the file uses."""
    is_dotted = found.startswith(b"import") and b"." in found
    yield re.sub(rb"\b(\w++)\.[\w.]++(?! +as\b)", rb"\g<0> as \1", found) if is_dotted else found


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    parts = re.sub(r"#.*|[()\\]", " ", statement).replace(",", " , ").split()
    at = parts.index("import") if "import" in parts else len(parts)
    module = "".join(parts[1:at])
    for item in " ".join(parts[at + 1 :]).split(","):
        name, _, alias = item.strip().partition(" as ")
        if not name:
            continue
        if module:
            yield module, name, alias or name
        elif alias:
            yield name, "", alias
        else:
            top = name.split(".")[0]
            yield top, "", top


def _module_files(module: str, importer: str) -> Iterator[str]:
    stem = module.lstrip(".").replace(".", "/")
    if dots := len(module) - len(module.lstrip(".")):
        stem = posixpath.normpath(posixpath.join("/", importer, *[".."] * dots, stem)).rstrip("/")
    yield from (f"{stem}.py", f"{stem}/__init__.py", f"{stem}.pyi")


LANGUAGES = (
    Language(
        "python",
        (".py", ".pyi"),
        "tree_sitter_python:language",
        imports=_imports,
        import_patterns=(_IMPORT,),
        import_statements=_with_whole_modules,
        long_openers=(b'"""', b"'''"),
        module_files=_module_files,
        dotted_name=lambda path: posixpath.splitext(path)[0].removesuffix("/__init__").split("/"),
        constructors=("__init__", "__new__"),
        is_dynamic=True,
        has_distinct_collections=True,
        implicit_exceptions=_IMPLICIT_EXCEPTIONS,
        may_define=_may_define,
        has_one_doc_for_overloads=True,
    ),
)
