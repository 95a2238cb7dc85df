"""Whether a sentence gives a name to another project."""

import re

from ...core.text import tokens
from ...extractor.claim import Claim
from ...extractor.prose.lexicon import words_of
from ...extractor.prose.reading import Words
from ...extractor.prose.stance import named_owner, possessor
from ...extractor.uses.runners import PROGRAMS
from ..names.symbols import is_defined, is_in_strings, kin_of
from ..project.manifest_scope import dependencies_like
from ..project.own_version import is_project_name
from ..view import View


def other_owner(claim: Claim, name: str, view: View) -> str:
    """Whose it is said to be, as in "rsync's `--delete`", unless that is ours."""
    whose = named_owner(claim, name)
    return "" if not whose or _is_ours(whose, claim, view) else whose


def may_be_lent(claim: Claim, name: str, view: View) -> bool:
    """As in "`read_csv()` from readr", where the last word may be a library."""
    last = (each[0] for each in _sources(claim, name) if len(each) == 1)
    return not all(_is_ours(each.text, claim, view) for each in last)


def may_be_anothers(claim: Claim, name: str, view: View) -> bool:
    """As in "the kernel's `list_head`", "s3:PutObject" and "`Field` from pydantic"."""
    said = (possessor(claim, name), *re.findall(rf"\b([a-z]\w+):{re.escape(name)}", claim.text))
    owners = [e for e in said if e and e not in words_of("reader", "code", "project")]
    code = claim.document.code_in(claim.document.whole).lower() if owners else ""
    owners = [each for each in owners if each not in code]
    owners += [e[0].word for e in _sources(claim, name) if dependencies_like(view, e[0].word)]
    return not all(_is_ours(each, claim, view) for each in owners)


def is_a_product(name: str, claim: Claim, view: View) -> bool:
    """An import, an address or a manifest has it as one word, though we have a type so called."""
    word = name.lower()
    is_imported = any(word in tokens(each.module) for each in claim.document.imports)
    return is_imported or is_in_strings(view, word, kin_of(claim.path))


def names_a_program(claim: Claim, view: View) -> bool:
    """One of the well-known ones. Many are plain words too, so it must be marked as a name."""
    named = (e for e in claim.reading.words if e.is_a("marked") or (e.start and e.text.istitle()))
    return any(e.word in PROGRAMS and not is_project_name(view, claim.path, e.word) for e in named)


def _sources(claim: Claim, name: str) -> list[Words]:
    """The rest of each clause in which "from" and a plain word follow the name."""
    after = (clause.after(at) for clause, at in claim.reading.places_of(name))
    return [each.after(0) for each in after if each[0].word == "from" and each[1].is_a("word")]


def _is_ours(name: str, claim: Claim, view: View) -> bool:
    if is_defined(view, name) or is_project_name(view, claim.path, name, in_part=True):
        return True
    files = (
        view.files_under(name),
        (e for end in (".py", ".rs") for e in view.files_ending(name + end)),
    )
    return any(kin_of(path) for each in files for path in each)
