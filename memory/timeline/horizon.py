"""How far back an export or a report reads source files. Neither tells of an older change."""

from ...repository.repo import Repository

_YEARS = 7
# One commit with a date far ahead must not hide the whole history.
_NEWEST = 10


def horizon(repo: Repository, tip: str | None) -> str | None:
    """The newest first-parent commit that is too old, as all before it are. None if there is none.

    It moves once a year, so that what was read from it stays in the cache.
    """
    if not tip:
        return None
    asked = ("rev-list", "--first-parent", "--format=%cs", tip, "--")
    lines = repo.git.run(*asked).decode().split("\n")
    commits = [line.removeprefix("commit ") for line in lines[:-1:2]]
    years = [int(line.partition("-")[0] or 0) for line in lines[1::2]]
    first_year = min(years[:_NEWEST]) - _YEARS
    beyond = max(age for age, year in enumerate(years) if year >= first_year) + 1
    return commits[beyond] if beyond < len(commits) else None
