"""Java and Kotlin, which share their packages."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ..language import Language

_DOMAINS = ("com", "org", "net", "dev", "edu", "info", "java", "javax", "jakarta", "kotlinx")
_HOSTS = ("google", "apache", "github", "squareup", "fasterxml", "eclipse", "jetbrains")


def _without_visibility(source: bytes) -> bytes:
    """Kotlin's grammar loses a whole class whose `internal constructor` opens a line."""
    visibility = rb"\n *+(?:internal|private|protected|public)(?= constructor)"
    return re.sub(visibility, lambda match: b"\n".ljust(len(match[0])), source)


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    words = [word for word in statement.replace(";", " ").split()[1:] if word != "static"]
    if not words:
        return
    module, _, name = words[0].rpartition(".")
    alias = words[2] if words[1:2] == ["as"] and len(words) > 2 else name
    if name == "*":
        yield module, "", "*"
    elif name[:1].isupper() and not module.rpartition(".")[2][:1].isupper():
        # A class is looked for in the file named after it.
        yield words[0], name, alias
    else:
        yield module, name, alias


def _module_files(module: str, importer: str) -> Iterator[str]:
    parts = module.split(".")
    package = list(takewhile(lambda part: not part[:1].isupper(), parts))
    if len(package) < len(parts):
        stem = "/".join(parts[: len(package) + 1])
        yield from (f"{stem}.java", f"{stem}.kt")
    if package:
        yield "/".join(package) + "/"


def _library(module: str) -> str:
    parts = module.split(".")
    # Two letters are a country's, but for the first RxJava.
    is_domain = parts[0] in _DOMAINS or (len(parts[0]) == 2 and parts[0] != "rx")
    length = 1 if not is_domain else 3 if parts[1:] and parts[1] in _HOSTS else 2
    return ".".join(parts[:length])


_JAVA = Language(
    "java",
    (".java",),
    "tree_sitter_java:language",
    family="jvm",
    imports=_imports,
    import_patterns=(rb"\n[ \t]*+(import [^;\n(={]++)(?![(=])",),
    module_files=_module_files,
    constructors=("constructor",),
    implicit_exceptions=(("NullPointerException", "."), ("IndexOutOfBoundsException", "[ get")),
    library=_library,
    shares_folder=True,
)
LANGUAGES = (
    _JAVA,
    _JAVA._replace(
        name="kotlin",
        files=(".kt", ".kts"),
        grammar="tree_sitter_kotlin:language",
        prepare=_without_visibility,
    ),
)
