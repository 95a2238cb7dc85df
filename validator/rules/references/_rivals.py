"""The other things that a name in a sentence may mean, besides a definition that is gone."""

import posixpath

from ....core.text import lines_with, tokens, words
from ....extractor.claim import Claim
from ....extractor.claims.mention import NameMention
from ....extractor.document import Document
from ....extractor.file_roles import is_test
from ....extractor.prose.tokens import is_distinctive
from ....extractor.syntax.outline import Definition, Span
from ....resolver.names.lookup import Library, library_of, lookup
from ....resolver.names.packages import module_named
from ....resolver.names.referents import Referent
from ....resolver.names.symbols import Symbol, defined_in, files_using, is_defined, kin_of
from ....resolver.names.usage import importers, is_own_module
from ....resolver.view import View, folders_above

_SHORTEST_NAME = 4
_SAMPLE = 8
_CURRENT_MODULE = (".. currentmodule::", ".. module::", ".. py:currentmodule::", ".. py:module::")


def is_marked_enough(mention: NameMention, found: Referent, claim: Claim) -> bool:
    """Whether the spelling and the markup show that the sentence means this definition."""
    path, definition = found.symbol
    # The keys of a manifest, or of a tool's dot file, are not the project's names.
    if not kin_of(path) and (_is_manifest(path) or "/." in f"/{path}"):
        return False
    if found.fit == "qualified":
        return True
    if len(mention.name) < _SHORTEST_NAME and mention.form != "link":
        return False
    if found.fit == "by name" and claim.text.strip(".") == mention.name and not claim.in_page:
        return False  # A label.
    # A page speaks of its reader's code and of products too.
    if claim.in_page and not is_distinctive(mention.name):
        return mention.form in ("link", "call")
    is_product = claim.in_page and mention.name[0].isupper() and "_" not in mention.name
    if mention.form == "bare" and is_product and definition.kind in ("variable", "field"):
        return False
    return claim.role != "code"


def _is_manifest(path: str) -> bool:
    from ....extractor.manifests import is_manifest

    return is_manifest(path)


def is_test_data(definition: Definition, document: Document) -> bool:
    """A key in a test's table of cases, which no type declares."""
    holders = document.named(definition.parent.rpartition(".")[2])
    is_declared = any(each.kind in ("class", "type") for each in holders)
    is_key = definition.kind == "field" or (
        definition.kind == "variable" and any(each.kind == "variable" for each in holders)
    )
    return is_key and is_test(document.path) and not is_declared


def mirrors_another(definition: Definition, document: Document) -> bool:
    """Whether it only stands in for a name from outside, which goes on existing without it.

    So do an override, an empty macro that switches on a library's feature, and a constant that
    holds its own name, as for a header or an environment variable.
    """
    header = document.code_in(Span(definition.first, definition.line))
    is_echo = words(definition.value.rpartition('"')[0] or definition.value) == words(
        definition.name
    )
    is_switch = definition.kind == "macro" and header.rstrip().endswith(definition.name)
    return is_echo or is_switch or "override" in tokens(header.lower())


def wraps_a_namesake(definition: Definition, document: Document) -> bool:
    """As a function `now` does that calls `Clock.now`."""
    body = document.code_in(Span(definition.line + 1, definition.last), strings=False)
    calls = (line.partition("\0")[0] for line in lines_with(body, definition.name))
    return any(
        each.endswith((".", "::")) and not each.endswith(("self.", "this.")) for each in calls
    )


def is_stem(mention: NameMention, claim: Claim) -> bool:
    """Whether it starts a name in its own code, or several in its file, and may stand for those."""
    name = mention.name.lower()
    beside = tokens(claim.document.code_in(claim.scope, strings=False)) if not claim.owner else ()
    if any(e.startswith(mention.name) and not e[len(name) :][:1].islower() for e in beside):
        return True
    longer = (e.name for e in claim.document.definitions if e.name.lower().startswith(name))
    return len({each for each in longer if not each[len(name) : len(name) + 1].islower()}) > 1


def has_grown(mention: NameMention, claim: Claim, home: Document, view: View) -> bool:
    """Whether its code has a longer name that came into `home`, the file that defined it."""
    beside = tokens(claim.document.code_in(claim.scope, strings=False))
    longer = (each for each in beside if each.startswith(mention.name) and each not in home.text)
    return any(defined_in(view, home.path, each) for each in longer)


