"""Runs a function in a child process, so that its crash or endless loop costs one call.

The child is started on first use and serves every later call, until it dies or we do.
"""

import atexit
import contextlib
import faulthandler
import gc
import importlib
import marshal
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any, NamedTuple

MAX_EXTRA_MEMORY = 1 << 30

_SERVE = f"import sys; sys.path[:] = sys.argv[2:]; import {__name__} as m; m.serve(sys.argv[1])"
# The exit code of a child that ran out of time. faulthandler's watchdog gives 1.
if sys.platform == "win32":
    _OUT_OF_TIME = 1
else:
    _OUT_OF_TIME = -signal.SIGPROF


class CrashError(Exception):
    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.ran_out_of_time = code == _OUT_OF_TIME


class _Child(NamedTuple):
    requests: IO[bytes]
    answers: IO[bytes]
    pid: int
    wait: Callable[[], int]


class Isolated:
    """`function` is a module's own, takes and returns what marshal can carry, and never raises."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._child: _Child | None = None
        self._sent_ahead = 0
        self._lock = threading.Lock()
        atexit.register(self.stop)
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._disown)

    def __call__(self, seconds: float, *args: Any) -> Any:
        """Raises CrashError."""
        with self._lock:
            self._catch_up()
            requests, answers, *_ = self._child or self._start()
            try:
                _send(requests, (seconds, args, True))
                return _receive(answers)
            except (OSError, EOFError):
                raise CrashError(self.stop()) from None
            except BaseException:
                self.stop(at_once=True)
                raise

    def send_ahead(self, seconds: float, *args: Any) -> None:
        """Has the child work out an answer now, and keep it for the same call to come."""
        with self._lock, contextlib.suppress(OSError):
            _send((self._child or self._start()).requests, (seconds, args, False))
            self._sent_ahead += 1

    def stop(self, *, at_once: bool = False) -> int:
        """Gives the child's exit code."""
        if not self._child:
            return 0
        *_, pid, wait = self._child
        if at_once:
            os.kill(pid, signal.SIGTERM)
        self._disown()
        return wait()

    def _catch_up(self) -> None:
        """A call that was sent ahead may have ended the child, which is no fault of the next."""
        try:
            while self._child and self._sent_ahead:
                _receive(self._child.answers)
                self._sent_ahead -= 1
        except (OSError, EOFError):
            self.stop()

    def _disown(self) -> None:
        child, self._child, self._sent_ahead = self._child, None, 0
        for pipe in child[:2] if child else ():
            with contextlib.suppress(OSError):
                pipe.close()

    def _start(self) -> _Child:
        if sys.platform == "linux" and threading.active_count() == 1:
            self._child = _forked(self._function)
        else:
            name = f"{self._function.__module__}:{self._function.__name__}"
            # -P keeps the current folder, which is the repository's, off the import path.
            command = [sys.executable, "-P", "-c", _SERVE, name, *sys.path]
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert process.stdin and process.stdout
            self._child = _Child(process.stdin, process.stdout, process.pid, process.wait)
        if workers := sys.modules.get("multiprocessing.util"):
            # A worker process ends without running atexit.
            workers.Finalize(None, self.stop, exitpriority=0)
        return self._child


def serve(name: str) -> None:
    module, function = name.split(":")
    _serve(getattr(importlib.import_module(module), function), sys.stdin.buffer, sys.stdout.buffer)


if sys.platform == "linux":

    def _forked(function: Callable[..., Any]) -> _Child:
        """A fork starts in a millisecond, and a new interpreter in tens of them."""
        (requests_in, requests_out), (answers_in, answers_out) = os.pipe(), os.pipe()
        if pid := os.fork():
            os.close(requests_in)
            os.close(answers_out)
            pipes = os.fdopen(requests_out, "wb"), os.fdopen(answers_in, "rb")
            return _Child(*pipes, pid, lambda: os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        try:
            # The parent's objects are never collected here, and its pipes to git not held open.
            gc.freeze()
            os.dup2(requests_in, 0)
            os.dup2(answers_out, 1)
            os.closerange(3, os.sysconf("SC_OPEN_MAX"))
            _serve(function, os.fdopen(0, "rb"), os.fdopen(1, "wb"))
        finally:
            os._exit(0)


def _serve(function: Callable[..., Any], requests: IO[bytes], answers: IO[bytes]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.disable()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    _limit_resources()
    kept: dict[tuple[Any, ...], Any] = {}
    with contextlib.suppress(OSError, EOFError):
        while True:
            seconds, args, is_awaited = _receive(requests)
            _end_after(seconds)
            answer = kept.pop(args) if args in kept else function(*args)
            _end_after(0)
            if not is_awaited:
                kept[args] = answer
            _send(answers, answer if is_awaited else None)


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        # A core file would land in the user's repository.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(OSError, ValueError), open("/proc/self/statm", "rb") as sizes:
            limit = int(sizes.read().split()[0]) * resource.getpagesize() + MAX_EXTRA_MEMORY
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _end_after(seconds: float) -> None:
    """Both work while native code runs. Processor time is fair on a busy machine. 0 cancels."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True, file=2)
    else:
        faulthandler.cancel_dump_traceback_later()


def _send(pipe: IO[bytes], value: Any) -> None:
    data = marshal.dumps(value)
    pipe.write(len(data).to_bytes(8) + data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    """Raises EOFError, by way of marshal, if the other side is gone."""
    return marshal.loads(pipe.read(int.from_bytes(pipe.read(8))))
