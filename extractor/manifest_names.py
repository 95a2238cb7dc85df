"""A glance at a file's name, which spares most commits the loading of `manifests/`."""

_ENDINGS = (
    *(".toml", "file", "setup.py", ".cfg", ".txt", ".in", ".yml", ".yaml", ".json", ".mod", ".xml"),
    *(".gradle", ".kts", ".properties", ".gemspec", "proj", ".props", ".ac", ".build", ".am"),
    *(".mk", ".ini"),
)
_VERSION_WORDS = ("version", "release", "about", "__init__")


def may_be_manifest(path: str) -> bool:
    return path.lower().endswith(_ENDINGS)


def may_declare_versions(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    return may_be_manifest(name) or any(word in name for word in _VERSION_WORDS)
