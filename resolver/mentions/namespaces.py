"""Resolves a type's full name, such as `io.shop.Cart`, where each file declares its namespace."""

import re
from typing import NamedTuple

from ...extractor.claim import Claim
from ...extractor.syntax.expression import has_name
from ..names.symbols import code_of, defined_in, definitions_named, files_using
from ..resolve import Answer, Found, Missing, Open, resolve
from ..view import View

ENDINGS = (".java", ".kt", ".cs", ".php")
_NAMESPACE = r"(?m)^(?:<\?php )?(?:package|namespace) ([\w.\\]+)"


class FullName(NamedTuple):
    """`offsets` are where the namespace starts in the sentence."""

    namespace: str
    joint: str
    type: str
    offsets: tuple[int, ...] = ()

    @property
    def name(self) -> str:
        return self.namespace + self.joint + self.type

    @property
    def subject(self) -> str:
        return self.name


def namespace_of(view: View, path: str) -> str:
    declared = re.search(_NAMESPACE, view.text(path) or "")
    return declared[1] if declared else ""


@resolve.register
def _(full: FullName, claim: Claim, view: View, was: Found | None = None) -> Answer:
    """A type that is nowhere any more is missed by its own name."""
    homes = [path for end in ENDINGS for path in view.files_ending(full.type + end)]
    for path in (each for each in homes if namespace_of(view, each) == full.namespace):
        for each in defined_in(view, path, full.type):
            return Found(each.thing, view)
    if not homes:
        return Open("no file here is named for that type")
    if not was:
        return Missing()
    if full.namespace in (namespace_of(view, e.path) for e in definitions_named(view, full.type)):
        return Open("another file of that namespace declares it")
    # A string doubles its backslashes.
    codes = (code_of(view, path).replace("\\\\", "\\") for path in files_using(view, full.type))
    if any(has_name(code, full.name) for code in codes):
        return Open("the code still has that full name, as an alias or a dependency's")
    return Missing(was.thing._replace(kind="package", name=full.namespace))
