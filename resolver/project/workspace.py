"""The names under which one part of the repository imports another, as it would a library."""

import re

from ...extractor.file_roles import is_product
from ..view import View, folders_above, per_view

# Every file's imports ask for these, so the manifests are not parsed.
_PACKAGE = r'(?m)^(?:\{\s*|[ \t]{1,4})"name": ?"([^"]+)"'
_CRATE = r'(?m)^\[(?:package|lib)\].*\n(?:[^\[\n].*\n|\n)*?name ?= ?"([^"]+)"'
# With a base, any folder may start an import. That is noted under the name `baseUrl`.
_ALIAS = r'"([\w@-][\w/-]*(?=/\*" ?:)|baseUrl(?="))'
_NAMES = {
    "javascript": {
        "package.json": _PACKAGE,
        **dict.fromkeys(("tsconfig.json", "tsconfig.base.json", "jsconfig.json"), _ALIAS),
    },
    "rust": {"Cargo.toml": _CRATE},
}


def own_packages(view: View, kin: str) -> dict[str, str]:
    """Each with its folder. Those of today count in earlier snapshots too, which spares reading."""
    view.note({"packages"})
    today = view.later or view
    with today.recording():
        return _own_packages(today, kin)


def names_in(view: View, path: str) -> list[str]:
    file = path.rpartition("/")[2]
    patterns = (each[file] for each in _NAMES.values() if file in each and is_product(path))
    found = [name for each in patterns for name in re.findall(each, view.text(path) or "")]
    return [each.replace("-", "_") for each in found] if file == "Cargo.toml" else found


@per_view
def _own_packages(view: View, kin: str) -> dict[str, str]:
    paths = (path for file in _NAMES.get(kin, ()) for path in view.files_ending(file))
    return {name: folders_above(path)[0] for path in paths for name in names_in(view, path)}
