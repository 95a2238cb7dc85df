"""Which files use which libraries today, told apart from the project's own modules."""

import posixpath
import sys
from typing import Literal, NamedTuple

from ...core.change import Thing
from ...core.groups import grouped
from ...extractor.manifests import canonical
from ...extractor.package_names import import_names
from .past import Past
from .things import code_language, library_behind

# With the modules that some Python versions lack, so that all versions give one answer.
_PYTHON = sys.stdlib_module_names | set(
    """aifc annotationlib asynchat asyncore audioop cgi cgitb chunk compression crypt distutils
    imghdr imp lib2to3 mailcap msilib nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau
    telnetlib uu xdrlib __builtin__ __main__ BaseHTTPServer ConfigParser Cookie HTMLParser Queue
    SocketServer StringIO UserDict cPickle cStringIO cookielib copy_reg htmlentitydefs httplib
    robotparser sgmllib thread urllib2 urlparse xmlrpclib""".split()
)


class Use(NamedTuple):
    """`through` is the object in another file by which the `thing` uses the library."""

    thing: Thing
    through: Thing | None = None


class Libraries:
    """`users` has each library's uses by path, and `required` the manifests' lines for it."""

    def __init__(self, past: Past) -> None:
        self.past = past
        needed = (each for each in past.things if each.kind == "dependency")
        self.required = grouped((name, e) for e in needed for name in import_names(e.path, e.name))
        every = [*past.things, *(each.change.old for each in past.of("dependency"))]
        self.declared, self._own = (
            {name for e in every if e.kind == kind for name in import_names(e.path, e.name)}
            for kind in ("dependency", "package")
        )
        paths = {*past.view.snapshot.blobs, *(p for each in past.losses.values() for p in each)}
        self._parts = {part for path in paths for part in posixpath.splitext(path)[0].split("/")}
        self.sources = sum(map(bool, map(code_language, past.view.snapshot.blobs)))
        self.users: dict[str, dict[str, Use]] = {}
        made = {e.name for e in past.things if e.kind == "use"}
        for thing in (each for each in past.things if each.kind == "import"):
            if not thing.owner and self.origin(thing.name, thing.path) != "own":
                self.users.setdefault(thing.name, {})[thing.path] = Use(thing)
            use = library_behind(past.view, thing) if thing.name in made else None
            if use and self.origin(use.owner, use.path) == "outside":
                self.users.setdefault(use.owner, {}).setdefault(thing.path, Use(thing, use))

    def since(self, use: Use) -> int:
        return min(self.past.since(each) for each in use if each)

    def origin(self, library: str, path: str) -> Literal["own", "standard", "outside"]:
        kin = language.kin if (language := code_language(path)) else ""
        top = library.partition(".")[0]
        is_standard = {
            "python": top in _PYTHON and top != "backports",
            "go": "." not in library.partition("/")[0],
        }.get(kin)
        if is_standard:
            return "own" if library == "__future__" else "standard"
        if canonical(library) in self._own:
            return "own"
        # Outside Python, only a manifest tells a library from a namespace or a path alias.
        is_free = kin == "python" or (kin == "go" and not self.declared)
        is_free = is_free and library.rpartition("/")[2].partition(".")[0] not in self._parts
        return "outside" if is_free or canonical(library) in self.declared else "own"
