"""composer.json."""

from .manifest import Command, Group, Manifest, floor, release, requirement
from .table import json_table

_SECTIONS: dict[str, Group] = {"require": "runtime", "require-dev": "dev"}


def read(path: str, text: str) -> Manifest:
    root = json_table(text)
    version, php = root.at("version"), root.at("require", "php")
    return Manifest(
        path,
        "php",
        root.at("name").text,
        release(version.text, version.line),
        floor("php", php.text, php.line),
        tuple(
            requirement(name, entry.text, entry.line, group)
            for section, group in _SECTIONS.items()
            for name, entry in root.at(section).entries()
            if name != "php"
        ),
        tuple(Command(key, "composer", entry.line) for key, entry in root.at("scripts").entries()),
    )
