"""The many ways in which doc comments mark a piece of code, brought to one."""

import re

_CODE = (
    r"\{@(?:code|literal|link(?= [A-Z])) ([^{}]*)\}|<(?:code|c|tt)>([^<]*)</\w+>"
    r"|<(?:see langword|paramref name)=\"(\w+)\" ?/>"
    r"|(?<![\w*])[+*](:?\w+)[+*](?![\w*])|(?<!\S)[@\\][ap] (\w+)"
    r"|(?<![\d /])\*\*(?!/)|\*\*(?=[A-Za-z])|</\w+>$"
)


def with_backticks(text: str) -> str:
    """Bold marks and a closing tag are dropped."""
    if not any(map(text.__contains__, "@<+*\\")):
        return text.replace("``", "`")
    # A block comment cannot hold `*/`, so a glob in one is escaped.
    for escape in "\\\u200b\u200d":
        text = text.replace(f"*{escape}/", "*/")
    return re.sub(
        _CODE, lambda m: f"`{m[m.lastindex]}`" if m.lastindex else "", text.replace("``", "`")
    )
