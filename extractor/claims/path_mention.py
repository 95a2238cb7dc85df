"""Reads the files and folders that a sentence mentions or links to."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple
from urllib.parse import unquote

from ..claim import Claim

FILE_ENDINGS = frozenset(
    "py pyi pyx js jsx mjs cjs ts tsx mts cts vue svelte go rs java kt kts scala c h cc cpp hpp cs"
    " rb php sh bash bat ps1 pl lua tcl swift sql proto md mdx rst txt adoc html css scss xml yml"
    " yaml toml ini cfg conf json jsonc lock gradle mk cmake in patch diff ipynb png svg gif jpg"
    " csv tf tac service".split()
)
_CUE = re.compile(r"\w/|\.[A-Za-z]|\]\(")
_LINK = re.compile(
    r"\]\(<?([^()\s<>]{1,300})>?(?: \"[^\"]*\")?\)|^\[[^\]^]{1,80}\]: (\S{1,300})"
    r"|^\.\. (?:literalinclude|include|image|figure):: (\S{1,300})"
)
_URL = re.compile(r"\b\w{2,8}://[^\s<>`\"')\]]*")
_FORGE = re.compile(r"https://[\w.-]+/([\w.-]+/[\w.-]+)/(?:-/)?(?:blob|tree)/(?:main|master)/(.+)")
_PATH = re.compile(r"(?<![\w$%{}<>~@.:/\\-])(?<!\w\*)[\w./@+-]++(?:(?:#|::?)[A-Za-z_][\w.:]*+)?")
_PLACE = re.compile(r"([^#:]+)(?:(?:#|::?)(.*))?")


class PathMention(NamedTuple):
    """A `link` is followed from its page; a `url` names the default branch of `repository`."""

    path: str
    form: Literal["text", "link", "url"] = "text"
    symbol: str = ""
    repository: str = ""

    @property
    def subject(self) -> str:
        return self.path


@lru_cache(maxsize=4)
def path_mentions(claim: Claim) -> tuple[PathMention, ...]:
    text = claim.text
    if not _CUE.search(text) or _is_in_tie(claim):
        return ()
    found = []
    if "://" in text:
        for url in _URL.findall(text):
            if match := _FORGE.fullmatch(url.rstrip(".,;:")):
                found.append(PathMention(_target(match[2]), "url", repository=match[1]))
        # A link's label is the name of a foreign file as often as of one of ours.
        text = _URL.sub(
            " ", re.sub(r"\[[^\[\]]{0,200}\]\((?=\w+://)|`[^`<]{0,200}<(?=\w+://)", "", text)
        )
    if claim.role != "code":
        for match in _LINK.finditer(text):
            target = _target(match[match.lastindex or 0])
            if target and not re.search(r"[:{$*]", target):
                found.append(PathMention(target, "link"))
        text = _LINK.sub(" ", text)
    found += _in_text(text)
    return tuple(dict.fromkeys(each for each in found if each.path.strip("./")))


def _is_in_tie(claim: Claim) -> bool:
    """The targets of `LINT.ThenChange` have a rule of their own, and labels that are no symbols."""
    if claim.in_page:
        return "LINT.ThenChange" in claim.text
    above = " ".join(claim.comment.lines[: claim.line - claim.comment.line])
    _, directive, rest = above.rpartition("LINT.ThenChange")
    return "LINT.ThenChange" in claim.text or (bool(directive) and ")" not in rest)


def _target(address: str) -> str:
    return unquote(re.split(r"[#?]", address)[0])


def _in_text(text: str) -> Iterator[PathMention]:
    for chunk in text.split():
        if "." not in chunk[:-1] and "/" not in chunk:
            continue
        for match in _PATH.finditer(chunk):
            after = chunk[match.end() :]
            place = _PLACE.fullmatch(match[0].rstrip(".:"))
            if not place or (after.startswith(tuple("({<$%*[")) and not after.startswith("**")):
                continue
            path = place[1]
            stem, _, ending = path.rpartition("/")[2].rpartition(".")
            is_file = ending in FILE_ENDINGS and len(stem) > 1
            is_marked = path.endswith("/") or path.startswith(("./", "../")) or after[:1] == "`"
            if is_file or ("/" in path and (is_marked or path.count("/") > 1 or "." in path)):
                yield PathMention(path, symbol=(place[2] or "") if is_file else "")
