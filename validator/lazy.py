"""Lets a rule keep its work in a module that is loaded only when a sentence needs it."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any


def lazily(package: str | None, module: str, **parts: str) -> dict[str, Any]:
    """Arguments for `Rule`. Each part, such as `read`, is the function of that name in `module`."""

    def part(function: str) -> Callable[..., Any]:
        return lambda *args: _loaded(package, module, function)(*args)

    return {name: part(function) for name, function in parts.items()}


@cache
def _loaded(package: str | None, module: str, function: str) -> Any:
    return getattr(import_module(f".{module}", package), function)
