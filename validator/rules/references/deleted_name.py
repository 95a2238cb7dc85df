"""A sentence has the unusual name of a file that was deleted or renamed, in any form or place."""

import re
from collections.abc import Iterator

from ....extractor.claim import Claim
from ....extractor.claims.path_mention import FILE_ENDINGS
from ....resolver.mentions.paths import is_conventional
from ....resolver.mentions.tokens import FileName
from ....resolver.project.places import is_rare, tail_of
from ...rule import Lead
from ._mention_rule import Sort
from .paths import watch

# An address goes first, so that it is passed over.
_NAME = r"\w+://\S+|(?<![\w.*}>-])((?:[\w.-]+[/\\])*[\w-][\w.-]*\.(\w+))(?![\w(/-]|\.\w)"
# Data and settings are as often the reader's, or what a run leaves behind.
_ENDINGS = FILE_ENDINGS - {*"txt csv xml json jsonc jsonl yml yaml toml ini cfg conf lock".split()}


def read(claim: Claim) -> Iterator[FileName]:
    chunks = " ".join([each for each in claim.text.split() if "." in each[:-1]])
    for written, ending in dict.fromkeys(re.findall(_NAME, chunks)):
        *folders, name = tail_of(written.replace("\\", "/")).split("/")
        if ending in _ENDINGS and is_rare(name) and not is_conventional(name):
            yield FileName(written, "/".join((*folders[-1:], name)))


_NAMES = Sort(read=read, lead=lambda file, *_: Lead("deletion", file.tail))
RULES = (_NAMES.rule("missing-file", watch=watch),)
