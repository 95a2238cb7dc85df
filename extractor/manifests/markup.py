"""XML as a flat list of elements with their lines, which ElementTree does not keep."""

from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

_DEEPEST = 100


@dataclass(slots=True)
class Element:
    """`path` joins the tags from the root with slashes. Tags and attributes are in lower case."""

    path: str
    line: int
    attributes: dict[str, str]
    text: str = ""
    children: dict[str, "Element"] = field(default_factory=dict)

    @property
    def tag(self) -> str:
        return self.path.rpartition("/")[2]

    def get(self, name: str) -> str:
        """An attribute, or the text of a child."""
        child = self.children.get(name)
        return self.attributes.get(name, child.text if child else "")


def elements(text: str) -> list[Element]:
    found: list[Element] = []
    stack = [Element("", 0, {})]
    parser = expat.ParserCreate("utf-8")

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(stack) > _DEEPEST:
            raise ValueError("it is nested too deeply")
        lowered = {name.lower(): value for name, value in attributes.items()}
        element = Element(f"{stack[-1].path}/{tag.lower()}", parser.CurrentLineNumber, lowered)
        stack[-1].children.setdefault(element.tag, element)
        stack.append(element)
        found.append(element)

    def add_text(data: str) -> None:
        stack[-1].text += data.strip()

    def refuse_entity(*_: object) -> NoReturn:
        raise ValueError("it declares XML entities")

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = add_text
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise ValueError(str(error)) from error
    return found
