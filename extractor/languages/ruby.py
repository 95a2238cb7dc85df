import re
from collections.abc import Iterator

from ..language import Language, path_beside


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    if file := re.search(r"""["']([^"'#]+)["']""", statement):
        is_relative = statement.startswith("require_relative") and not file[1].startswith(".")
        yield f"./{file[1]}" if is_relative else file[1], "", "*"


def _module_files(module: str, importer: str) -> Iterator[str]:
    file = module.removesuffix(".rb") + ".rb"
    if module.startswith("."):
        yield path_beside(importer, file)
    else:
        yield from (f"{folder}/{file}" for folder in ("lib", "test", "spec"))


LANGUAGES = (
    Language(
        "ruby",
        (".rb", ".rake", ".gemspec", ".ru", "rakefile", "gemfile"),
        "tree_sitter_ruby:language",
        imports=_imports,
        import_patterns=(rb"\n[ \t]*+(require(?:_relative)?[ (]['\"].*+)",),
        long_openers=(),
        module_files=_module_files,
        doc_type_opener="[",
        constructors=("initialize",),
        is_dynamic=True,
        has_global_constants=True,
        given_members=frozenset(
            "new to_s to_h object_id respond_to is_a public_send instance_variable_get"
            " instance_variable_set instance_variables instance_methods instance_method"
            " instance_eval class_eval define_method const_get singleton_class".split()
        ),
    ),
)
