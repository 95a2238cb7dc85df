"""A sentence names a module of this project by its dotted path, and there is no such module."""

import re
from collections.abc import Iterator
from posixpath import splitext

from ....core.change import Thing
from ....core.finding import TextEdit
from ....extractor.claim import Claim
from ....extractor.claims.path_mention import FILE_ENDINGS
from ....extractor.language import language_of
from ....extractor.uses.surroundings import is_placeholder
from ....resolver.changes.comparison import Comparison
from ....resolver.mentions.modules import DottedName, gap_in
from ....resolver.resolve import Missing
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import Lead, SearchTerm, cannot_tell, stale
from ._granted import why_not_granted
from ._mention_rule import Sort

_DOTTED = re.compile(r"(?<![\w./@-])[a-z]\w++(?:\.[A-Za-z_]\w*+)++(?![/@-])")
_ROLE = r":(?:class|meth|func|attr|data|exc|obj|mod):`[~!]?$|(?:auto\w+|module):: $|^::: $"
# In a command, it is run as a module, or a server is told where the application is.
_RUN = r"(?:python[\d.]* -m |(?:uv|gun|hyper)[a-z]*corn .*)$"
_AS_CODE = ("`{}` module", "module `{}`", "`{}()`", "-m {}")


def read(claim: Claim) -> Iterator[DottedName]:
    if "." in claim.text[:-1] and (claim.in_page or claim.document.language.dotted_name):
        for match in _DOTTED.finditer(claim.text):
            if match[0].rpartition(".")[2] not in FILE_ENDINGS:
                before = claim.text[: match.start()]
                is_link = before.endswith(("`", "~", ":: ")) and re.search(_ROLE, before[-30:])
                is_link = is_link or (claim.in_page and re.search(_RUN, before))
                if is_link or claim.role != "code":
                    yield DottedName(match[0], match.start(), bool(is_link))


def lead(dotted: DottedName, missing: Missing, claim: Claim, view: View) -> Lead:
    gap = gap_in(view, dotted.name)
    assert gap
    found = Lead("deletion", gap.dotted.replace(".", "/"), any_time=True)
    # A page may document a name under another path than its module's.
    is_module = gap.dotted != dotted.name and gap.dotted.rpartition(".")[2].islower()
    is_linked = dotted.is_link and is_module and not claim.in_page
    # Any other dotted name may be a logger's or a setting's.
    is_said = any(each.format(dotted.name) in claim.text for each in _AS_CODE)
    if not (is_linked or is_said) or is_placeholder(dotted.name.replace(".", "/")):
        return found
    if reason := why_not_granted(claim, dotted.name):
        return found._replace(otherwise=cannot_tell(reason))
    evidence = view.evidence(gap.package.files[0], 1, "this package has no such module")
    return found._replace(otherwise=stale(f"`{gap.dotted}` does not exist", evidence))


def respell(dotted: DottedName, claim: Claim, view: View, new: Thing) -> tuple[TextEdit, ...]:
    """The folders above the top package are no part of the name."""
    then, now = (splitext(each)[0].replace("/", ".") for each in (dotted.meant, new.name))
    starts = [0, *(at + 1 for at, each in enumerate(then) if each == ".")]
    start = next((at for at in starts if f"{dotted.name}.".startswith(f"{then[at:]}.")), None)
    if start is None or now[:start] != then[:start]:
        return ()
    return edits_at(claim, [dotted.offset], then[start:], now[start:].removesuffix(".__init__"))


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    for path in comparison.deleted:
        language = language_of(path)
        parts = language.dotted_name(path)[-2:] if language and language.dotted_name else []
        if len(parts) == 2 and all(map(str.isidentifier, parts)):
            yield SearchTerm(tuple(parts), r"\.".join(parts))


_MODULES = Sort(
    read=read,
    lead=lead,
    respell=respell,
    pinned=lambda dotted, thing, claim: dotted._replace(meant=thing.name),
)
RULES = (_MODULES.rule("missing-module", "unknown-name", watch=watch),)
