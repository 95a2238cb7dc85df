"""One snapshot, as the resolver and the rules see it."""

import contextlib
import functools
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from datetime import date
from sys import intern
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from ..core.config import Config
from ..core.errors import UnreadableError
from ..core.finding import Evidence
from ..core.text import lines_with, tokens
from ..extractor.claim import Claim
from ..extractor.document import Document
from ..extractor.language import language_of
from ..repository.repo import Repository
from ..repository.snapshot import Snapshot
from .finder import Finder
from .parse_cache import Digest, ParseCache

if TYPE_CHECKING:
    from .changes.comparison import Comparison

P = ParamSpec("P")
T = TypeVar("T")

_MAX_EXCERPT = 200
_START = 3
_MAX_ANSWERS = 15_000
_OUTSIDE = frozenset(("tags", "remote", "packages"))


class RunContext(NamedTuple):
    """What all the views of one run share."""

    repo: Repository
    parse_cache: ParseCache
    config: Config
    today: date


class View:
    """Every question leaves a key in `reads`, so an audit knows which changes outdate a verdict.

    The keys are `file:PATH`, `imports:PATH`, `declared:PATH`, `name:TOKEN`, `start:ABC` (of a
    token), `part:NAME` (of a path), `folder:PATH/`, `paths`, `packages`, `today`, `tags` and
    `remote`. The view of an earlier snapshot has the checked one as `later`, and its commit's
    change as `made_by`.
    """

    def __init__(
        self, context: RunContext, snapshot: Snapshot, finder: Finder, later: "View | None" = None
    ) -> None:
        self.later = later
        self.made_by: Callable[[], Comparison] | None = None
        self.context = context
        self.snapshot = snapshot
        self.config = context.config
        self.reads: set[str] = set()
        self.unreadable: dict[str, str] = {}
        self.answers: dict[Hashable, tuple[Any, tuple[str, ...]]] = {}
        self._finder = finder

    @property
    def today(self) -> date:
        self.reads.add("today")
        return self.context.today

    @property
    def day(self) -> date | None:
        """When the commit was authored."""
        commit = self.snapshot.commit
        if not commit:
            return None
        return date.fromisoformat(self.context.repo.objects.commit(commit).citation.date)

    @property
    def paths(self) -> list[str]:
        """Every file. Slow for an old snapshot and outdated by any new file: prefer the others."""
        self.reads.add("paths")
        return sorted(self.snapshot.blobs)

    def tags(self) -> list[str]:
        """The names of the tags on this commit and its ancestors."""
        self.note({"tags"})
        commit = self.snapshot.commit
        asked = ("for-each-ref", "--format=%(refname:strip=2)", f"--merged={commit}", "refs/tags")
        return (self.context.repo.git.ask(*asked) or "").split() if commit else []

    @property
    def remote(self) -> str:
        """The address of `origin`, or ""."""
        self.note({"remote"})
        return self.context.repo.origin_url

    def content_id(self, path: str) -> str | None:
        """Equal for equal bytes. It is "" for a link or a submodule, and None for no file."""
        self.reads.add(f"file:{path}")
        return self.snapshot.blob_of(path)

    def exists(self, path: str) -> bool:
        """Whether there is such a file, link or submodule."""
        self.reads.add(f"part:{path.rpartition('/')[2]}")
        return self.snapshot.blob_of(path) is not None

    def listing(self, folder: str) -> list[str]:
        """The names in a folder, "" or "a/b/". A folder's name ends in "/"."""
        self.reads.add(f"folder:{folder}")
        try:
            return self.snapshot.listing(folder)
        except UnreadableError:
            return []

    def files_ending(self, tail: str) -> list[str]:
        """The files whose path ends with these whole parts. A leading "/" means the top."""
        name = tail.rpartition("/")[2]
        self.reads.add(f"part:{name}")
        tail = "//" + tail[1:] if tail.startswith("/") else "/" + tail
        paths = (path for path in self._finder.with_part(name) if f"//{path}".endswith(tail))
        return [path for path in paths if self.snapshot.blob_of(path) is not None]

    def files_under(self, tail: str) -> Iterator[str]:
        """The files at any depth under the folders whose path ends so."""
        name = tail.rstrip("/").rpartition("/")[2]
        self.reads.add(f"part:{name}")
        tail = ("/" + tail).rstrip("/") + "/"
        for path in self._finder.with_part(name):
            if tail in f"//{path}" and self.snapshot.blob_of(path) is not None:
                yield path

    def candidates(self, token: str, folder: str | None = None) -> list[str]:
        """Files that may hold the token. The caller looks into each; see `symbols.py`.

        With `folder`, "" or "a/b/", only those directly in it.
        """
        self.reads.add(f"name:{token}")
        paths = self._finder.with_token(token)
        if folder is None:
            return paths
        return [p for p in paths if p.startswith(folder) and p.find("/", len(folder)) < 0]

    def candidates_with(self, words: str) -> list[str]:
        """Files that may hold every token of a name such as `left-pad`."""
        wanted = sorted(tokens(words))
        self.reads.update(f"name:{token}" for token in wanted)
        found = [set(self._finder.with_token(token)) for token in wanted]
        return sorted(set.intersection(*found)) if found else []

    def tokens_like(self, word: str) -> Iterable[str]:
        """Tokens that may stand in some file, in lower case, and that start as the word does."""
        self.reads.add(start_key(word))
        return self._finder.starting_with(word[:_START].lower())

    def text(self, path: str) -> str | None:
        """None if the file is absent or unreadable; `exists` tells which."""
        self.reads.add(f"file:{path}")
        try:
            blob = self.snapshot.blob_of(path)
            return self.context.parse_cache.text(self.snapshot, blob) if blob else None
        except UnreadableError as error:
            self.unreadable[path] = str(error)
            return None

    def document(self, path: str) -> Document | None:
        """None if the file is absent, unreadable or in no language that we know."""
        return self.outline(path, f"file:{path}")

    def outline(self, path: str, key: str) -> Document | None:
        """The same, for a caller that reads only what a narrower key covers."""
        self.reads.add(key)
        language = language_of(path)
        try:
            if language and path not in self.unreadable and (blob := self.snapshot.blob_of(path)):
                return self.context.parse_cache.document(self.snapshot, path, blob, language)
        except UnreadableError as error:
            self.unreadable[path] = str(error)
        return None

    def excerpt(self, path: str, claim: Claim) -> Document | None:
        """Only the functions that hold a later snapshot's sentence, if they can be cut out."""
        language = language_of(path)
        if not language or not language.grammar or not (text := self.text(path)):
            return None
        blob = self.snapshot.blob_of(path) or ""
        return self.context.parse_cache.excerpt(claim, path, blob, text, language)

    def digest(self, path: str) -> Digest | None:
        """Leaves no key: use it on `candidates`, whose key covers it."""
        try:
            if path not in self.unreadable and (blob := self.snapshot.blob_of(path)):
                return self.context.parse_cache.digest(self.snapshot, path, blob, language_of(path))
        except UnreadableError as error:
            self.unreadable[path] = str(error)
        return None

    def digest_for(self, path: str, token: str) -> Digest | None:
        """A digest that is right about one token.

        An old file that has the token on the same lines as the `later` view's is not parsed.
        """
        later = self.later
        with contextlib.suppress(UnreadableError):
            old, new = self.snapshot.blob_of(path), later and later.snapshot.blob_of(path)
            if later and old and new and old != new and language_of(path):
                text = self.context.parse_cache.text
                texts = text(self.snapshot, old), text(later.snapshot, new)
                then, now = (set(lines_with(each, token)) for each in texts)
                if not then:
                    return Digest("", "", "")
                if then == now:
                    return later.digest(path)
        return self.digest(path)

    def may_use(self, path: str, token: str) -> bool:
        """False only if the file's code and strings lack the token in any case. Parses nothing."""
        digest = self._known_digest(path)
        return not digest or f" {token.lower()} " in f"{digest.code}{digest.strings}".lower()

    def _known_digest(self, path: str) -> Digest | None:
        language = language_of(path)
        try:
            blob = self.snapshot.blob_of(path)
        except UnreadableError:
            return None
        return self.context.parse_cache.known_digest(blob, language) if blob and language else None

    def defines(self, path: str, name: str) -> bool:
        """Leaves no key, like `digest`."""
        language = language_of(path)
        try:
            if language and path not in self.unreadable and (blob := self.snapshot.blob_of(path)):
                if not self.context.parse_cache.may_define(self.snapshot, blob, language, name):
                    return False
                digest = self.digest_for(path, name)
                return bool(digest and f" {name} " in digest.defined)
        except UnreadableError as error:
            self.unreadable[path] = str(error)
        return False

    def may_have_at_top(self, path: str, name: str) -> bool:
        """False only if the name is not defined at the file's top level. Leaves no key."""
        language = language_of(path)
        with contextlib.suppress(UnreadableError):
            if language and (blob := self.snapshot.blob_of(path)):
                return self.context.parse_cache.may_have_at_top(self.snapshot, blob, language, name)
        return True

    def imported(self, path: str) -> Collection[str]:
        """The modules that a file seems to import, by its text. Leaves no key, like `digest`."""
        language = language_of(path)
        try:
            if language and language.import_patterns and (blob := self.snapshot.blob_of(path)):
                return self.context.parse_cache.imported(self.snapshot, blob, language)
        except UnreadableError as error:
            self.unreadable[path] = str(error)
        return ()

    def evidence(self, path: str, line: int, message: str, *, past: bool = False) -> Evidence:
        """`past` is for a binding's evidence, which is shown beside a later snapshot."""
        lines = (self.text(path) or "").split("\n", line)
        excerpt = lines[line - 1].rstrip()[:_MAX_EXCERPT] if 0 < line <= len(lines) else ""
        return Evidence(path, line, message, excerpt, self.snapshot.commit if past else None)

    def past_place(self, path: str, message: str) -> Evidence:
        """A binding's evidence, where that is a whole file and no line of it."""
        return Evidence(path, 1, message, "", self.snapshot.commit)

    def note(self, keys: Collection[str]) -> None:
        """An old commit never changes, but some of what it is judged by can, so `later` is told."""
        self.reads.update(keys)
        if self.later:
            self.later.reads |= _OUTSIDE.intersection(keys)

    @contextlib.contextmanager
    def recording(self) -> Iterator[set[str]]:
        """Collects the keys of the questions asked inside it, apart from all others."""
        outer, self.reads = self.reads, set()
        try:
            yield self.reads
        finally:
            self.reads = outer


def start_key(token: str) -> str:
    return f"start:{token[:_START].lower()}"


def folders_above(path: str) -> list[str]:
    """The folders that a path lies in, nearest first: "a/b/", "a/" and ""."""
    return [path[: at + 1] for at in range(len(path) - 1, -1, -1) if path[at] == "/"] + [""]


def per_view(function: Callable[Concatenate[View, P], T]) -> Callable[Concatenate[View, P], T]:
    """Remembers an answer with its keys. Any cache of a view's answers must go through this."""

    @functools.wraps(function)
    def remembering(view: View, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, args, *kwargs.items())
        if not (known := view.answers.get(key)):
            with view.recording() as reads:
                known = function(view, *args, **kwargs), tuple(map(intern, reads))
            if len(view.answers) >= _MAX_ANSWERS:
                view.answers.clear()
            view.answers[key] = known
        view.note(known[1])
        return cast("T", known[0])

    return remembering
