"""pom.xml. A module takes from its parent whatever it does not set."""

from .manifest import Group, Manifest, floor, release, requirement
from .markup import Element, elements

_COMPILER = "/project/build/plugins/plugin", "/project/build/pluginmanagement/plugins/plugin"
_JAVA_PROPERTIES = (
    "maven.compiler.release",
    "maven.compiler.target",
    "maven.compiler.source",
    "java.version",
)


def read(path: str, text: str) -> Manifest:
    everything = elements(text)
    project = everything[0]
    properties = {e.tag: e for e in everything if e.path == f"/project/properties/{e.tag}"}

    def value(element: Element | None) -> tuple[str, int]:
        if element and element.text.startswith("${"):
            element = properties.get(element.text[2:-1].lower())
        return (element.text, element.line) if element else ("", 1)

    settings = [
        plugin.children["configuration"].children.get(key)
        for plugin in everything
        if plugin.path in _COMPILER
        and plugin.get("artifactid") == "maven-compiler-plugin"
        and "configuration" in plugin.children
        for key in ("release", "target", "source")
    ]
    settings += [properties.get(key) for key in _JAVA_PROPERTIES]
    floors = [found for setting in settings for found in floor("java", *value(setting))]
    dependencies = tuple(
        requirement(
            f"{entry.get('groupid')}:{entry.get('artifactid')}",
            *(value(entry.children["version"]) if entry.get("version") else ("", entry.line)),
            _group(entry),
        )._replace(inherited=not entry.get("version"))
        for entry in everything
        if entry.path.endswith("/dependencies/dependency") and "/plugin/" not in entry.path
    )
    version = project.children.get("version")
    if parent := project.children.get("parent"):
        version = version or parent.children.get("version")
    return Manifest(
        name=project.get("artifactid"),
        release=release(*value(version)),
        floors=tuple(floors[:1]),
        dependencies=dependencies,
        inherits=("java",) if parent else (),
    )


def _group(dependency: Element) -> Group:
    if "/dependencymanagement/" in dependency.path:
        return "shared"
    if dependency.get("scope") == "test":
        return "dev"
    return "optional" if dependency.get("optional") == "true" else "runtime"
