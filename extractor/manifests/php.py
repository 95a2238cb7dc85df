"""composer.json."""

from .manifest import Command, Manifest, by_name, floor, release
from .table import json_table


def read(path: str, text: str) -> Manifest:
    root = json_table(text)
    version, php = root.at("version"), root.at("require", "php")
    required = by_name(root.at("require"), "runtime", "php")
    scripts = root.at("scripts").entries()
    return Manifest(
        name=root.at("name").text,
        release=release(version.text, version.line),
        floors=floor("php", php.text, php.line),
        dependencies=(*required, *by_name(root.at("require-dev"), "dev", "php")),
        commands=tuple(Command(name, "composer", entry.line) for name, entry in scripts),
    )
