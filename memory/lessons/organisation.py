"""Facts from other repositories' JSON exports. Nothing here can check them, so none is trusted."""

import json
import os
from collections.abc import Iterator
from datetime import date
from typing import Any

from ...core.citation import Citation
from ...core.config import load_config
from ...core.errors import UnreadableError
from ...core.fact import Fact, Place, fact_id
from ...core.text import MAX_FILE_BYTES, decode
from ..facts.entry import FactEntry, quoted
from ..facts.knowledge import Knowledge

_MAX_TEXT = 600
_MAX_NAME = 200


def foreign_entries(knowledge: Knowledge) -> Iterator[FactEntry]:
    git = knowledge.repo.git
    for name in load_config(knowledge.snapshot.read).organisation:
        try:
            file = os.path.join(git.root, os.path.expanduser(name))
            if not os.path.isfile(file):
                raise UnreadableError("there is no such file")
            with open(file, "rb") as stream:
                document = json.loads(decode(stream.read(MAX_FILE_BYTES * 8)))
            if document["schema"] != 1:
                raise UnreadableError("its schema needs a newer stilltrue")
            yield from [_entry(name, f) for f in document["facts"] if f["status"] == "verified"]
        except (UnreadableError, OSError) as error:
            knowledge.notices.append(f"{name} is left out: {error}")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            knowledge.notices.append(f"{name} is left out: it is not a stilltrue JSON export")


def _entry(source: str, fields: dict[str, Any]) -> FactEntry:
    start = fields.get("valid_from")
    day = date.fromisoformat(start["date"]).isoformat() if start else ""
    places = [Place(_name(p["path"]), _name(p.get("symbol"))) for p in fields.get("check", ())[:3]]
    fact = Fact(
        fact_id("code", source, str(fields["id"])),
        "lesson" if fields["kind"] == "lesson" else "code",
        f"From {source}: {quoted(fields['text'], _MAX_TEXT)}",
        _name(fields["path"]),
        "unverified",
        "verify_before_use",
        valid_from=start and Citation(_name(start["commit"]) or None, day),
        check=tuple(places),
        caveats=("it is about another repository, where its paths and commit lie.",),
    )
    return FactEntry(fact, "foreign")


def _name(value: object) -> str:
    return str(value or "")[:_MAX_NAME]
