"""One mention of something that a project may declare."""

from typing import NamedTuple

from ..declarations.declaration import Kind


class Use(NamedTuple):
    """`runner` is a command's runner, or the program or package that the name was given to.

    `text` is the command as written, up to the name. `parent` is the subcommand before this one.
    `elsewhere` means that the command line names another folder or package to run in.
    """

    kind: Kind
    name: str
    runner: str = ""
    text: str = ""
    parent: str = ""
    elsewhere: bool = False

    @property
    def subject(self) -> str:
        return self.name
