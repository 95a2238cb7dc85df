"""Reads the files and folders that a sentence mentions or links to."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..claim import Claim, per_comment
from ..file_roles import is_agent_instructions
from ..uses.trees import tree_of

if TYPE_CHECKING:
    from markdown_it.token import Token

FILE_ENDINGS = frozenset(
    "py pyi pyx js jsx mjs cjs ts tsx mts cts vue svelte go rs java kt kts scala c h cc cpp hpp cs"
    " rb php sh bash bat ps1 pl lua tcl swift sql proto md mdx rst txt adoc html css scss xml yml"
    " yaml toml ini cfg conf json jsonc lock gradle mk cmake in patch diff ipynb png svg gif jpg"
    " csv tf tac service mdc jsonl astro tmpl jinja j2 hbs erb sln csproj".split()
)
_CUE = re.compile(r"[\w.]/|\.[A-Za-z]|\]\(|doc[:}]`|\bcd ")
_DIRECTIVE = r"\.\. (?:literalinclude|include|image|figure):: (\S{1,300})"
# How MkDocs, mdBook, Jekyll, VitePress, MDX and Sphinx take in another file or page.
INCLUDE = (
    r"""(?:-8<-+ ["']|\{\{ ?#\w*include |\{!>? ?|\{%-? link |<!-- ?@?include: ?"""
    r"""|^import \w+ from ["'](?=\..*\.md)"""
    r"""|[:{](?:doc|download)[:}]`(?:[^`<]*<|(?=[^`<]*`)))([\w./-]*\w)"""
)
_CD = r"(?:^|\$ |&& )cd ([\w-]+(?:/[\w-]+)?)(?: |$)"
_IN_TOCTREE = r"(?:^|<)([\w./-]+)>?$"
_URL = r"\b\w{2,8}://[^\s<>`\"')\]]*"
# The label of a link to elsewhere is the name of a foreign file as often as of one of ours.
_ELSEWHERE = rf"(?:\[[^\[\]]{{0,200}}\]\(|`[^`<]{{0,200}}<)?{_URL}"
_BY_REFERENCE = r"\[[^\[\]]+\]\[([^\[\]]+)\]"
_FORGE = (
    # Only a host of raw files gives the branch at once. A site of docs has its editions there.
    r"https://(?:raw\.|(?!(?:[\w.-]+/){3}ma(?:in|ster)/))[\w.-]+/([\w.-]+/[\w.-]+)/"
    r"(?:(?:-/)?(?:blob/|tree/|raw/)?(?:refs/heads/)?(?:main|master)/(.+)"
    r"|actions/(workflows/[\w.-]+\.ya?ml)(?!.*branch))"
)
_LABEL = rf"`(((?:[\w.-]+/)+)[\w.-]+\.\w+)`\)?\]\((?=(\S+)){_FORGE}"
_IMPORT = r"(?:^|(?<=\s))@((?:[\w.-]+/)*[\w.-]+\.md)\b"
_PATH = re.compile(r"(?<![\w$%{}<>~@.:/\\-])(?<!\w\*)[\w./@+-]++(?:(?:#|::?)[A-Za-z_][\w.:]*+)?")
_PLACE = r"([^#:]+)(?:(?:#|::?)(.*))?"


class PathMention(NamedTuple):
    """A `link` is followed from its page; a `url` names the default branch of `repository`.

    An `include` may also start from a folder above. A `tree`'s path is put together from the lines
    above. `fragment` is what follows a link's "#". Once it is bound, `meant` is what it led to from
    the file `written_in`.
    """

    path: str
    form: Literal["text", "link", "include", "url", "tree"] = "text"
    symbol: str = ""
    repository: str = ""
    fragment: str = ""
    offsets: tuple[int, ...] = ()
    meant: str = ""
    written_in: str = ""

    @property
    def subject(self) -> str:
        return self.path

    @property
    def name(self) -> str:
        return self.subject

    @property
    def is_link(self) -> bool:
        return self.form in ("link", "include", "url")

    @property
    def is_route(self) -> bool:
        """Whether it is spelled as a site's address, and not as a file's."""
        ending = posixpath.splitext(self.path)[1][1:]
        is_bare = ending == "html" or not ending.isalnum() or ending.isdigit()
        return is_bare and self.form in ("link", "include")


@lru_cache(maxsize=4)
def path_mentions(claim: Claim) -> tuple[PathMention, ...]:
    """Each path once, with all its offsets. A link's own label counts as the link."""
    if tree := tree_of(claim):
        return (PathMention(tree[claim.line], "tree"),) if claim.line in tree else ()
    is_listed = claim.sentence.fence == "toctree"
    if not (is_listed or _CUE.search(claim.text)) or _is_in_tie(claim):
        return ()
    found: dict[tuple[str, str], PathMention] = {}
    taken = re.finditer(_IN_TOCTREE if is_listed else INCLUDE, claim.text) if claim.in_page else ()
    included = [PathMention(each[1], "include", offsets=(each.start(1),)) for each in taken]
    # What follows the path of an include is a label in that file, and no symbol.
    written = (e for e in _in_text(claim) if all(e.path != each.path for each in included))
    for each in (*links(claim), *included, *written):
        first = found.setdefault((each.path, each.symbol), each)
        offsets = tuple(dict.fromkeys(first.offsets + each.offsets))
        found[each.path, each.symbol] = first._replace(offsets=offsets)
    for label in re.finditer(_LABEL, claim.text) if "://" in claim.text else ():
        # It names another file of the folder that the link leads to.
        path, folder, address, repository = label.groups()[:4]
        if folder in address and path not in address:
            named = PathMention(path, repository=repository, offsets=(label.start(1),))
            found.setdefault((path, ""), named)
    return tuple(each for each in found.values() if each.path.strip("./"))


@lru_cache(maxsize=4)
def links(claim: Claim) -> tuple[PathMention, ...]:
    """Links, forges' addresses and an agent file's imports. One within its page has no path."""
    found = [
        _linked(address, offset)
        for offset, address in (_addresses(claim) if claim.in_page and claim.role != "code" else ())
        if not re.search(r"[:{$*]|^//", address)
    ]
    for url in re.finditer(_URL, claim.text) if "://" in claim.text else ():
        if match := re.match(_FORGE, url[0].rstrip(".,;:}")):
            link = _linked(
                match[2] or f".github/{match[3]}", url.start() + match.start(2 if match[2] else 3)
            )
            found.append(link._replace(form="url", repository=match[1]))
    return tuple(found)


def _addresses(claim: Claim) -> Iterator[tuple[int, str]]:
    text = claim.text
    if claim.path.endswith(".rst"):
        yield from ((each.start(1), each[1]) for each in [re.match(_DIRECTIVE, text)] if each)
        return
    if "@" in text and is_agent_instructions(claim.path):
        yield from ((each.start(1), each[1]) for each in re.finditer(_IMPORT, text))
    if not any(cue in text for cue in ("](", "]:", "href=", " to=", "src=", "srcset=")):
        return
    from ..syntax.markdown import addresses_in

    starts = dict(enumerate((0, *claim.sentence.breaks), claim.line))
    for block in {id(b): b for line in starts if (b := _blocks(claim).get(line))}.values():
        for line, column, address in addresses_in(block, claim.comment.lines):
            at = (
                starts[line] + column - claim.position_of(starts[line])[1] if line in starts else -1
            )
            if at >= 0 and text.startswith(address, at):
                yield at, address


@per_comment
def _blocks(claim: Claim) -> dict[int, "Token"]:
    """The innermost block on each line. A definition that no link uses shows nowhere."""
    from ..syntax.markdown import blocks_of

    page = claim.comment.text
    return {
        line + 1: block
        for block in blocks_of(page)
        if block.type != "definition" or page.lower().count(f"[{block.meta['label']}]".lower()) > 1
        for line in range(*block.map or (0, 0))
    }


def _is_in_tie(claim: Claim) -> bool:
    """The targets of `LINT.ThenChange` have a rule of their own, and labels that are no symbols."""
    if claim.in_page:
        return "LINT.ThenChange" in claim.text
    above = " ".join(claim.comment.lines[: claim.line - claim.comment.line])
    _, directive, rest = above.rpartition("LINT.ThenChange")
    return "LINT.ThenChange" in claim.text or (bool(directive) and ")" not in rest)


def _linked(address: str, offset: int) -> PathMention:
    from urllib.parse import unquote

    path, _, fragment = unquote(address).partition("#")
    return PathMention(path.partition("?")[0], "link", fragment=fragment, offsets=(offset,))


def _in_text(claim: Claim) -> Iterator[PathMention]:
    text = claim.text
    text = re.sub(_ELSEWHERE, lambda each: " " * len(each[0]), text) if "://" in text else text
    for link in re.finditer(_BY_REFERENCE, text) if "][" in text else ():
        if f"[{link[1]}]: http" in claim.comment.text:
            text = text.replace(link[0], " " * len(link[0]))
    for entered in re.finditer(_CD, text) if claim.in_page and claim.role == "code" else ():
        yield PathMention(entered[1], offsets=(entered.start(1),))
    for match in _PATH.finditer(text):
        if "." not in match[0][:-1] and "/" not in match[0]:
            continue
        place = re.fullmatch(_PLACE, match[0].rstrip(".:"))
        after = text[match.end() : match.end() + 2]
        # Where a page's link leads is for the grammar to say.
        is_address = claim.in_page and text.endswith(("](", "](<", "]: ", '="'), 0, match.start())
        is_pattern = after.startswith(tuple("({<$%*[")) and after != "**"
        # The folder of a pattern is named in full.
        is_folder = match[0][-1] == "/" and match[0].count("/") > 1
        is_pattern &= not (is_folder and claim.in_page and claim.role == "prose")
        if not place or is_address or is_pattern:
            continue
        path = place[1]
        stem, _, ending = path.rpartition("/")[2].rpartition(".")
        is_file = (ending in FILE_ENDINGS and len(stem) > 1) or stem == ".env"
        is_marked = path.endswith("/") or path.startswith(("./", "../")) or after[:1] == "`"
        is_marked = is_marked or path.count("/") > 1 or "." in path
        if is_file or ("/" in path and (is_marked or _is_run(claim, path))):
            symbol = (place[2] or "") if is_file else ""
            yield PathMention(path, symbol=symbol, offsets=(match.start(),))


def _is_run(claim: Claim, path: str) -> bool:
    if not (claim.in_page and claim.role == "code" and claim.text.strip("$ ") != path):
        return False
    from ..uses.command_lines import files_run

    return path in files_run(claim)
