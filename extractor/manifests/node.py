"""package.json."""

from collections.abc import Iterator

from .manifest import Command, Group, Manifest, Requirement, floor, release, requirement
from .table import Table, json_table

_SECTIONS: dict[str, Group] = {
    "dependencies": "runtime",
    "peerDependencies": "runtime",
    "optionalDependencies": "optional",
    "devDependencies": "dev",
}


def read(path: str, text: str) -> Manifest:
    root = json_table(text)
    name, version, programs = root.at("name").text, root.at("version"), root.at("bin")
    commands = [Command(key, "npm", entry.line) for key, entry in root.at("scripts").entries()]
    commands += [Command(key, "script", entry.line) for key, entry in programs.entries()]
    if programs.text and name:
        commands.append(Command(name.rpartition("/")[2], "script", programs.line))
    floors = tuple(
        found
        for engine, entry in root.at("engines").entries()
        for found in floor(engine.lower(), entry.text, entry.line)
    )
    dependencies = tuple(_dependencies(root))
    return Manifest(
        path,
        "node",
        name,
        release(version.text, version.line),
        floors,
        dependencies,
        tuple(commands),
        # A file that only says {"type": "module"} does not start another package.
        is_project=bool(name or version.text or floors or dependencies or commands),
    )


def _dependencies(root: Table) -> Iterator[Requirement]:
    for section, group in _SECTIONS.items():
        for name, entry in root.at(section).entries():
            found = requirement(name, entry.text.removeprefix("workspace:"), entry.line, group)
            yield found._replace(constraint=entry.text)
