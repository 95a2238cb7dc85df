"""Reads the paths in a drawn tree of folders."""

import re
from functools import lru_cache

from ..claim import Claim
from .surroundings import Example, example_of

_ENTRY = (
    r"([\s│|]*(?:[├└+`|\\][─-]+ ?)?\s*)(?:[\U0001f300-\U0001faff]\ufe0f? ?)?"
    r"([\w.@\[][\w./@\[\]-]*)(?:\s{2,}.*|\s[-#(←—/].*)?"
)
_PLAIN_FENCES = ("", "text", "txt", "tree", "bash", "sh", "plaintext")
_FEWEST_ENTRIES = 3


def tree_of(claim: Claim) -> dict[int, str]:
    """The whole path at each line of the tree that the sentence stands in, from the tree's top."""
    is_plain = claim.sentence.fence.lower() in _PLAIN_FENCES
    return _paths(example_of(claim)) if claim.role == "code" and claim.in_page and is_plain else {}


@lru_cache(maxsize=4)
def _paths(example: Example) -> dict[int, str]:
    paths: dict[int, str] = {}
    above: list[tuple[int, str]] = []
    is_drawn, entries = False, 0
    for claim in example.lines:
        line = claim.document.lines[claim.line - 1].rstrip()
        entry = re.fullmatch(_ENTRY, line)
        entries += bool(entry or re.search("[│├└]", line))
        if entry:
            depth, name = len(entry[1]), entry[2]
            while above and above[-1][0] >= depth:
                above.pop()
            is_drawn = is_drawn or bool(above and (entry[1].strip() or above[-1][1].endswith("/")))
            above.append((depth, name))
            if ".." not in name:
                paths[claim.line] = "/".join(part.strip("/") for _, part in above)
        elif mark := re.search(r"[├└][─ ]+", line):
            # What lies under an entry that cannot be read is unknown too.
            above = [each for each in above if each[0] < mark.end()] + [(mark.end(), "*")]
    known = {
        line: path.removeprefix("./")
        for line, path in paths.items()
        if "*" not in path and path != "."
    }
    # Amid other lines it is part of some program's output.
    is_alone = 2 * entries > sum(bool(re.search(r"\w", each.text)) for each in example.lines)
    return known if is_drawn and is_alone and len(known) >= _FEWEST_ENTRIES else {}
