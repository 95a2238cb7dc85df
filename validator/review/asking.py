"""Puts the questions to a judge side by side, and keeps each answer as soon as it comes."""

import hashlib
import queue
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...core.environment import number_from_environment
from ...core.text import counted
from ...repository.repo import Repository
from .answers import Answer, answer_in
from .judges.judge import Judge, JudgeError
from .prompt import tokens_in
from .question import Question

_JOBS = 4
_FAILURES_IN_A_ROW = 4
_SECONDS_BEFORE_RETRY = 0.5


class Answers(NamedTuple):
    """`failure` says why some are missing. `is_mute` means that nothing asked was answered."""

    by_id: dict[str, Answer]
    failure: str = ""
    is_mute: bool = False


class Kept:
    """One judge's answers in the cache."""

    def __init__(self, repo: Repository, judge: str) -> None:
        self._repo = repo
        self._space = f"answers {hashlib.sha256(ascii(judge).encode()).hexdigest()[:16]}"

    def among(self, questions: Sequence[Question]) -> dict[str, Answer]:
        found = ((each.id, self._repo.cache.get(self._space, each.id)) for each in questions)
        return {id: Answer(*answer) for id, answer in found if answer}

    def add(self, id: str, answer: Answer) -> None:
        self._repo.cache.put(self._space, id, tuple(answer))
        self._repo.cache.flush()


def ask(
    repo: Repository, judge: Judge, questions: Sequence[Question], tell: Callable[[str], None]
) -> Answers:
    kept = Kept(repo, judge.name)
    answers = kept.among(questions)
    if not (new := list({q.id: q for q in questions if q.id not in answers}.values())):
        return Answers(answers)
    jobs = max(int(number_from_environment("STILLTRUE_JUDGE_JOBS", _JOBS, below=257)), 1)
    files = {row.path for each in new for p in each.passages for row in p.rows} - {""}
    tell(
        f"sending {counted(len(new), 'question')}, about {tokens_in(new):,} tokens from "
        f"{counted(len(files), 'file')}, to {judge.name}"
    )
    known, failure, failures = len(answers), "", 0
    # The outcome is None for a question that was never sent.
    outcomes: queue.Queue[tuple[str, Answer | JudgeError | None]] = queue.Queue()
    given_up = threading.Event()

    def work(share: list[Question]) -> None:
        for each in share:
            outcomes.put((each.id, None if given_up.is_set() else _ask(judge, each, given_up)))

    # Daemons, so that an interrupt does not wait for a slow endpoint.
    for start in range(min(jobs, len(new))):
        threading.Thread(target=work, args=[new[start::jobs]], daemon=True).start()
    try:
        for done in range(1, len(new) + 1):
            id, outcome = outcomes.get()
            if isinstance(outcome, Answer):
                kept.add(id, outcome)
                answers[id], failures = outcome, 0
            elif outcome:
                failure, failures = f"{judge.name}: {outcome}", failures + 1
                if failures >= _FAILURES_IN_A_ROW:
                    given_up.set()
            repo.progress("Asking", done, len(new))
    finally:
        given_up.set()
        judge.stop()
    return Answers(answers, failure, is_mute=len(answers) == known)


def _ask(
    judge: Judge, question: Question, given_up: threading.Event, tries: int = 2
) -> Answer | JudgeError:
    try:
        reply = judge.ask(question.prompt)
        return answer_in(reply) or JudgeError(f"its reply holds no answer: {reply[:80]!r}")
    except Exception as error:
        failure = error if isinstance(error, JudgeError) else JudgeError(repr(error), is_final=True)
    if failure.is_final:
        given_up.set()
    is_over = tries == 1 or not judge.needs_retries or given_up.wait(_SECONDS_BEFORE_RETRY)
    return failure if is_over else _ask(judge, question, given_up, tries - 1)
