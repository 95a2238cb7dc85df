"""The formats of `check`. Each is imported only when asked for, to keep the hook quick."""

from importlib import import_module

from ..core.finding import Result

FORMATS = ("text", "json", "github", "sarif", "gitlab")


def render(result: Result, format: str, *, color: bool = False) -> str:
    """The whole output, ending in a line break."""
    module = import_module(f".{format}", __package__)
    output: str = module.render(result, color=color) if format == "text" else module.render(result)
    return output
