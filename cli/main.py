"""The `stilltrue` command: its streams and its exit codes."""

import contextlib
import gc
import io
import os
import sys

from ..core.errors import describe

# Every commit runs one of these, so they are spared what other commands can afford.
_HOOK_LINES = (["check", "--staged"], ["check", "--staged", "--hook"])


def script() -> int:
    """`main`, for a process that does nothing else."""
    code = main()
    if sys.argv[1:] in _HOOK_LINES:
        os._exit(code)  # All is written and closed, and taking the modules apart only costs time.
    return code


def main() -> int:
    """Exit 0: done. 1: something was found. 2: could not run."""
    # A run makes millions of small objects and few cycles.
    gc.set_threshold(50_000, 5, 5)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        code = _run(sys.argv[1:])
        sys.stdout.flush()
        gc.freeze()  # Spares a last collection on the way out.
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python would complain of the pipe again when it flushes on the way out.
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        if os.environ.get("STILLTRUE_DEBUG"):
            raise
        from .terminal import show_notices

        show_notices(" ".join(describe(error).split()))
        return 2
    return code


def _run(arguments: list[str]) -> int:
    if arguments in _HOOK_LINES:
        from .checking import run_check

        return run_check(staged=True, hook="--hook" in arguments)
    from .group import run

    return run()
