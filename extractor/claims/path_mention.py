"""Reads the files and folders that a sentence mentions or links to."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ..claim import Claim
from ..file_roles import is_agent_instructions

FILE_ENDINGS = frozenset(
    "py pyi pyx js jsx mjs cjs ts tsx mts cts vue svelte go rs java kt kts scala c h cc cpp hpp cs"
    " rb php sh bash bat ps1 pl lua tcl swift sql proto md mdx rst txt adoc html css scss xml yml"
    " yaml toml ini cfg conf json jsonc lock gradle mk cmake in patch diff ipynb png svg gif jpg"
    " csv tf tac service".split()
)
_CUE = re.compile(r"\w/|\.[A-Za-z]|\]\(")
_LINK = re.compile(
    r"\]\(<?([^()\s<>]{1,300})>?(?: \"[^\"]*\")?\)|^\[[^\]^]{1,80}\]: ([^\s\[]{1,300})"
    r"|<(?:a|img) [^<>]*(?<= )(?:href|src)=\"([^\"]{1,300})\""
    r"|^\.\. (?:literalinclude|include|image|figure):: (\S{1,300})"
)
_URL = re.compile(r"\b\w{2,8}://[^\s<>`\"')\]]*")
_FORGE = re.compile(
    r"https://[\w.-]+/([\w.-]+/[\w.-]+)/(?:(?:-/)?(?:blob|tree|raw)/(?:main|master)/(.+)"
    r"|actions/(workflows/[\w.-]+\.ya?ml))"
)
_IMPORT = r"(?:^|(?<=\s))@((?:[\w.-]+/)*[\w.-]+\.\w+)"
_PATH = re.compile(r"(?<![\w$%{}<>~@.:/\\-])(?<!\w\*)[\w./@+-]++(?:(?:#|::?)[A-Za-z_][\w.:]*+)?")
_PLACE = re.compile(r"([^#:]+)(?:(?:#|::?)(.*))?")


class PathMention(NamedTuple):
    """A `link` is followed from its page; a `url` names the default branch of `repository`.

    A `tree`'s path is put together from the lines above. `fragment` is what follows a link's "#".
    """

    path: str
    form: Literal["text", "link", "url", "tree"] = "text"
    symbol: str = ""
    repository: str = ""
    fragment: str = ""

    @property
    def subject(self) -> str:
        return self.path or f"#{self.fragment}"


@lru_cache(maxsize=4)
def path_mentions(claim: Claim) -> tuple[PathMention, ...]:
    if claim.in_page and claim.role == "code":
        from ..uses.trees import tree_of

        if tree := tree_of(claim):
            return (PathMention(tree[claim.line], "tree"),) if claim.line in tree else ()
    text = claim.text
    if not _CUE.search(text) or _is_in_tie(claim):
        return ()
    found = list(links(claim))
    if "://" in text:
        # A link's label is the name of a foreign file as often as of one of ours.
        text = _URL.sub(
            " ", re.sub(r"\[[^\[\]]{0,200}\]\((?=\w+://)|`[^`<]{0,200}<(?=\w+://)", "", text)
        )
    found += _in_text(text if claim.role == "code" else _LINK.sub(" ", text))
    unique = dict.fromkeys(each._replace(fragment="") for each in found)
    return tuple(each for each in unique if each.path.strip("./"))


def links(claim: Claim) -> Iterator[PathMention]:
    """Links, forges' addresses and an agent file's imports. One within its page has no path."""
    text = claim.text
    for url in _URL.findall(text) if "://" in text else ():
        if match := _FORGE.match(url.rstrip(".,;:")):
            address = match[2] or f".github/{match[3]}"
            yield _linked(address)._replace(form="url", repository=match[1])
    if claim.role == "code":
        return
    # In backticks, a link is shown and not followed.
    text = re.sub(r"(`+)[^`]+\1(?!\])", "x", text) if claim.in_page and "`" in text else text
    for match in _LINK.finditer(text):
        if not re.search(r"[:{$*]|^//", address := match[match.lastindex or 0]):
            yield _linked(address)
    if "@" in text and is_agent_instructions(claim.path):
        imported = (each for each in re.findall(_IMPORT, text) if each.endswith(".md"))
        yield from (PathMention(each, "link") for each in imported)


def _is_in_tie(claim: Claim) -> bool:
    """The targets of `LINT.ThenChange` have a rule of their own, and labels that are no symbols."""
    if claim.in_page:
        return "LINT.ThenChange" in claim.text
    above = " ".join(claim.comment.lines[: claim.line - claim.comment.line])
    _, directive, rest = above.rpartition("LINT.ThenChange")
    return "LINT.ThenChange" in claim.text or (bool(directive) and ")" not in rest)


def _linked(address: str) -> PathMention:
    from urllib.parse import unquote

    path, _, fragment = unquote(address).partition("#")
    return PathMention(path.partition("?")[0], "link", fragment=fragment)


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
