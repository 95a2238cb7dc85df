"""Tells an outside library from the standard library and from the project's own modules."""

import posixpath
import re
import sys
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from ...extractor.libraries import library_named
from ...extractor.manifests import canonical
from ...extractor.package_names import import_names
from .file_facts import FileFact, code_language
from .revisions import Revision

Origin = Literal["own", "standard", "outside"]

# With the modules that some Python versions lack, so that all versions give one answer.
_PYTHON = sys.stdlib_module_names | set(
    """aifc annotationlib asynchat asyncore audioop cgi cgitb chunk compression crypt distutils
    imghdr imp lib2to3 mailcap msilib nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau
    telnetlib uu xdrlib __builtin__ __main__ BaseHTTPServer ConfigParser Cookie HTMLParser Queue
    SocketServer StringIO UserDict cPickle cStringIO cookielib copy_reg htmlentitydefs httplib
    robotparser sgmllib thread urllib2 urlparse xmlrpclib""".split()
)
_NODE = set(
    """assert async_hooks buffer child_process cluster console constants crypto dgram
    diagnostics_channel dns events fs http http2 https inspector module net os path perf_hooks
    process querystring readline repl sqlite stream string_decoder test timers tls tty url util
    v8 vm worker_threads zlib""".split()
)
_PACKAGE_ROOT = re.compile(r"(?:src/|lib/)?(\w+)(?:/__init__)?\.py")


class Libraries:
    """Judges by the whole history, since a module that was ever ours is no library to report."""

    def __init__(self, revisions: Iterable[Revision]) -> None:
        self._declared: set[str] = set()
        self._projects: set[str] = set()
        paths: set[str] = set()
        present: set[str] = set()
        file_facts: set[tuple[str, FileFact]] = set()
        for edit in (edit for revision in revisions for edit in revision.edits):
            paths.add(edit.path)
            present.discard(edit.moved_from)
            (present.discard if edit.is_deletion else present.add)(edit.path)
            facts = (
                e for e in edit.file_facts or () if e[0] != "imports" or edit.path[-3:] == ".go"
            )
            file_facts.update((edit.path, each) for each in facts)
        for path, (relation, name, _) in file_facts:
            if relation == "requires":
                self._declared |= import_names(path, name)
            elif relation == "named":
                self._projects |= (
                    import_names(path, name) if "go.mod" in path else {canonical(name)}
                )
        self._go_names = _go_names(file_facts)
        roots = (match[1] for path in present if (match := _PACKAGE_ROOT.fullmatch(path)))
        self._roots = set(roots)
        self._parts = {part for path in paths for part in posixpath.splitext(path)[0].split("/")}
        self._has_package_json = any(path.endswith("package.json") for path in paths)
        self._origins: dict[tuple[str, str], Origin] = {}

    def origin(self, library: str, path: str) -> Origin:
        language = code_language(path)
        key = (library, language.kin if language else "")
        if key not in self._origins:
            self._origins[key] = self._judge(*key)
        return self._origins[key]

    def is_declared(self, library: str) -> bool:
        """Whether any manifest has ever required it."""
        return canonical(library) in self._declared

    def _judge(self, library: str, kin: str) -> Origin:
        top = library.partition(".")[0]
        is_standard = {
            "python": top in _PYTHON and top != "backports",
            "javascript": library in _NODE,
            "go": "." not in library.partition("/")[0],
        }.get(kin)
        if is_standard:
            return "own" if library == "__future__" else "standard"
        if canonical(library) in self._projects or (kin == "python" and library in self._roots):
            return "own"
        if self.is_declared(library):
            return "outside"
        # Only a manifest tells a library from a namespace or a path alias of the project.
        if is_standard is None or (kin == "javascript" and self._has_package_json):
            return "own"
        name = library.rpartition("/")[2]
        is_own = name in self._parts and (kin != "go" or name in self._go_names)
        return "own" if is_own else "outside"


def _go_names(file_facts: set[tuple[str, FileFact]]) -> set[str]:
    """The last part of the project's module, which it keeps when it changes hosts.

    From before go.mod, that is taken to be the module that most files import.
    """
    named = [n for path, (relation, n, _) in file_facts if relation == "named" and "go.mod" in path]
    if named and (go := code_language("a.go")):
        return {library_named(go, name).rpartition("/")[2] for name in named}
    imported = sorted(n for _, (relation, n, _) in file_facts if relation == "imports" and "." in n)
    return {name.rpartition("/")[2] for name, _ in Counter(imported).most_common(1)}
