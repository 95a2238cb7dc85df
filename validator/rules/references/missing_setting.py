"""A sentence names an environment variable, a setting or a flag that the code no longer reads."""

import re
from collections.abc import Iterator

from ....core.text import longest_token
from ....extractor.prose.tokens import is_distinctive
from ....resolver.changes.comparison import Comparison
from ....resolver.names.symbols import code_candidates, kin_of, stands_in
from ...rule import SearchTerm
from ._declared import declared_terms, gone_rule

_FLAG = r"""["'](?:--([a-z][\w-]+)|([a-z]+(?:-[a-z0-9]+)+))["' =]"""


def watch(change: Comparison) -> Iterator[SearchTerm]:
    yield from declared_terms(change, "variable", "key", "flag")
    # Where no framework is known, only the literal shows.
    for token in change.removed_tokens:
        if "_" in token and is_distinctive(token) and not _is_in_source(change, token):
            yield SearchTerm((token,))
    for _, line in change.removed_lines:
        for flag in map("".join, re.findall(_FLAG, line)) if "-" in line else ():
            yield SearchTerm((longest_token(flag),), f"--{flag}")


def _is_in_source(change: Comparison, token: str) -> bool:
    paths = filter(kin_of, code_candidates(change.head, token))
    return any(stands_in(change.head, path, token, strings=True) for path in paths)


RULES = (gone_rule("missing-setting", "settings", watch, in_comments=True),)
