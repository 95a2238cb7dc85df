"""What a manifest declares, in the same terms for every ecosystem."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from .table import Table
from .version import Version, java_release, lowest, parse_version

Ecosystem = Literal["python", "node", "go", "rust", "java", "ruby", "php", "dotnet", "c", "tasks"]
Group = Literal["runtime", "optional", "minimum", "dev", "indirect", "shared"]


class Requirement(NamedTuple):
    """A dependency, or a runtime such as "python" or "node", with its declared minimum.

    The group `minimum` is an environment that pins the oldest supported versions. `shared` is
    what a workspace offers its members, and `inherited` marks a member that takes the offer.
    A runtime in the group `dev` is only a hint at the floor, such as a classifier. `package` is
    the published name where `name` is an alias, and `catalog` tells several offers apart.
    """

    name: str
    minimum: Version | None
    line: int
    group: Group = "runtime"
    constraint: str = ""
    inherited: bool = False
    package: str = ""
    catalog: str = ""
    is_peer: bool = False


class Release(NamedTuple):
    """The project's own version."""

    version: Version
    line: int


class Command(NamedTuple):
    """`runner` is make, just, npm, composer or tox, or "script" for an installed program."""

    name: str
    runner: str
    line: int


class Manifest(NamedTuple):
    """`problem` says why the file could not be read, in which case it proves nothing.

    `is_project` is false for a file that only lists requirements or tasks. `inherits` names the
    runtimes whose floor it takes from a manifest above it. `version_source` is the file or
    dotted module that it takes its version from. `more_commands` means that includes or patterns
    may define commands beyond `commands`; `more_dependencies` says so of computed dependencies.
    """

    name: str = ""
    release: Release | None = None
    floors: tuple[Requirement, ...] = ()
    dependencies: tuple[Requirement, ...] = ()
    commands: tuple[Command, ...] = ()
    is_project: bool = True
    inherits: tuple[str, ...] = ()
    version_source: str = ""
    more_commands: bool = False
    more_dependencies: bool = False
    problem: str = ""
    # Whether it says that it is never published.
    is_private: bool = False
    # A reader leaves these to `read_manifest`.
    path: str = ""
    ecosystem: Ecosystem = "tasks"


def requirement(name: str, constraint: str, line: int, group: Group = "runtime") -> Requirement:
    return Requirement(name, lowest(constraint), line, group, constraint.strip())


def by_name(table: Table, group: Group, runtime: str = "") -> Iterator[Requirement]:
    """Each key but the `runtime` is a package, with a constraint or with tables of details."""
    for name, entry in table.entries():
        for each in entry.elements() if name.lower() != runtime else ():
            is_optional = group == "runtime" and each.at("optional").value is True
            constraint = each.text or each.at("version").text
            found = requirement(name, constraint, entry.line, "optional" if is_optional else group)
            is_inherited = each.at("workspace").value is True
            yield found._replace(inherited=is_inherited, package=each.at("package").text)


def floor(runtime: str, constraint: str, line: int, hint: bool = False) -> tuple[Requirement, ...]:
    """The runtime's floor, or nothing if the constraint sets none."""
    minimum = lowest(constraint)
    if not minimum:
        return ()
    minimum = java_release(minimum) if runtime == "java" else minimum
    return (Requirement(runtime, minimum, line, "dev" if hint else "runtime", constraint.strip()),)


def oldest(floors: Iterable[Requirement]) -> tuple[Requirement, ...]:
    """Only the lowest of the floors, or nothing if there are none."""
    return tuple(sorted(floors, key=lambda found: found.minimum or ())[:1])


def release(text: str, line: int) -> Release | None:
    """The version, unless it is one of the placeholders that a release tool fills in."""
    version = parse_version(text)
    if not version or not any(version.release) or version.release[0] in (99, 255, 999, 9999):
        return None
    return Release(version, line)
