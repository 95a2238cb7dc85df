"""composer.json."""

from .manifest import Command, Group, Manifest, floor, release, requirement
from .table import json_table

_SECTIONS: dict[str, Group] = {"require": "runtime", "require-dev": "dev"}


def read(path: str, text: str) -> Manifest:
    root = json_table(text)
    version, php = root.at("version"), root.at("require", "php")
    scripts = root.at("scripts").entries()
    return Manifest(
        name=root.at("name").text,
        release=release(version.text, version.line),
        floors=floor("php", php.text, php.line),
        dependencies=tuple(
            requirement(name, entry.text, entry.line, group)
            for section, group in _SECTIONS.items()
            for name, entry in root.at(section).entries()
            if name != "php"
        ),
        commands=tuple(Command(name, "composer", entry.line) for name, entry in scripts),
    )
