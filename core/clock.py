"""The day, the same in every time zone, so that a laptop and CI agree."""

from datetime import UTC, date, datetime


def utc_today() -> date:
    return datetime.now(UTC).date()
