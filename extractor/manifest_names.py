"""Names of manifests and of packages. Most commits need no more of `manifests/` than this."""

import re
from functools import lru_cache

_ENDINGS = tuple(
    """.toml file setup.py .cfg .txt .in .yml .yaml .json .mod .xml .gradle .kts .properties
    .gemspec proj .props .ac .build .am .mk .ini""".split()
)
_VERSION_WORDS = ("version", "release", "about", "__init__")


def may_be_manifest(path: str) -> bool:
    return path.lower().endswith(_ENDINGS)


def may_declare_versions(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    return may_be_manifest(name) or any(word in name for word in _VERSION_WORDS)


@lru_cache(maxsize=4096)
def canonical(name: str) -> str:
    """A package's name without the differences that registries ignore."""
    return re.sub(r"[-_.]+", "-", name.strip().lower())