def is_part_of_another(mention: NameMention, claim: Claim) -> bool:
    """Prose drops the prefix of `StatusNotFound`, and does not mind the capitals inside a name."""
    name, document = mention.name.lower(), claim.document
    if any(each.endswith(name) for each in tokens(document.code_in(claim.scope).lower())):
        return True
    here = tokens(document.code_in(document.whole, strings=False))
    return any(each[0] == mention.name[0] and each.lower() == name for each in here)


def ends_a_name_here(mention: NameMention, claim: Claim) -> bool:
    """`Driver` in a file that has a `QueueDriver` means that, and not a class from afar."""
    name, document = mention.name, claim.document
    if claim.in_page or mention.qualifier or mention.form == "link":
        return False
    ending = name if name[0].isupper() and not name.isupper() else f"_{name}"
    return any(e.endswith(ending) for e in tokens(document.code_in(document.whole, strings=False)))


def is_read_with_prefix(mention: NameMention, view: View) -> bool:
    """A class of settings declares a variable whose whole name stands nowhere in the code."""
    from ....resolver.declared.index import places_of

    return bool(places_of(view, "variable", mention.name))


def may_mean_a_string(mention: NameMention, symbol: Symbol, claim: Claim, view: View) -> bool:
    """For a name that strings still have: a plain word, a key, or a tool's or a route's name."""
    name = mention.name
    if not kin_of(symbol.path) or (name.isalpha() and name.islower()):
        return True
    if claim.in_page or mention.form in ("link", "call") or symbol.path == claim.path:
        return False
    texts = (view.text(path) or "" for path in files_using(view, name) if not is_test(path))
    return any(f'"{name}"' in text or f"'{name}'" in text for text in texts)


def is_in_foreign_module(claim: Claim, view: View) -> bool:
    """Whether a reST page has turned to a package that is not this project's."""
    above = reversed(claim.document.lines[: claim.line]) if claim.in_page else ()
    line = next((line for line in above if line.lstrip().startswith(_CURRENT_MODULE)), "")
    package = line.partition("::")[2].strip().partition(".")[0]
    return package.isidentifier() and package != "None" and not module_named(view, package)


def may_be_a_library_s(
    mention: NameMention,
    found: Referent,
    home: Document,
    was_used_here: bool,
    claim: Claim,
    view: View,
) -> bool:
    """Whether the code may have moved out into a dependency. `home` is its file as it was."""
    symbol, fit = found
    if mention.qualifier and isinstance(lookup(view, claim.path, mention.qualifier[0]), Library):
        return True
    if view.exists(symbol.path):
        return False
    if claim.in_page and fit == "by name" and symbol.definition.parent:
        return True
    if _is_numbered_constant(symbol.definition):
        return not was_used_here and went_with_its_table(symbol, home, view)
    # A whole folder went, and a library of its name is imported.
    for folder in folders_above(symbol.path)[:-1]:
        if any(view.files_under(f"/{folder}")):
            break
        name = posixpath.basename(folder[:-1])
        is_ours = is_own_module(view, name, symbol.path)
        for path, each in importers(view, name) if name.isidentifier() and not is_ours else ():
            if library_of(view, each.module, path).rpartition("/")[2] == name:
                return True
    return False


def went_with_its_table(symbol: Symbol, home: Document, view: View) -> bool:
    """A copy of a protocol's or a system's constants may go, and their names stay in use."""
    is_gone = _is_numbered_constant(symbol.definition) and not view.exists(symbol.path)
    return is_gone and not _only_moved(home, view)


def _is_numbered_constant(definition: Definition) -> bool:
    code = definition.value
    return definition.name.isupper() and (code[:2] == "0x" or (code.isdigit() and len(code) < 4))


def _only_moved(home: Document, view: View) -> bool:
    """Whether most of what a deleted file defined beside its constants is still defined."""
    names = [e.name for e in home.definitions if is_distinctive(e.name) and not e.name.isupper()]
    sample = names[:: len(names) // _SAMPLE + 1]
    return 2 * sum(is_defined(view, name) for name in sample) > len(sample)
