"""What a file in `languages/` declares. Each one has a tuple `LANGUAGES` and is found by itself."""

import importlib
import os
import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..core.text import lines_with
from .prose.blocks import LineKind, lay_out
from .syntax.outline import Comment, Outline

if TYPE_CHECKING:
    from tree_sitter import Node

Captures = dict[str, list["Node"]]
# NUL stands for a name in a comment, in a string that is no key, or after an object.
_NO_DEFINITION = (
    r"""\s*(?://|/?\*\s(?!.*\*/)|#\s(?!\s*define))"""
    r"""|[^"'\0]*(?:"[^"\0]*"[^"'\0]*)*"[^"\0]*\0(?!" ?[:=(])"""
    r"|(?!.*\b(?:fun|val|var|def|class|module|namespace) [\w.<>?, ]*\0).*\.\0(?! ?=)"
)


def path_beside(importer: str, relative: str) -> str:
    """Where a relative path leads from the importer's folder, in the form "/a/b.py"."""
    return posixpath.normpath(posixpath.join("/", importer, "..", relative))


def _may_define(text: str, name: str) -> bool:
    return any(not re.match(_NO_DEFINITION, line) for line in lines_with(text, name))


def _first_part(module: str) -> str:
    return module.replace("::", ".").replace("\\", ".").replace("/", ".").split(".")[0]


class Language(NamedTuple):
    """A grammar, a query and a few lines on imports; or `scan`, for a format with no grammar.

    The query is `languages/<query>.scm`; `parsing.py` lists its captures.
    """

    name: str
    # Endings with their dot, or whole file names, in lower case.
    files: tuple[str, ...]
    # "module:function" of the grammar's wheel.
    grammar: str = ""
    query: str = ""
    # Rewrites what the grammar would misread, keeping every offset. Text is cut from the original.
    prepare: Callable[[bytes], bytes] | None = None
    # Finishes a match where a query cannot, or drops it.
    refine: Callable[[Captures], Captures | None] | None = None
    scan: Callable[[str], Outline] | None = None
    # An earlier `scan`, if the hashes in users' lessons may have been made with it.
    earlier_scan: Callable[[str], Outline] | None = None
    layout: Callable[[Comment], list[LineKind]] = lay_out
    # Languages of one family can use one another's definitions.
    family: str = ""
    # Find import statements in text that is not parsed; `import_scan.py` says how.
    import_patterns: tuple[bytes, ...] = ()
    # Given what they found and the line before it, the statements for `imports` to read.
    import_statements: Callable[[bytes, bytes], Iterable[bytes]] = lambda found, before: (found,)
    # What opens a string or a comment of several lines.
    long_openers: tuple[bytes, ...] = (b'"""', b"/*")
    # An import statement's (module, name, alias) triples, as in `Import`.
    imports: Callable[[str], Iterable[tuple[str, str, str]]] = lambda statement: ()
    # Where a module may be, given the importer's path: "/a/b.py" from the top of the
    # repository, "a/b.py" under any folder, and with a final "/" the files of a folder.
    module_files: Callable[[str, str], Iterable[str]] = lambda module, importer: ()
    # The word for a package's top module, which its programs and tests call by its name instead.
    top_module: str = ""
    # Where modules have dotted names, the parts of a file's name, from the top of the repository.
    dotted_name: Callable[[str], list[str]] | None = None
    # The library that a module outside the repository belongs to.
    library: Callable[[str], str] = _first_part
    # Given a text and a name, false only if parsing would find no definition of that name.
    may_define: Callable[[str, str], bool] = _may_define
    # Given a text, every name that it defines at its top level, and perhaps more.
    top_level_names: Callable[[str], set[str]] | None = None
    # Whether the files of one folder see one another's names without an import.
    shares_folder: bool = False
    # Whether by convention a doc comment opens with the name that it documents.
    doc_opens_with_name: bool = False
    # Whether one doc comment often serves all the overloads of a function.
    has_one_doc_for_overloads: bool = False
    # What stands above a module that is compiled for tests alone.
    test_mark: str = ""
    is_page: bool = False
    # Whether a file is run by typing its path.
    is_run_by_path: bool = False
    # The brackets around a type in a doc tag, or "" if it stands bare before a `$name`.
    doc_type_opener: str = "{"
    # Whether `@name: what it is` documents a parameter or a field.
    has_bare_doc_tags: bool = False
    # Parameters that comments name without any marks, and that are no English words.
    usual_parameters: frozenset[str] = frozenset()
    # The methods whose parameters the comment on a class may list.
    constructors: tuple[str, ...] = ()
    # Whether a function with a capital may be a constructor.
    constructs_with_functions: bool = False
    # Whether types may be left out, so that only the body tells what a function takes and gives.
    is_dynamic: bool = False
    # How a body reads arguments that it does not declare. With none, no caller can pass any.
    all_arguments: tuple[str, ...] = ()
    # Whether a function that declares no result has none.
    declares_every_result: bool = False
    # Whether results in brackets are several results, and not one tuple.
    lists_results: bool = False
    # Whether lists, mappings, generators and plain classes are never called by each other's names.
    has_distinct_collections: bool = False
    # Exceptions that need no statement, each with the marks and calls that may raise it.
    implicit_exceptions: tuple[tuple[str, str], ...] = ()
    # Whether all the files that are loaded have one namespace for their constants.
    has_global_constants: bool = False
    # The members that the language gives every object or enumeration.
    given_members: frozenset[str] = frozenset(
        "valueOf values ordinal toString hashCode equals ToString copy tryFrom cases".split()
    )
    # The words of the traits that bring many methods of their own.
    lending_traits: frozenset[str] = frozenset()

    @property
    def kin(self) -> str:
        """The family, or the name of a language that is in none."""
        return self.family or self.name


@lru_cache(maxsize=100_000)
def language_of(path: str) -> Language | None:
    name = posixpath.basename(path).lower()
    known = _by_file()
    stem, _, ending = name.rpartition(".")
    if ending in ("lock", "dockerignore"):
        return None
    # The stem serves names such as Dockerfile.dev.
    return known.get(name) or known.get(f".{ending}" if stem else "") or known.get(stem.strip("."))


def is_page(path: str) -> bool:
    return bool((language := language_of(path)) and language.is_page)


@cache
def language_named(name: str) -> Language:
    return next(each for each in _by_file().values() if each.name == name)


@cache
def _by_file() -> dict[str, Language]:
    # Lighter than pkgutil, which matters to the hook.
    files = sorted(os.listdir(os.path.join(os.path.dirname(__file__), "languages")))
    names = [file[:-3] for file in files if file.endswith(".py") and not file.startswith("_")]
    modules = [importlib.import_module(f"{__package__}.languages.{name}") for name in names]
    return {file: each for module in modules for each in module.LANGUAGES for file in each.files}
