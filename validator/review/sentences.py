"""Which sentences a model is asked about at all, and which of them share one question."""

import re

from ...core.text import words
from ...extractor.claim import Claim, claims_of, per_comment
from ...extractor.claims.migration_promise import awaited_words
from ...extractor.file_roles import is_agent_instructions, is_readme, is_test
from ...extractor.prose.stance import surely_plans

_LONGEST = 1200
_MOST_LINES, _MOST_SENTENCES = 9, 6
# What a linter, a compiler or a site generator reads, and a licence's first lines.
_NO_PROSE = re.compile(
    r"(?i)\W*(?:noqa|nosec|nolint|nosonar|noinspection|pragma|spdx-|copyright|\+build|coding[:=]"
    r"|[\w-]+[-: ] ?(?:ignore|disable|enable|expect-error|nocheck|skip|off|on)\b(?! [a-z]+ [a-z])"
    r"|(?:go|lint|stilltrue):\w)|\.\. [\w:-]+:: ?\S*$|\[[^]]+\]: \S+$"
)


def is_worth_asking(claim: Claim, *, examples: bool = False) -> bool:
    """Prose about today, or a line of an example: in a page, or with `examples` anywhere."""
    if claim.sentence.block in ("disabled", "history") or len(claim.text) > _LONGEST:
        return False
    is_licence = claim.comment.line <= 5 and "license" in claim.comment.text[:400].lower()
    is_said = claim.role == "prose" and (claim.in_page or not is_licence)
    is_said = is_said or (claim.role == "code" and (claim.in_page or examples))
    return is_said and len(words(claim.text)) > 1 and not _NO_PROSE.match(claim.text)


def group_of(claim: Claim) -> tuple[Claim, ...]:
    """The sentence with its neighbours. They need the same evidence, so one question serves."""
    return _groups(claim).get((claim.line, claim.text), (claim,))


@per_comment
def _groups(claim: Claim) -> dict[tuple[int, str], tuple[Claim, ...]]:
    runs: list[list[Claim]] = []
    claims = claims_of(claim.document, claim.comment)
    for each in (e for e in claims if is_worth_asking(e, examples=True)):
        run = runs[-1] if runs else []
        fits = 0 < len(run) < _MOST_SENTENCES and each.end_line - run[0].line < _MOST_LINES
        fits = fits and (each.in_page or each.role == run[0].role)
        if fits and each.sentence.section == run[0].sentence.section:
            run.append(each)
        else:
            runs.append([each])
    return {(each.line, each.text): tuple(run) for run in runs for each in run}


def importance(path: str) -> float:
    """More people and agents rely on some files than on others."""
    if is_agent_instructions(path) or is_readme(path) or path.endswith("SKILL.md"):
        return 1.4
    return 0.6 if is_test(path) else 1


def is_promise(claim: Claim) -> bool:
    return claim.role == "prose" and (surely_plans(claim.reading) or bool(awaited_words(claim)))
