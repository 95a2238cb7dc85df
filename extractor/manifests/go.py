"""go.mod. Go builds with exactly the minimum that it declares."""

from .manifest import Group, Manifest, Requirement, floor, requirement


def read(path: str, text: str) -> Manifest:
    name, block = "", ""
    floors: tuple[Requirement, ...] = ()
    dependencies = []
    for number, line in enumerate(text.split("\n"), 1):
        code, _, comment = line.partition("//")
        words = code.replace('"', " ").replace("(", " ( ").split()
        if words[-1:] in (["("], [")"]):
            block = words[0] if words[-1] == "(" else ""
            continue
        match [block, *words] if block else words:
            case ["module", module]:
                name = module
            case ["go", version]:
                floors = floor("go", version, number)
            case ["require", module, version]:
                group: Group = "indirect" if "indirect" in comment else "runtime"
                dependencies.append(requirement(module, version, number, group))
    if not name:
        raise ValueError("it has no module line")
    return Manifest(name, floors=floors, dependencies=tuple(dependencies))
