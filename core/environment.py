"""Limits that a variable of the environment can change."""

import contextlib
import os

from .errors import StilltrueError


def number_from_environment(name: str, default: float, *, below: float) -> float:
    text = os.environ.get(name, "").strip() or default
    with contextlib.suppress(ValueError):
        if 0 < float(text) < below:
            return float(text)
    raise StilltrueError(f"{name} is {text!r}", f"make it a positive number below {below:g}")
