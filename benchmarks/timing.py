"""Times whole processes, and watches the memory of all that they start. For Linux."""

import os
import statistics
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: bytes = b""


def run(command, cwd, env=None, feed=b"", watch_memory=False):
    """Without `watch_memory`, which costs time, the memory is that of the largest process."""
    began = time.perf_counter()
    process = subprocess.Popen(
        command,
        cwd=cwd,
        # Without bytecode, each start of an editable install would compile it.
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | (env or {}),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    peaks, done = [0], threading.Event()
    if watch_memory:
        threading.Thread(target=_watch, args=(process.pid, peaks, done), daemon=True).start()
    with process.stdin, suppress(BrokenPipeError):
        process.stdin.write(feed)
    with process.stdout:
        output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    done.set()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(map(str, command))} exited with {process.returncode}")
    kilobytes = max(peaks) if watch_memory else usage.ru_maxrss
    return Run(seconds, usage.ru_utime + usage.ru_stime, kilobytes / 1024, output)


def median(runs):
    seconds, cpu_seconds, megabytes, outputs = zip(*runs, strict=True)
    return Run(*map(statistics.median, (seconds, cpu_seconds)), max(megabytes), outputs[-1])


def _watch(pid, peaks, done):
    while not done.wait(0.5):
        peaks.append(_kilobytes(pid))


def _kilobytes(pid):
    """Of a process and its descendants, with shared pages counted once."""
    total = 0
    with suppress(OSError, IndexError):
        total = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
        for task in Path(f"/proc/{pid}/task").iterdir():
            total += sum(map(_kilobytes, (task / "children").read_text().split()))
    return total
