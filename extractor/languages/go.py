import re
from collections.abc import Iterator

from ...core.text import line_at, offsets_of, tokens
from ..language import Language

# NUL stands for the name.
_DECLARATION = (
    r"\bfunc (?:\([^()]*\) *)?\0|\b(?:type|const) (?:\w+, )*\0|^var (?:\w+, )*\0"
    r"|(?:struct|interface) ?\{.*\0"
)
_AT_THE_TOP = (
    r"\n(?:func (\w+)|(?:type|var|const) *\(((?:\n?[^\n)].*+|\n)*+)|(?:type|var|const) (.*))"
)
_SPEC = rb'(?m)^[ \t(]*+((?:[\w.]++ ++)?"[^"\n]++")'
_IN_A_BLOCK = r"\s*(?:\w+, *)*\*?(?:\w+\.)?\0"
_FIELD = r"\s*(?:\w+, *)*\0(?:(?:, *\w+)*|\(.*\)) +[\w*\[(]"
_USUAL_PARAMETERS = """b c d e f g h j k l m n o p q r s t u v w x y z
    ctx opt opts cfg buf dst src fn cb req resp addr addrs msg"""


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    *alias, quoted = statement.split()
    module = quoted.strip('"`')
    name = re.sub(r"[/.]v\d+$", "", module).rpartition("/")[2].removeprefix("go-")
    yield module, "", alias[0].replace(".", "*") if alias else name


def _module_files(module: str, importer: str) -> Iterator[str]:
    """The module's own prefix is unknown here, so the longest tail that is a folder wins."""
    parts = [part for part in module.split("/") if not re.fullmatch(r"v\d+", part)]
    if parts and "." in parts[0]:
        yield from ("/" + "/".join(parts[start:]) + "/" for start in range(1, len(parts)))


def _library(module: str) -> str:
    parts = module.split("/")
    if "." not in parts[0]:
        return module
    is_hosted = parts[0] in ("github.com", "gitlab.com", "bitbucket.org", "golang.org")
    return "/".join(parts[: 3 if is_hosted else 2])


def _may_define(text: str, name: str) -> bool:
    for offset in offsets_of(text, name):
        line = line_at(text, offset, name)
        if re.search(_DECLARATION, line):
            return True
        function = text.rfind("\nfunc ", 0, offset)
        is_in_function = function >= 0 and not any(
            text.find(f"\n{word} ", function, offset) >= 0 for word in ("type", "var", "const")
        )
        if re.match(_FIELD if is_in_function else _IN_A_BLOCK, line):
            return True
    return False


def _top_level_names(text: str) -> set[str]:
    return tokens(" ".join(map("".join, re.findall(_AT_THE_TOP, text))))


LANGUAGES = (
    Language(
        "go",
        (".go",),
        "tree_sitter_go:language",
        imports=_imports,
        import_patterns=(rb"\nimport *(\((?:\n?[^\n)].*+|\n)*+|.*+)",),
        import_statements=lambda found, before: re.findall(_SPEC, found),
        long_openers=(b"`", b"/*"),
        module_files=_module_files,
        usual_parameters=frozenset(_USUAL_PARAMETERS.split()),
        declares_every_result=True,
        lists_results=True,
        library=_library,
        shares_folder=True,
        may_define=_may_define,
        top_level_names=_top_level_names,
        doc_opens_with_name=True,
    ),
)
