"""A sentence names an environment variable, a setting or a flag that the code no longer reads."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import lines_with, tokens
from ....extractor.claim import Claim
from ....extractor.claims.mention import mentions
from ....extractor.file_roles import is_sample, is_test, is_vendored
from ....extractor.prose.stance import is_meant, possessor
from ....extractor.prose.tokens import is_distinctive
from ....resolver.changes.comparison import Comparison
from ....resolver.names.symbols import code_candidates, is_used, kin_of
from ....resolver.view import View, per_view
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale

_FLAG = r"(?<![\w-])--[a-z][a-z0-9]{1,30}(?:-[a-z0-9]{1,30}){0,8}(?![\w-])"
_DECLARES_FLAG = r"(?i)(?:argument|option|opt|flag\w*|fs|arg|long|on)\b[\w.]*\s*[(=][^()\n]*\s*"
# A line that reads the name, for which NUL stands. To set or delete it is not to read it.
_LOOKUP = (
    r"""(?i)^(?![^"']*(?:\bset_?env|putenv|\bdel(?:ete)?\b|unset|set_var|remove_var))"""
    r"""(?:[^"']*(?:env|setting|conf|\bopt).*["']\0["']|.*\benv\.\0)(?!\]?\s*=[^=])"""
)


class SettingName(NamedTuple):
    subject: str

    @property
    def is_flag(self) -> bool:
        return self.subject.startswith("--")


class Binding(NamedTuple):
    setting: SettingName
    evidence: Evidence


def read(claim: Claim) -> Iterator[SettingName]:
    if "--" in claim.text:
        yield from map(SettingName, re.findall(_FLAG, claim.text))
    if "_" in claim.text and claim.role != "code":
        for mention in mentions(claim):
            is_marked = mention.name.isupper() or mention.form == "quoted"
            if is_marked and "_" in mention.name and is_distinctive(mention.name):
                yield SettingName(mention.name)


def suspect(setting: SettingName, claim: Claim, view: View) -> Verdict | Lead:
    if _is_read(view, setting):
        return CANNOT_TELL
    return Lead("written") if setting.is_flag else Lead("removal", setting.subject, line=_LOOKUP)


def is_worth_binding(setting: SettingName, claim: Claim, view: View) -> bool:
    name = setting.subject
    # That a release added a setting stays true.
    words = claim.reading.words
    if any(words.previous(at).is_a("past-tense") for at in words.find("begun")):
        return False
    is_foreign = possessor(claim, name)[:1].isupper()
    return is_meant(claim, name) and not is_foreign


def bind(setting: SettingName, claim: Claim, view: View) -> Binding | None:
    name = setting.subject
    paths = _files_with(view, name) if setting.is_flag else code_candidates(view, name)
    for path in filter(_is_product_code, paths):
        # The plain text goes first, since that needs no parsing.
        document = view.document(path) if _line_reading(setting, view.text(path) or "") else None
        if document and (line := _line_reading(setting, document.code_in(document.whole))):
            return Binding(setting, view.evidence(path, line, "it was read here", past=True))
    return None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    if _is_read(view, binding.setting):
        return HOLDS
    message = f"the code no longer reads `{binding.setting.subject}`"
    return stale(message, binding.evidence, doubts={"rival": True})


def search_terms(change: Comparison) -> Iterator[SearchTerm]:
    for token in change.removed_tokens:
        if "_" in token and is_distinctive(token) and not is_used(change.head, token):
            yield SearchTerm((token,))
    for _, before, after in change.pairs():
        literal = r"""["'](?:--([a-z][\w-]+)|([a-z]+(?:-[a-z0-9]+)+))["' =]"""
        old, new = (
            set(re.findall(literal, each.text)) if each else set() for each in (before, after)
        )
        for flag in map("".join, old - new):
            yield SearchTerm(tuple(sorted(tokens(flag))), f"--{flag}")


@per_view
def _is_read(view: View, setting: SettingName) -> bool:
    name = setting.subject
    if not setting.is_flag:
        # A prefix is often added when the program runs.
        return any(is_used(view, each) for each in {name, name.lower(), *_unprefixed(name)})
    parts = name[2:].removeprefix("no-").split("-")
    camel = parts[0] + "".join(map(str.title, parts[1:]))
    if len(parts) > 1 and any(is_used(view, each) for each in ("_".join(parts), camel)):
        return True
    pattern = re.compile(rf"""(?:--(?:no-|\[no-\])?|["']){"-".join(parts)}(?![\w-])""")
    for path in _files_with(view, name):
        document = view.document(path)
        if pattern.search(document.code_in(document.whole) if document else view.text(path) or ""):
            return True
    return False


def _unprefixed(name: str) -> Iterator[str]:
    rest = name.partition("_")[2]
    if name.isupper() and "_" in rest:
        yield from (rest, rest.lower())


def _files_with(view: View, flag: str) -> tuple[str, ...]:
    name = flag[2:].removeprefix("no-")
    longest = sorted(name.split("-"), key=len)[-2:]
    paths = set.intersection(*(set(code_candidates(view, part)) for part in longest))
    paths = {path for path in paths if all(view.may_use(path, part) for part in longest)}
    return tuple(path for path in sorted(paths) if name in (view.text(path) or ""))


def _is_product_code(path: str) -> bool:
    return bool(kin_of(path)) and not (is_test(path) or is_sample(path) or is_vendored(path))


def _line_reading(setting: SettingName, code: str) -> int | None:
    name = setting.subject
    if setting.is_flag:
        found = re.search(rf"""{_DECLARES_FLAG}["'](?:--)?{name[2:]}["' =]""", code)
        return code.count("\n", 0, found.end()) + 1 if found else None
    for number, line in enumerate(code.split("\n"), 1):
        if name in line and any(re.search(_LOOKUP, each) for each in lines_with(line, name)):
            return number
    return None


RULES = (
    Rule(
        name="missing-setting",
        kind="reference",
        read=read,
        suspect=suspect,
        is_worth_binding=is_worth_binding,
        bind=bind,
        judge=judge,
        search_terms=search_terms,
        needs_search_term=True,
        roles=("prose", "heading", "code"),
        reads_pages=True,
        needs_own_code=False,
    ),
)
