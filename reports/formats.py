"""The formats of `check`. Each is imported only when asked for, to keep the hook quick."""

from importlib import import_module

from ..core.finding import Result
from .wording import FIX

FORMATS = ("text", "json", "github", "sarif", "gitlab")


def render(
    result: Result, format: str, *, color: bool = False, top: int | None = None, fix: str = FIX
) -> str:
    """The whole output, ending in a line break. The options are those of the text."""
    options: dict[str, dict[str, object]] = {"github": {"fix": fix}}
    options["text"] = {"color": color, "top": top, "fix": fix}
    module = import_module(f".{format}", __package__)
    output: str = module.render(result, **options.get(format, {}))
    return output
