"""The build files of C and C++ projects: CMake, Autoconf and Meson."""

import re

from .manifest import Manifest, Requirement, floor, release
from .table import line_at

_PROJECT = re.compile(
    r"""^[ \t]*(?:project|AC_INIT)[ \t]*\(\s{0,80}"""
    r"""[\["']?([\w.+ -]{1,80}?)[\]"',\s)]([^)]{0,400})""",
    re.I | re.M,
)
_VERSION = re.compile(r"""(?:\bversion[\s:]{1,20}|^[,\s]{0,20})[\["']?(\d[\w.+-]{0,40})""", re.I)
_CMAKE = re.compile(r"^[ \t]*cmake_minimum_required ?\( ?VERSION +(\d+(?:\.\d+)*)", re.I | re.M)


def read(path: str, text: str) -> Manifest:
    project = _PROJECT.search(text)
    own = None
    if project and (version := _VERSION.search(project[2])):
        own = release(version[1], line_at(text, project.start(2) + version.start(1)))
    floors: tuple[Requirement, ...] = ()
    if cmake := _CMAKE.search(text):
        floors = floor("cmake", cmake[1], line_at(text, cmake.start()))
    name = project[1] if project else ""
    return Manifest(name, own, floors, is_project=bool(name), more_dependencies=True)
