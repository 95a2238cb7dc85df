"""One library goes by three names: the product's, the package's and the one that code imports.

Most differ only in spelling, or by a word for the language: Moment.js, PyYAML, Joda-Time. They
are matched by their words. The table holds those that share none.
"""

import re
from functools import lru_cache

from ..core.text import folded
from .language import language_named
from .manifest_names import canonical

# Each package with what code imports it as.
_IMPORTED_AS = {
    "attrs": "attr",
    "beautifulsoup4": "bs4",
    "djangorestframework": "rest_framework",
    "grpcio": "grpc",
    "mysqlclient": "MySQLdb",
    "opencv-python": "cv2",
    "pillow": "PIL",
    "protobuf": "google.protobuf",
    "pycryptodome": "Crypto",
    "pyyaml": "yaml",
    "scikit-image": "skimage",
    "scikit-learn": "sklearn",
}
# The names of each product, with the libraries through which code uses it.
_PRODUCTS = {
    "postgres postgresql": "psycopg psycopg2 asyncpg pg pgx pq npgsql postgres postgresql",
    "mysql": "MySQLdb mysql2 aiomysql",
    "mongo mongodb": "pymongo mongodb mongoose motor mongoengine",
    "sqlite": "sqlite3 aiosqlite rusqlite better-sqlite3",
    "redis": "ioredis aioredis jedis",
    "rabbitmq": "pika amqp amqplib",
    "memcached": "pylibmc memcache",
    "beautifulsoup": "bs4",
    "drf": "rest_framework",
    "opencv": "cv2",
    "pytorch": "torch",
    "mpl": "matplotlib",
    "np": "numpy",
    "pd": "pandas",
    "ts": "typescript",
    "guava": "com.google.common",
    "materialui": "@mui",
}
# Libraries that do the same work, so that a project which takes up one gives up the other.
_ALTERNATIVES = (
    "react preact vue svelte angular polymer lit backbone knockout ember-source",
    "redux mobx zustand jotai vuex pinia",
    "enzyme testing-library rtl",
    "moment dayjs date-fns luxon",
    "express koa fastify hono",
    "django flask fastapi pyramid tornado webapp2",
    "axum actix-web rocket warp iron",
    "sqlx diesel sea-orm",
    "rxjava coroutines",
)
# Words that say for which language or in which form a library is packaged.
_PACKAGING = frozenset("python python3 py js go rs rb node binary".split())
# A module that starts so has the library's name further in.
_NAMESPACES = frozenset("org com io net java javax node std".split())
_SEGMENTS = r"[./:\\]+"


@lru_cache(maxsize=4096)
def spellings_of(declared: str) -> frozenset[str]:
    """What people call a package that a manifest requires: `grpc` for `google.golang.org/grpc`."""
    whole = canonical(declared)
    if declared.startswith("@types/"):
        return frozenset({whole})
    parts = re.sub(r"[/.]v\d+$", "", declared).replace(":", "/").split("/")
    short = canonical(parts[-1])
    owned = canonical("/".join(declared.split("/")[-2:]))
    bare = "-".join(_core(short.split("-"))).removesuffix("-core").removesuffix("-base")
    # A product with several libraries has a version of its own.
    products = (name for name, libraries in _PRODUCTS.items() if libraries == short)
    return frozenset(
        {whole, owned, short, bare, canonical(_IMPORTED_AS.get(short, short)), *products}
    )


def import_names(manifest: str, package: str) -> set[str]:
    """The canonical names under which code may import a package that a manifest requires."""
    name = canonical(package)
    if manifest.endswith("go.mod"):
        return {canonical(language_named("go").library(package))}
    if ":" in package:
        return {canonical(language_named("java").library(package.partition(":")[0]))}
    if manifest.endswith(".json"):
        return {name}
    return {name, canonical(_IMPORTED_AS.get(name, name)), "-".join(_core(name.split("-")))}


@lru_cache(maxsize=5_000)
def names_module(name: str, module: str) -> bool:
    """Whether a name, as people write it, is that of an imported module or of a package.

    `Celery` names `celery.app`, `logrus` a Go path that ends so, and `Postgres` names `psycopg2`.
    """
    segments = [folded(each) for each in re.split(_SEGMENTS, module) if each]
    is_path = "/" in module or ":" in module or not _NAMESPACES.isdisjoint(segments[:1])
    starts = range(len(segments)) if is_path else (0, len(segments) - 1)
    runs = {"".join(segments[at:end]) for at in starts for end in range(at + 1, len(segments) + 1)}
    runs.add("".join(_core(_words(module))))
    return not runs.isdisjoint(filter(None, map(folded, spellings(name))))


def names_family(name: str, module: str) -> bool:
    """Also true of a library that is made for the named one, as `react-redux` is for Redux."""
    words = _words(module)
    runs = {"".join(words[at:end]) for at in range(len(words)) for end in range(at + 1, at + 4)}
    runs |= {"".join(_core([word])) for word in words}
    # Two letters, such as "UI", are a part of many names.
    return names_module(name, module) or (len(name) > 2 and "".join(_core(_words(name))) in runs)


@lru_cache(maxsize=5_000)
def spellings(name: str) -> tuple[str, ...]:
    """The name, and the others that an import of it may have: what to search code for."""
    core = _core(_words(name))
    known = (folded(name), "".join(core))
    found = [name, "-".join(core)]
    found += [module for package, module in _IMPORTED_AS.items() if folded(package) in known]
    for names, libraries in _PRODUCTS.items():
        found += libraries.split() if set(names.split()).intersection(known) else ()
    return tuple(dict.fromkeys(filter(None, found)))


def spoken_names(module: str) -> set[str]:
    """What people may call an imported library, in lower case: what to search comments for."""
    core = "".join(_core(_words(module)))
    known = (*_IMPORTED_AS, *" ".join(_PRODUCTS).split())
    found = {name for name in known if names_module(name, module)}
    return found | {module.lower(), core, f"py{core}", f"{core}py", f"{core}js"}


def alternatives(name: str) -> list[str]:
    """The libraries that the named one is known to take the place of, or to give way to."""
    rows = (row.split() for row in _ALTERNATIVES)
    own = next((row for row in rows if any(names_module(each, name) for each in row)), [])
    return [each for each in own if not names_module(each, name)]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


def _core(words: list[str]) -> list[str]:
    """The words of a name, less those at either end that only tell how it is packaged."""
    if words[1:] and words[0] in _PACKAGING:
        return _core(words[1:])
    if words[1:] and words[-1] in _PACKAGING:
        return _core(words[:-1])
    if len(words) == 1:
        return [re.sub(r"^py(?=...)|(?<=...)(?:js|py)$", "", words[0])]
    return words
