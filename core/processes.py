"""Ends a command that we started in a session of its own, with all that it started in turn."""

import contextlib
import os
import signal
import subprocess
import sys


def end_process_tree(pid: int) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        else:
            os.killpg(pid, signal.SIGKILL)
