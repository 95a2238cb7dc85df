"""Each case has a package of its own name, since all share one repository."""

import pytest

from casebook import Case, Casebook, version
from harness import Repo

CART = """
class Cart{bases}:
    def __init__(self, owner, <<<limit|||cap>>>=3{more}):
        self.size = <<<limit|||cap>>>

    def <<<add_item|||add>>>(self, sku):
        self.last = sku


def open_cart() -> Cart:
    return Cart("a")
"""


def python(name, *lines, finds=None, bases="", more="", lead="Use it so:"):
    example = "\n".join(lines).replace("shop", name)
    page = f"{lead}\n\n```python\n{example}\n```\n"
    code = CART.format(bases=bases, more=more)
    return Case({f"{name}/__init__.py": code, "README.md": page}, finds)


MADE = ("from shop import Cart", "cart = Cart('a')")
UNSURE = "warning missing-symbol: add_item"
CASES = {
    "a method": python("s1", *MADE, "cart.add_item(1)", finds="error stale-example: add_item"),
    "a variable that is bound again": python(
        "s2", *MADE, "cart = []", "cart.add_item(1)", finds=UNSURE
    ),
    "a parameter of that name": python(
        "s3", *MADE, "def f(cart):", "    cart.add_item(1)", finds=UNSURE
    ),
    "through an alias and a function": python(
        "s4", "import shop as s", "s.open_cart().add_item(1)", finds="error stale-example: add_item"
    ),
    "a class of the example": python("s5", "class Cart: ...", "import shop", "Cart().add_item(1)"),
    "a keyword": python(
        "s6", ">>> import shop", ">>> shop.Cart('a', limit=2)", finds="error stale-example: limit"
    ),
    "a keyword of a catch-all": python(
        "s7", MADE[0], "Cart('a', limit=2)", more=", **rest", finds="error stale-example: limit"
    ),
    "a keyword of an inner call": python("s8", MADE[0], "Cart(dict(a=1, limit=2))"),
    "a base from outside": python(
        "s9", *MADE, "cart.add_item(1)", bases="(dict)", finds="error stale-example: add_item"
    ),
    "the old way": python("s10", *MADE, "cart.add_item(1)", lead="This was previously:"),
    "an import of an earlier example": python(
        "s11", MADE[0], "```", "", "```python", "Cart(limit=1)", finds="error stale-example: limit"
    ),
    "what never was": Case(
        {
            "s12/__init__.py": "class Till:\n    def ring(self): ...\n",
            "README.md": "```python\nfrom s12 import Till\nTill().ring_twice()\n```\n",
        },
        "warning stale-example: ring_twice",
    ),
    "an export of the package": Case(
        {
            "package.json": '{"name": "shuttle"}',
            "index.js": "export function <<<weaveRow() { a; }|||other(a) {}>>>\n",
            "README.md": "```js\nimport {\n  weaveRow,\n} from 'shuttle';\n```\n",
        },
        "error stale-example: weaveRow",
    ),
    "an export of another package": Case(
        {
            "package.json": '{"name": "bobbin"}',
            "index.js": "<<<export function windRow() {}|||>>>\n",
            "README.md": "```js\nimport { windRow } from 'spindle';\n```\n",
        }
    ),
    "a method in Rust": Case(
        {
            "Cargo.toml": '[package]\nname = "dye-vat"\n',
            "src/lib.rs": "pub struct Vat;\nimpl Vat {\n    pub fn new() -> Self { Vat }\n"
            "<<<    pub fn soak_all(&self) {}\n|||>>>}\n",
            "README.md": "```rust\nuse dye_vat::Vat;\nlet v = Vat::new();\nv.soak_all();\n```\n",
        },
        "error stale-example: soak_all",
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("examples"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)


FIXES = {
    "an import and its uses": {
        "shop/__init__.py": "class <<<Cart|||Basket>>>:\n    def add(self, sku):\n        pass\n",
        "README.md": "1. Go:\n\n   ```python\n   from shop import <<<Cart|||Basket>>>\n\n"
        "   a = <<<Cart|||Basket>>>()  # A 'Cart' is cheap\n   ```\n",
    },
    "a method in Go": {
        "go.mod": "module example.com/shop\n",
        "till/till.go": "package till\n\ntype Till struct{}\n\nfunc New() *Till { return nil }\n\n"
        "func (t *Till) <<<Ring|||Charge>>>(cents int) { t.log(cents) }\n",
        "README.md": '```go\nimport "example.com/shop/till"\n\n'
        "t := till.New()\nt.<<<Ring|||Charge>>>(5)\n```\n",
    },
}


@pytest.mark.parametrize("files", FIXES.values(), ids=FIXES)
def test_a_fix_leaves_an_example_that_runs(tmp_path, files):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-01", {path: version(text, 0) for path, text in files.items()})
    repo.commit("2025-02-01", {p: version(t, 1) for p, t in files.items() if p != "README.md"})
    assert repo.check("--fix") == []
    assert (repo.path / "README.md").read_text() == version(files["README.md"], 1)


def test_a_renamed_struct_is_one_finding_and_its_fields_are_none(tmp_path):
    repo = Repo(tmp_path / "repo")
    code = "pub struct FireOpts {\n    pub top_heat: u32,\n    pub soak: u32,\n}\n"
    page = "```rust\nuse kiln::FireOpts;\nlet plan = FireOpts {\n    top_heat: 9,\n};\n```\n"
    manifest = '[package]\nname = "kiln"\nversion = "0.1.0"\n'
    repo.commit("2025-02-10", {"Cargo.toml": manifest, "src/lib.rs": code, "README.md": page})
    repo.commit("2025-03-10", {"src/lib.rs": code.replace("FireOpts", "FireOptions")})
    messages = {each["message"] for each in repo.check("--base", "HEAD~1")}
    assert messages == {"`FireOpts` was renamed to `FireOptions`"}
