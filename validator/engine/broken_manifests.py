"""A manifest that cannot be read turns off the rules that need it, which must be said aloud."""

from collections.abc import Iterable

from ...core.errors import UnreadableError
from ...core.text import decode
from ...extractor.file_roles import is_sample, is_test, is_vendored
from ...extractor.manifest_names import may_be_manifest
from ...repository.snapshot import Snapshot
from .session import policy_of


def manifest_notices(snapshot: Snapshot, paths: Iterable[str]) -> list[str]:
    """Tests and templates are left out, since theirs are often broken on purpose."""
    return [
        f"{path} cannot be read as a manifest ({problem}), so nothing is checked against it"
        for path in sorted(filter(may_be_manifest, paths))
        if not (is_test(path) or is_sample(path) or is_vendored(path))
        and (problem := _problem(snapshot, path))
        and not policy_of(snapshot).excludes(path)
    ]


def _problem(snapshot: Snapshot, path: str) -> str:
    from ...extractor.manifests import is_manifest, read_manifest

    try:
        data = snapshot.read(path) if is_manifest(path) else None
        return "" if data is None else read_manifest(path, decode(data)).problem
    except UnreadableError as error:
        return str(error)
