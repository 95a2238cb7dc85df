"""Gradle's build scripts, properties and version catalog. Only literal settings are read."""

import re

from .manifest import Group, Manifest, Requirement, floor, oldest, release, requirement
from .table import toml_table

_NUMBER = r"""[ =(]{1,6}(?:JavaVersion\.VERSION_|JvmTarget\.JVM_|["'])?(\d[\d._]{0,8})"""
_TARGET = re.compile(
    r"\b(?:(?:source|target)Compatibility|options\.release|jvmTarget)(?:\.set)?" + _NUMBER
)
_TOOLCHAIN = re.compile(r"\b(?:JavaLanguageVersion\.of|jvmToolchain)" + _NUMBER)
_VERSION = re.compile(r"""\s*(?:version|VERSION_NAME|projectVersion)[ =]+["']?(\d[\w.+-]*)""")
_NAME = re.compile(r"""^rootProject\.name *= *["']([^"']+)""", re.M)
_DEPENDENCY = re.compile(r"""\s*(\w+)[ (]+["']([\w.-]+:[\w.-]+)(?::([^"':]*))?["':]""")


def read(path: str, text: str) -> Manifest:
    targets: list[Requirement] = []
    toolchains: list[Requirement] = []
    dependencies = []
    own = None
    for number, whole in enumerate(text.split("\n"), 1):
        line = whole.partition("//")[0]
        if match := _TARGET.search(line):
            targets += floor("java", match[1].replace("_", "."), number)
        elif match := _TOOLCHAIN.search(line):
            toolchains += floor("java", match[1], number, hint=True)
        elif match := _VERSION.match(line):
            own = own or release(match[1], number)
        elif match := _DEPENDENCY.match(line):
            group: Group = "runtime" if match[1].startswith(("api", "impl", "compile")) else "dev"
            dependencies.append(requirement(match[2], match[3] or "", number, group))
    name = _NAME.search(text)
    return Manifest(
        name=name[1] if name else "",
        release=own,
        floors=oldest(targets or toolchains),
        dependencies=tuple(dependencies),
        inherits=("java",),
        more_dependencies=True,
    )


def read_convention(path: str, text: str) -> Manifest:
    """A plugin of the build's own, which holds the settings that its projects share."""
    return Manifest(floors=read(path, text).floors, is_project=False)


def read_catalog(path: str, text: str) -> Manifest:
    root = toml_table(text)
    dependencies = []
    for alias, entry in root.at("libraries").entries():
        parts = (entry.at(key).text for key in ("module", "group", "name"))
        module, version = ":".join(filter(None, parts)), entry.at("version")
        if reference := version.at("ref").text:
            version = root.at("versions", reference)
        constraint = version.text or version.at("strictly").text or version.at("require").text
        if entry.text.count(":") == 2:
            module, _, constraint = entry.text.rpartition(":")
        dependencies.append(requirement(module or alias, constraint, version.line))
    return Manifest(dependencies=tuple(dependencies), is_project=False)
