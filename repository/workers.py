"""Spreads cold work over the machine's cores."""

import contextlib
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from .git import Git
from .repo import Repository

Job = TypeVar("Job")
Done = TypeVar("Done")

_MAX_WORKERS = 8
_MIN_JOBS = 4
_worker: Callable[[Any], Any]
_worker_repo: Repository


def run_jobs(
    repo: Repository,
    stage: str,
    start: Callable[[Repository], Callable[[Job], Done]],
    jobs: Sequence[Job],
) -> Iterator[Done]:
    """Yields each job's result in order. `start` makes a worker, once in each process.

    A job whose process dies is done again in this one.
    """
    done = 0
    if len(jobs) >= _MIN_JOBS and _cores() > 1 and repo.cache.folder:
        for result in _in_processes(repo, start, jobs):
            done += 1
            repo.progress(stage, done, len(jobs))
            yield result
    if done < len(jobs):
        worker = start(repo)
        for number in range(done, len(jobs)):
            yield worker(jobs[number])
            repo.progress(stage, number + 1, len(jobs))


def batches(items: Sequence[Job], size: int) -> list[Sequence[Job]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _in_processes(
    repo: Repository, start: Callable[[Repository], Callable[[Job], Done]], jobs: Sequence[Job]
) -> Iterator[Done]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    # Neither an SQLite connection nor a pipe to git may cross a fork.
    repo.close(is_pause=True)
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    count = min(_cores(), len(jobs), _MAX_WORKERS)
    pool = ProcessPoolExecutor(count, context, _start_worker, (repo.git, start))
    try:
        with contextlib.suppress(BrokenExecutor):
            yield from pool.map(_do, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(git: Git, start: Callable[[Repository], Callable[[Any], Any]]) -> None:
    global _worker, _worker_repo
    # A collection writes to every object, and we would then need our own copy of the parent's.
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _worker_repo = Repository(git)
    _worker = start(_worker_repo)


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(job: Any) -> Any:
    result = _worker(job)
    _worker_repo.cache.flush()
    return result
