"""package.json, and the catalogs of a workspace."""

from collections.abc import Iterator

from .manifest import Command, Group, Manifest, Requirement, floor, release
from .table import Table, json_table, yaml_table
from .version import lowest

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
    floors: tuple[Requirement, ...] = ()
    for engine, entry in root.at("engines").entries():
        floors += floor(engine.lower(), entry.text, entry.line)
    for _, tools in root.at("devEngines").entries():
        for tool in tools.elements():
            floors += floor(tool.at("name").text, tool.at("version").text, tool.line, hint=True)
    dependencies = (*_dependencies(root), *_catalogs(root), *_catalogs(root.at("workspaces")))
    return Manifest(
        name=name,
        release=release(version.text, version.line),
        floors=floors,
        dependencies=dependencies,
        commands=tuple(commands),
        # A file that only says {"type": "module"} does not start another package.
        is_project=bool(name or version.text or floors or dependencies or commands),
        is_private=root.at("private").value is True,
    )


def read_workspace(path: str, text: str) -> Manifest:
    return Manifest(dependencies=tuple(_catalogs(yaml_table(text))), is_project=False)


def _dependencies(root: Table) -> Iterator[Requirement]:
    for section, group in _SECTIONS.items():
        for name, entry in root.at(section).entries():
            yield _requirement(name, entry, group)._replace(is_peer=section.startswith("peer"))


def _catalogs(holder: Table) -> Iterator[Requirement]:
    for title, catalog in (("default", holder.at("catalog")), *holder.at("catalogs").entries()):
        for name, entry in catalog.entries():
            yield _requirement(name, entry, "shared")._replace(catalog=title)


def _requirement(name: str, entry: Table, group: Group) -> Requirement:
    protocol, colon, rest = entry.text.partition(":")
    found = Requirement(name, None, entry.line, group, entry.text)
    if colon and protocol == "catalog":
        return found._replace(inherited=True, catalog=rest or "default")
    if colon and protocol == "npm":
        package, _, constraint = rest[1:].partition("@")
        return found._replace(minimum=lowest(constraint), package=rest[:1] + package)
    return found._replace(minimum=lowest(entry.text.removeprefix("workspace:")))
