"""What has become of the things that a sentence names, since the commit that wrote it."""

import posixpath
from collections import Counter
from collections.abc import Iterator

from ...core.text import longest_token
from ...extractor.claim import Claim
from ...extractor.claims.migration_promise import awaited_words
from ...extractor.file_roles import is_own_code, is_test
from ...extractor.manifests import is_manifest
from ...repository.change import Edit
from ...resolver.changes.comparison import Comparison
from ...resolver.changes.listing import changes_in
from ..engine.session import Session
from .evidence import change_rows, uses_of
from .question import Passage, remark
from .terms import telling_words, terms_of

_WORDS, _EXAMPLES, _LISTED = 4, 4, 10


def lost_names(session: Session, claim: Claim, since: str | None = None) -> list[str]:
    """The sentence's names that some code has lost."""
    named = (longest_token(t.text) for t in claim.reading.words if t.is_a("name", "marked", "flag"))
    return [e for e in dict.fromkeys(named) if e and _removals(session, e, since)]


def promise_history(session: Session, claim: Claim, since: str | None) -> Iterator[Passage]:
    if not since:
        return
    history, then, now = session.history, session.view_at(since), session.view
    dates = f"It dates from {history.cite(since).date}, and the last commit from {now.day}."
    said = telling_words(f"{awaited_words(claim)} {claim.text} {claim.sentence.paragraph}")[:_WORDS]
    asked = ("log", "--first-parent", "--no-show-signature", "-z", "--format=%as %s")
    log = session.repo.git.run(*asked, f"{since}..{history.tip}", "--").decode(errors="replace")
    terms = terms_of("\n".join(said))
    shared = {line: terms & terms_of(line) for line in log.split("\0")}
    counts = Counter(term for each in shared.values() for term in each)
    best = sorted(shared, key=lambda line: -round(sum(counts[t] ** -0.3 for t in shared[line]), 6))
    subjects = sorted(line for line in best[:_LISTED] if shared[line])
    yield Passage("Later commits that speak of it", tuple(map(remark, (dates, *subjects))))
    yield from (word_history(session, word, claim, since) for word in said[:2])
    paths = [p for p in then.paths if is_own_code(p) and (is_manifest(p) or not now.exists(p))]
    change = Comparison(then, now, paths)
    listed = (e for p in filter(is_manifest, paths) for e in changes_in(change, p, "dependency"))
    gone = [each for each in listed if each.verb in ("removed", "replaced")]
    gone.sort(key=lambda each: -len(_removals(session, longest_token(each.old.name), since)))
    rows = [*change_rows(gone[:_LISTED], "A commit")]
    for folder, files in sorted(change.emptied.items(), key=lambda e: -len(e[1]))[:_EXAMPLES]:
        rows.append(remark(f"{folder} had {len(files)} files, and is gone or moved.", files[0]))
    # A move to another language or build tool shows in the endings of the files.
    old, new = (Counter(posixpath.splitext(path)[1] for path in view.paths) for view in (then, now))
    moved = (e for e, _ in (old + new).most_common(25) if not old[e] / 2 < new[e] < old[e] * 4)
    rows += [remark(f"Files ending in {e}: {old[e]} then, {new[e]} now.") for e in moved if e]
    yield Passage("What the project has given up since", tuple(rows))
    if claim.owner and not claim.owner.local:
        yield uses_of(claim.owner.name, claim, now)
    yield from (word_history(session, word, claim, since) for word in said[2:])


def word_history(session: Session, word: str, claim: Claim, since: str | None) -> Passage:
    view, uses = session.view, uses_of(word, claim, session.view)
    having = set(view.candidates(word))
    left = {e.path: e for e in reversed(_removals(session, word, since)) if e.path not in having}
    rows = [remark(f'{len(left)} files have lost "{word}" or were deleted with it.')]
    for path in sorted(left, key=lambda p: (is_test(p), word.lower() not in p.lower()))[:_EXAMPLES]:
        edit, cited = left[path], session.history.cite(left[path].commit)
        # The commit's list of changes tells whether a file only moved, or what replaced an import.
        comparison, who = session.comparison_at(edit.commit), f"{cited.date} ({cited.subject})"
        listed = changes_in(comparison, path, "import" if edit.new else "file")
        named = [e for e in listed if not edit.new or word.lower() in e.old.name.lower()]
        rows += change_rows(named[:1], who) or [remark(f'{who} took "{word}" out of {path}.', path)]
    return Passage(f'What has become of "{word}"', (*rows, *uses.rows))


def _removals(session: Session, word: str, since: str | None) -> list[Edit]:
    """The edits since that commit that took the word out of some code, newest first."""
    history = session.history_index
    edits = (e for each in {word, word.lower(), word.title()} for e in history.removals(each))
    oldest = history.age.get(since or "", len(history.age))
    later = (e for e in edits if history.age[e.commit] < oldest and is_own_code(e.path))
    return sorted(later, key=lambda edit: (history.age[edit.commit], edit.path))
