"""A sentence names a module of this project by its dotted path, and that module is gone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....extractor.claim import Claim
from ....extractor.claims.path_mention import FILE_ENDINGS
from ....extractor.file_roles import is_sample
from ....extractor.language import language_of
from ....extractor.prose.stance import is_asserted, is_meant
from ....resolver.changes.comparison import Comparison
from ....resolver.names.packages import gap_in, module_named
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale

_DOTTED = re.compile(r"(?<![\w./@-])[a-z]\w++(?:\.[A-Za-z_]\w*+)++(?![/@-])")
_ROLE = r":(?:class|meth|func|attr|data|exc|obj|mod):`[~!]?$|(?:auto\w+|module):: $"


class DottedName(NamedTuple):
    subject: str
    is_link: bool


class Binding(NamedTuple):
    name: DottedName
    evidence: Evidence


def read(claim: Claim) -> Iterator[DottedName]:
    if "." in claim.text[:-1] and (claim.in_page or claim.document.language.dotted_name):
        for match in _DOTTED.finditer(claim.text):
            if match[0].rpartition(".")[2] not in FILE_ENDINGS:
                before = claim.text[: match.start()]
                is_link = before.endswith(("`", "~", ":: ")) and re.search(_ROLE, before[-30:])
                yield DottedName(match[0], bool(is_link))


def check(name: DottedName, claim: Claim, view: View) -> Verdict | Lead:
    gap = gap_in(view, name.subject)
    return Lead("deletion", gap.dotted.replace(".", "/"), any_time=True) if gap else CANNOT_TELL


def bind(name: DottedName, claim: Claim, view: View) -> Binding | None:
    if not is_meant(claim) or gap_in(view, name.subject):
        return None
    parts = name.subject.split(".")
    for count in range(len(parts), 1, -1):
        if module := module_named(view, ".".join(parts[:count])):
            evidence = view.past_place(module.files[0], "the module was here")
            return Binding(name, evidence)
    return None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    gap = gap_in(view, binding.name.subject)
    if not gap or view.exists(binding.evidence.path):
        return HOLDS
    message = f"the module `{gap.dotted}` no longer exists"
    return stale(
        message,
        binding.evidence,
        doubts={
            "rival": claim.in_page,
            "hedged": not is_asserted(claim),
            # A sample's modules have the names that any reader's may.
            "namesake": is_sample(binding.evidence.path),
        },
        refuted=True,
    )


def watch(change: Comparison) -> Iterator[SearchTerm]:
    for path in change.deleted:
        language = language_of(path)
        parts = language.dotted_name(path)[-2:] if language and language.dotted_name else []
        if len(parts) == 2 and all(map(str.isidentifier, parts)):
            yield SearchTerm(tuple(parts), r"\.".join(parts))


RULES = (
    Rule(
        names=("missing-module",),
        kind="reference",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        reads=("comments", "pages", "headings"),
        needs="sentence",
    ),
)
