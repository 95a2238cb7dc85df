"""Gemspecs and Gemfiles, by their literal calls: they are never run."""

import re

from .manifest import Group, Manifest, Requirement, floor, release, requirement

_STATEMENT = re.compile(r"\s*(?:\w+\.)?(\w+)\b(.*)")
_STRING = re.compile(r"""["']([^"']*)["']""")
_OPTIONS = re.compile(r"\b\w+: |:\w+ *=>|\b(?:if|unless) ")
_GROUPS: dict[str, Group] = {
    "add_dependency": "runtime",
    "add_runtime_dependency": "runtime",
    "add_development_dependency": "dev",
    "gem": "runtime",
}


def read(path: str, text: str) -> Manifest:
    is_gem = path.lower().endswith(".gemspec")
    name, own = "", None
    floors: tuple[Requirement, ...] = ()
    dependencies = []
    in_development = False
    has_gemspec = bool(re.search(r"^gemspec\b", text, re.M))
    for number, line in enumerate(text.split("\n"), 1):
        statement = _STATEMENT.match(line.partition("#")[0])
        if not statement:
            continue
        call, rest = statement.groups()
        strings = _STRING.findall(_OPTIONS.split(rest, maxsplit=1)[0])
        if call == "group" or line.startswith("end"):
            in_development = call == "group" and "production" not in rest
        elif not strings:
            continue
        elif call in _GROUPS:
            group = "dev" if in_development or has_gemspec else _GROUPS[call]
            dependencies.append(requirement(strings[0], ",".join(strings[1:]), number, group))
        elif call in ("required_ruby_version", "ruby"):
            floors = floor("ruby", ",".join(strings), number, hint=has_gemspec)
        elif call == "name" and is_gem:
            name = strings[0]
        elif call == "version" and is_gem:
            own = own or release(strings[0], number)
    return Manifest(name, own, floors, tuple(dependencies), is_project=is_gem)
