"""Reads comments, docs and code as dated facts and finds the ones that the code contradicts.

The public names load on first use, to keep the hook quick.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"
_HOMES = {
    **dict.fromkeys(("check", "export", "facts", "recall"), "api"),
    **dict.fromkeys(("Finding", "Result"), "core.finding"),
    "Citation": "core.citation",
    "Fact": "core.fact",
    "StilltrueError": "core.errors",
}

if TYPE_CHECKING:
    from .api import check as check
    from .api import export as export
    from .api import facts as facts
    from .api import recall as recall
    from .core.citation import Citation as Citation
    from .core.errors import StilltrueError as StilltrueError
    from .core.fact import Fact as Fact
    from .core.finding import Finding as Finding
    from .core.finding import Result as Result
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)
