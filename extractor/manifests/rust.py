"""Cargo.toml. A workspace's root carries what its members may inherit."""

from .manifest import Command, Group, Manifest, by_name, floor, release
from .table import toml_table

_SECTIONS: dict[str, Group] = {
    "dependencies": "runtime",
    "dev-dependencies": "dev",
    "build-dependencies": "dev",
}


def read(path: str, text: str) -> Manifest:
    root = toml_table(text)
    package, shared = root.at("package"), root.at("workspace", "package")
    version, rust = (
        package.at(key) if package.at(key).text else shared.at(key)
        for key in ("version", "rust-version")
    )
    dependencies = list(by_name(root.at("workspace", "dependencies"), "shared"))
    for table in (root, *(target for _, target in root.at("target").entries())):
        for section, group in _SECTIONS.items():
            dependencies += by_name(table.at(section), group)
    programs = (entry.at("name") for entry in root.at("bin").elements())
    return Manifest(
        name=package.at("name").text,
        release=release(version.text, version.line),
        floors=floor("rust", rust.text, rust.line),
        dependencies=tuple(dependencies),
        commands=tuple(Command(name.text, "script", name.line) for name in programs if name.text),
        inherits=("rust",) if package.at("rust-version", "workspace").value is True else (),
    )
