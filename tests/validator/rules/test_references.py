"""The cases share one repository, so each has names of its own."""

import pytest

from casebook import Case, Casebook, case


def gone(name, comment, finds=None, path="a.py"):
    """The comment is in another file than the function that goes."""
    defined = f"<<<def {name}(rows):\n    return len(rows)\n|||>>>KEPT = 1\n"
    text = f"{comment}\nLIMIT = 3\n" if path.endswith(".py") else comment
    files = {path: text, "b.py": defined, "plain.py": f"# Feeds {name}().\nPLAIN = 1\n"}
    return Case(files, finds, control="plain.py")


def setting(read, sentence, finds=None):
    return Case({"guide.md": sentence + "\n", "app.py": f"import os\n<<<{read}|||pass>>>\n"}, finds)


CASES = {
    "the header of a long function": case(
        "a.ts",
        "/** @returns MendSummary with the new text */\n"
        "export function mendAll(text: string): <<<MendSummary|||MendReport>>> {\n"
        + "  text = text.trim();\n" * 160
        + "  return { text };\n}\n",
        "warning missing-symbol: MendSummary",
        b="export interface MendSummary { text: string }\nexport interface MendReport {}\n",
    ),
    "the parts of a release's section": gone(
        "furl_jib",
        "# Release 2.1\n\n## Features\n\n`furl_jib()` is quick.\n\n# Release 2.0\n",
        path="README.md",
    ),
    "a numbered section": gone(
        "luff_spanker",
        "## 2.1 Sails\n\n`luff_spanker()` is quick.\n",
        "error missing-symbol: luff",
        "README.md",
    ),
    "a section on making changes": gone(
        "ease_jib",
        "## Making changes\n\n`ease_jib()` is quick.\n",
        "error missing-symbol: ease",
        "README.md",
    ),
    "a section on changes made": gone(
        "back_jib", "## Breaking changes\n\n`back_jib()` is quick.\n", path="README.md"
    ),
    "a member that a marked type lacks": case(
        "a.py",
        "from abc import ABC\n# See `Spar.lash_down()`.\nclass Spar(ABC): ...\n",
        "warning unknown-name: lash_down",
    ),
    "a member that a base from outside may have": case(
        "a.py", "from yard import Pole\n# See `Boom.lash_up()`.\nclass Boom(Pole): ...\n"
    ),
    "the parts of a page whose title has a version": gone(
        "hoist_jib",
        "# Boats 2.1\n\n## Features\n\n`hoist_jib()` is quick.\n",
        "error missing-symbol: hoist_jib",
        "README.md",
    ),
    "a link in a page is no hedge": gone(
        "wind_aft_winch",
        "`wind_aft_winch()` wraps [ropes](https://example.org/ropes).\n",
        "error missing-symbol: wind_aft_winch",
        "README.md",
    ),
    "a ticket is": gone(
        "wind_bow_winch",
        "`wind_bow_winch()` wraps [ropes](https://example.org/a/b/issues/3).\n",
        "warning missing-symbol: wind_bow_winch",
        "README.md",
    ),
    "a page that writes the name anew": gone(
        "reef_top_sail",
        "Call `reef_top_sail()`.\n<<<|||\nImport `reef_top_sail` from the add-on.\n>>>",
        "warning missing-symbol: Call",
        "README.md",
    ),
    "a signature that a page copies": gone(
        "sound_depth",
        "```py\ndef sound_depth(rows)\n```\n",
        "warning missing-symbol: sound",
        "README.md",
    ),
    "an example's own function": gone(
        "sound_horn", "```py\ndef sound_horn(times, pitch):\n    pass\n```\n", path="README.md"
    ),
    "a key commented out": case(
        "site.ts", "export const site = {\n  <<<|||// >>>harbourId: 'A1',\n  berths: 2,\n}\n"
    ),
    "a library's name leaves the comment's code and all the rest": case(
        "a.go",
        "package a\n\n// Fold it with text.ToQuietCase.\n"
        "func f(s string) string { return <<<text.ToQuietCase(s)|||s + s>>> }\n",
        "warning missing-symbol: Fold",
    ),
    "a product's name does": case(
        "a.py",
        'def f(a):\n    """Opens a TideGauge."""\n    return <<<gauges.TideGauge(a)|||a + a>>>\n',
    ),
    "a module named for a dependency": Case(
        {
            "Cargo.toml": '[package]\nname = "keel"\n\n[dependencies]\n<<<tide_log = "1"\n|||>>>',
            "src/lib.rs": "<<<pub mod tide_log;\n|||>>>pub mod filter;\n",
            "src/filter.rs": "/// Reads filters as `tide_log` does.\npub fn read() {}\n",
        },
        None,
    ),
    "a method that a tag declares": case(
        "A.php",
        "<?php\n/**\n * @method bool hasLoudKnots()\n */\nclass A { function hasSomeKnots() {} }\n",
    ),
    "a file becomes the pattern of itself": Case(
        {
            "README.md": "Pass `rig/mast_sizes.json` to it.\n",
            "rig/mast_sizes.json": '<<<{"a": 1}|||>>>',
            "rig/mast_sizes_template.json": '<<<|||{"a": 1}>>>',
        },
        None,
    ),
    "a page that code names is not written by it": Case(
        {
            "README.md": "See [it](help/tying_up.md).\n",
            "help/tying_up.md": "<<<Tie up.|||>>>",
            "a.py": 'HINT = "see help/tying_up.md"\n',
        },
        "error missing-file: tying_up",
    ),
    "a label of reST": gone("_deck_rails", '"""Rails.\n\n.. _deck_rails:\n"""'),
    "a page that may record some work": gone(
        "lash_mast", "It is `b.lash_mast()`.\n", "warning missing-symbol: lash_mast", "log/a.md"
    ),
    "an earlier edition of the manual": Case(
        {
            "docs/1.x/a.md": "Call `haul_line()`.\n",
            "docs/2.x/a.md": "Pull, then call `haul_line()`.\n",
            "a.py": "<<<def haul_line(): ...\n|||>>>A = 1\n",
        },
        "error missing-symbol: Pull",
    ),
    "the edition that a change leaves behind": Case(
        {
            "docs/v3/a.md": "Call `coil_line()`.\n",
            "docs/v4/a.md": "<<<|||Coils are gone.\n>>>",
            "a.py": "<<<def coil_line(): ...\n|||>>>A = 1\n",
        },
        None,
    ),
    "a flag that a field gives now": Case(
        {
            "README.md": "Pass `--rig-size`.\n",
            "a.go": 'package a\n\n<<<var a = flag.Int("rig-size", 1, "")'
            "|||type O struct{ RigSize int }>>>\n",
        },
        None,
    ),
    "the steps of a release are of today": gone(
        "ring_bells",
        "# Release process\n\nCall `ring_bells()` last.\n",
        "error missing-symbol: ring_bells",
        "CONTRIBUTING.md",
    ),
    "a function that came between a comment and its own": case(
        "a.go",
        "package a\n\n// Furl folds the sail.\n<<<|||func Tack() {}\n\n>>>func Furl() {}\n",
        "error wrong-opener: Furl folds",
    ),
    "an import that is switched off": case(
        "a.js", "<<<|||// >>>import * as _tideNightly from 'tide';\nexport const a = 1;\n"
    ),
    "a type inside another's brackets": case(
        "a.rs",
        "/// Holds an `Arc<Mutex<TideTable>>`.\nfn f() {}\n<<<struct TideTable;\n|||>>>",
        "error missing-symbol: TideTable",
    ),
    "a call that only ends as one of ours": case(
        "a.go",
        "package a\n\n// Like ToIsMoored().\nvar A = 1\n\nfunc IsMoored() {}\n",
        "note unknown-name: ToIsMoored",
    ),
    "a link between the sources of pages": Case(
        {"a.src.md": "See [the rest](b.md).\n", "b.src.md": "# B\n"}, None
    ),
    "what a fix added": gone(
        "reef_jib", "# Fix: added a check to reef_jib().", "warning missing-symbol: reef_jib"
    ),
    "a test's file": case(
        "a.py", "# test_hoist_the_main_sail covers it.\nA = 1\n", test_hoist_the_main_sail="B = 1\n"
    ),
    "a setting that is switched off": Case(
        {"a.yml": "# plan: rig/sloop.go\nn: 1\n", "rig/sloop.go": "<<<package rig\n|||>>>"},
        None,
    ),
    "a keyword of something else": Case(
        {
            "guide.md": "```py\nanchor(3, stern_line=2)\n```\n",
            "a.py": "def tie(boat<<<, stern_line=0|||>>>):\n    return boat\n",
        },
        None,
    ),
    "what it did": gone(
        "bail_hull", "# bail_hull() emptied the boat.", "warning missing-symbol: bail_hull"
    ),
    "a parameter that was renamed everywhere": Case(
        {
            "README.md": "Pass `berth_count` to choose.\n",
            "a.py": "def dock(<<<berth_count|||slots>>>):\n    f(<<<berth_count|||slots>>>)\n",
        },
        "error missing-symbol: berth_count",
    ),
    "a parameter of another file": Case(
        {
            "guide.md": "```py\nmoor(3, slack_line=2)\n```\n",
            "a.py": "def moor(boat, <<<slack_line|||give>>>=0):\n    return boat\n",
        },
        "warning missing-symbol: slack_line",
    ),
    "a variable of another file's function": Case(
        {
            "guide.md": "```py\nprint(spare_oar)\n```\n",
            "a.py": "def row():\n    <<<spare_oar|||oar>>> = 1\n",
        },
        None,
    ),
    "a key in the comment's own file": case(
        "a.py",
        '# It is under "tide_sum".\n\n\ndef keep(d):\n    d["<<<tide_sum|||all>>>"] = 1\n',
        "warning missing-symbol: tide_sum",
    ),
    "a library's name that only another file used": case(
        "a.py",
        "# The server calls wait_closed() by itself.\nPORT = 1\n",
        b="def stop(server):\n    <<<server.wait_closed()|||pass>>>\n",
    ),
    "a new call that is a word off one of ours": case(
        "a.py", "# Call trim_main_sail() first.\ndef trim_fore_sail(): ...\n"
    ),
    "a new member that is": case(
        "a.py",
        "# Call Rig.trim_aft_sail() first.\nclass Rig:\n    def trim_top_sail(self): ...\n",
        "warning unknown-name: trim_aft_sail",
    ),
    "a quotation": gone(
        "drop_bow_anchor",
        "> We call `drop_bow_anchor()`.\n",
        "warning missing-symbol: drop_bow_anchor",
        "README.md",
    ),
    "a remark that is set as one": gone(
        "drop_aft_anchor",
        "> **Note** We call `drop_aft_anchor()`.\n",
        "error missing-symbol: drop_aft_anchor",
        "README.md",
    ),
    "anchors that HTML and a theme make up": case(
        "README.md", '<a href="#code-someone">a</a> and [b](#__tab_1)\n'
    ),
    "a new call that is like none of ours": case(
        "a.py",
        "# Call getTideDepth() first.\ndef trim_jib(): ...\n",
        "note unknown-name: get",
    ),
    "a new member of a type that only implements a trait": case(
        "a.rs",
        "/// See [`Buoy::ring_bell`].\nstruct Buoy;\nimpl Drop for Buoy {}\n",
        "warning unknown-name: ring_bell",
    ),
    "call": gone("count_crates", "# Feeds count_crates().", "error missing-symbol: Feeds"),
    "role": gone("weigh", "# See :func:`weigh`.", "error missing-symbol: See"),
    "hedged": gone("tally_bins", "# For example, tally_bins().", "warning missing-symbol: For"),
    "page": gone("sum_bins", "Call `sum_bins()`.\n", "error missing-symbol: Call", "README.md"),
    "a variable in a page": Case(
        {"tags.py": "<<<ship_tag = read()\n|||>>>A = 1\n", "README.md": "Say `/go ship_tag`.\n"},
        "warning missing-symbol: Say",
    ),
    "guide": gone("sum_lots", "Call `sum_lots()`.\n", "error missing-symbol: Call", "a.md"),
    "disabled field": gone("CrateSeal", "# seals: list[CrateSeal] = field(default=())"),
    "disabled end of a header": gone("DockPlan", "# }): Promise<DockPlan> {"),
    "disabled docstring": gone(
        "BayMap", '# def draw(\n#     bays,\n# ) -> None:\n#     """Draws the whole BayMap."""'
    ),
    "disabled aligned constant": gone("PIER_WIDTH", "# PIER_WIDTH      = 7  # in metres"),
    "disabled markup": gone("openHatch", '# <a onclick="openHatch()">\n#   Open it\n# </a>'),
    "disabled key": gone("make_slip", "# slip: make_slip(order, 2)"),
    "a marker for a snippet": gone("stackCrates", "# tag::stackCrates[]"),
    "where it came from": gone("old_hoist", "# Migrated from old_hoist() last year."),
    "a method from afar": Case(
        {
            "api/model.ts": "/** Not set by listBerths(). */\nexport type Entry = string;\n",
            "dav/client.ts": "export class Dav {\n<<<  listBerths() {}\n|||>>>  ping() {}\n}\n",
        },
        "warning missing-symbol: Not set",
    ),
    "the end of a path": Case(
        {"widget.py": "# Pairs with js/picker.js.\nA = 1\n", "web/js/picker.js": "<<<a();\n|||>>>"},
        "warning missing-file: Pairs",
    ),
    "before the fix": gone("pack_totes", "# Before the fix, pack_totes() ran twice."),
    "plain word": gone("shuffle", "# We shuffle them later."),
    "history": gone("scan_docks", "# This was previously done by scan_docks()."),
    "said to be gone": gone("list_ramps", "# Stands in for the removed list_ramps()."),
    "credit": gone("sort_bays", "# Adapted from sort_bays() in another project."),
    "somebody else's": gone("load_manifest", "# Mirrors Bundler's load_manifest()."),
    "prefix": gone("check_seal", "# The check_seal... family does the rest."),
    "placeholder": gone("batch_name", "Name the branch <batch_name> first.\n", path="a.md"),
    "address": gone("fetch_lots", "# See https://example.com/api/fetch_lots for more."),
    "changelog": gone("pack_totes", "Added `pack_totes()`.\n", path="CHANGELOG.md"),
    "notes of a release": gone("tag_totes", "Faster `tag_totes()`.\n", path="docs/release/may.md"),
    "page of a version": gone("lift_totes", "See `lift_totes()`.\n", path="api_1.4.md"),
    "a result's label": gone(
        "_stacker", '"""Wraps it.\n\nReturns\n-------\n_stacker : function\n    The wrapper.\n"""'
    ),
    "an old deprecation": gone("ship_totes", "# ship_totes() was deprecated for send()."),
    "example": gone(
        "wrap_cases", "Call `wrap_cases()`:\n\n```py\ndef wrap_cases():\n```\n", path="a.md"
    ),
    "disabled line": gone("rate_lanes", '# "lanes": "rate_lanes",'),
    "disabled block": gone(
        "trim_loads",
        "# a = 1\n# b = f(a)\n# c = g(b)\n# d = h(c)\n# trim_loads of d\n# e = k(d)\n# m = n(e)",
    ),
    "moved": case(
        "a.py",
        "# Feeds rank_aisles().\nX = 1\n",
        b="<<<def rank_aisles(): pass|||>>>\n",
        c="<<<|||def rank_aisles(): pass>>>\n",
    ),
    "still imported": case(
        "a.py",
        "# Feeds parse_stamp().\n<<<def parse_stamp(): pass|||from dates import parse_stamp>>>\n",
    ),
    "into a dependency": Case(
        {
            "a.py": "<<<|||import wirekit\n>>># Returns a wirekit.ReplyStream.\nX = 1\n",
            "bundled/wirekit/reply.py": "<<<class ReplyStream: pass|||>>>",
        },
        None,
    ),
    "member": case(
        "a.py",
        """
        class Hoist:
            def lift(self): pass
            <<<def lower(self): return 1|||pass>>>
        # Undone by Hoist.lower().
        NAME = "x".lower()
        """,
        "error missing-symbol: Undone",
    ),
    "inherited member": case(
        "a.py",
        """
        class Winch:
            <<<pass|||def unwind(self): pass>>>
        class Crane(Winch):
            <<<def unwind(self): pass|||pass>>>
        # Undone by Crane.unwind().
        X = 1
        """,
    ),
    "only an underscore": case(
        "a.py",
        "# Runs after prime_pump().\nX = 1\n\ndef <<<|||_>>>prime_pump(a):\n    return a + 1\n",
        "warning missing-symbol: Runs",
    ),
    "far field": Case(
        {
            "ui/Screen.java": "// Observes on uiThread().\nclass Screen {}\n",
            "net/Link.java": "class Link { <<<private int uiThread;|||>>> }\n",
        },
        None,
    ),
    "rustdoc": case(
        "a.rs",
        "/// Pairs with [`unlatch`].\npub fn latch() {}\n<<<pub fn unlatch() { a() }|||>>>\n",
        "error missing-symbol: Pairs",
    ),
    "javadoc": case(
        "Gate.java",
        "class Gate {\n  /** See {@link #shut}. */\n  void a() {}\n  <<<void shut() {}|||>>>\n}\n",
        "error missing-symbol: See",
    ),
    "cref": case(
        "Dock.cs",
        'class Dock {\n  /// <summary>See <see cref="Moor"/>.</summary>\n  void A() {}\n'
        "  <<<void Moor() {}|||>>>\n}\n",
        "error missing-symbol: See",
    ),
    "macro": case(
        "a.c",
        "<<<#define MAX_SLOTS 8|||>>>\n/* Bounded by MAX_SLOTS. */\nint slots;\n",
        "error missing-symbol: Bounded",
    ),
    "a parameter elsewhere is no use of it": Case(
        {
            "a.py": "<<<def load_bills(): pass\n|||>>># Call load_bills() first.\nX = 1\n",
            "b.py": "def send(load_bills=False):\n    return load_bills\n",
        },
        "error missing-symbol: Call",
    ),
    "a call elsewhere is": case(
        "a.py",
        "<<<def load_notes(): pass\n|||>>># Call load_notes() first.\nX = 1\n",
        b="def send():\n    return load_notes()\n",
    ),
    "an override of a library's method": case(
        "a.py",
        "from web import View\n\nclass Bays(View):\n"
        "<<<    def get_rows(self):\n        return super().get_rows()\n|||>>>"
        "    # Bays come from get_rows().\n    size = 1\n",
    ),
    "a method beside a library's": case(
        "a.py",
        "from web import View\n\nclass Pens(View):\n"
        "<<<    def get_pens(self):\n        return []\n|||>>>"
        "    # Pens come from get_pens().\n    size = 1\n",
        "warning missing-symbol: Pens come",
    ),
    "the same, renamed": case(
        "a.py",
        "from web import View\n\nclass Lots(View):\n"
        "    def <<<get_lots|||all_lots>>>(self):\n        return []\n"
        "    # Lots come from get_lots().\n    size = 1\n",
        "error missing-symbol: Lots come",
    ),
    "a star import takes over": case(
        "a.py",
        "<<<def quote_tags(a): pass|||from webtext import *>>>\n# Run quote_tags() first.\nX = 1\n",
    ),
    "a star import that was there": case(
        "a.py",
        "from webtext import *\n<<<def quote_ids(a): pass|||>>>\n# Run quote_ids() first.\nX = 1\n",
        "error missing-symbol: Run",
    ),
    "the module serves the old name": case(
        "a.py",
        "# Holds a `BayScope`.\nX = 1\n<<<class BayScope: pass|||"
        "def __getattr__(name):\n    return {'BayScope': int}[name]>>>\n",
    ),
    "a local is renamed": case(
        "a.py",
        "def f(a):\n    # Stop once row_total is full.\n"
        "    <<<row_total|||row_sum>>> = len(a)\n    return <<<row_total|||row_sum>>> > 3\n",
        "error missing-symbol: Stop once",
    ),
    "a local is renamed with its comment": case(
        "a.py",
        "def f(a):\n    # Stop once <<<bay_total|||bay_sum>>> is full.\n"
        "    <<<bay_total|||bay_sum>>> = len(a)\n",
    ),
    "a call only goes": case(
        "a.py",
        "def slow_sort(a): pass\n\ndef f(a):\n    # slow_sort() has run by now.\n"
        "<<<    slow_sort(a)\n|||>>>    return a\n",
    ),
    "a member that never was": case(
        "a.ts",
        "export class Trolley {\n  /** Call {@link Trolley.weighAgain} next. */\n  add() {}\n}\n",
        "warning unknown-name: Call",
    ),
    "a member that a base may have": case(
        "a.ts",
        "import { Base } from 'lib';\nexport class Barrow extends Base {\n"
        "  /** Call {@link Barrow.weighAnew} next. */\n  add() {}\n}\n",
    ),
    "a member that is planned": case(
        "a.py", "class Sled:\n    # TODO: add `Sled.turn_back()`.\n    size = 1\n"
    ),
    "a test that never was": case(
        "a.py", "# Held by test_a_full_sled_is_refused.\nX = 1\n", "warning unknown-name: Held"
    ),
    "a test whose name is cut short": Case(
        {
            "a.py": "# Held by test_a_full_cart_is and more.\nX = 1\n",
            "test_a.py": "def test_a_full_cart_is_refused(): pass\n",
        }
    ),
    "a role's target": gone(
        "weigh_bins", "# See :func:`how <weigh_bins>`.", "error missing-symbol: See"
    ),
    "a label's": gone("weigh_tubs", "# See :ref:`how <weigh_tubs>`."),
    "a blank in a name": gone("bin_state", "Call it ``wait_<bin_state>``.\n", path="a.rst"),
    "a namespace that a library shares": case(
        "a.rb", "module Rig\n  # It is a Rig::NullHoist.\n  class Hoist\n  end\nend\n"
    ),
    "a class that none does": case(
        "a.rb",
        "class Derrick\n  # It is a Derrick::NullWinch.\n  class Winch\n  end\nend\n",
        "warning unknown-name: It is",
    ),
    "its class went into a dependency": Case(
        {
            "a.rst": ".. method:: hub.add_waker(fd)\n",
            "hub.py": "<<<class WakeHub:\n    def add_waker(self, fd): pass\n|||>>>",
            "b.py": "from <<<hub|||loopkit>>> import WakeHub\n",
        }
    ),
    "a method of a library's trait": case(
        "a.rs",
        "/// See `Belt::size_hint`.\npub struct Belt;\n"
        "impl Iterator for Belt {\n<<<    fn size_hint(&self) {}\n|||>>>}\n",
    ),
    "a method beside such a trait": case(
        "a.rs",
        "/// See `Chute::size_guess`.\npub struct Chute;\nimpl Iterator for Chute {}\n"
        "impl Chute {\n<<<    fn size_guess(&self) {}\n|||>>>}\n",
        "error missing-symbol: See",
    ),
    "a call in an example of instructions": gone(
        "seed_docks", "```py\nseed_docks(3)\n```\n", "warning missing-symbol: (3)", "AGENTS.md"
    ),
    "the same in a guide": gone(
        "seed_piers",
        "```py\nseed_piers(3)\n```\n",
        "warning missing-symbol: seed_piers",
        "guide.md",
    ),
    "an inner module in instructions": Case(
        {
            "AGENTS.md": "```rust\nsiren::wail(3);\n```\n",
            "src/siren.rs": "<<<pub fn wail(times: u8) {}\n|||>>>pub fn hush() {}\n",
        },
        "error missing-symbol: wail",
    ),
    "another language": Case(
        {
            "a.go": "package a\n\n// Like stackTrays().\nvar x = 1\n",
            "b.js": "<<<function stackTrays() {}|||>>>\n",
        },
        None,
    ),
    "variable": setting(
        'os.getenv("YARD_SIZE")', "Set `YARD_SIZE`.", "warning missing-setting: Set"
    ),
    "variable only written": setting('os.environ["TOOL_COLOUR"] = "1"', "It sets `TOOL_COLOUR`."),
    "another's variable": setting('os.getenv("OBJ_DIR")', "It goes to Cargo's `OBJ_DIR`."),
    "variable's arrival": setting('os.getenv("YARD_SIZE")', "`YARD_SIZE` was introduced in 2.1."),
    "variables' arrival": setting('os.getenv("YARD_SIZE")', "`YARD_SIZE` and others were added."),
    "flag": setting(
        'parser.add_argument("--skip-audit")',
        "Pass `--skip-audit`.",
        "error missing-setting: Pass",
    ),
    "another's flag": setting("x = 1", "Run `git log --first-parent`."),
    "opener": case(
        "a.go",
        "package a\n\n// Seal closes the lid.\nfunc <<<Seal|||Clamp>>>() {}\n",
        "error wrong-opener: Seal closes",
    ),
    "opener with a sentence's capital": case(
        "a.go", "package a\n\n// LidSeal keeps the air out.\ntype lidSeal struct{}\n"
    ),
    "opener without its group's prefix": case(
        "a.go", "package a\n\nconst (\n\t// LidOpen is sent first.\n\tEventLidOpen = 1\n)\n"
    ),
    "opener with another's name": case(
        "a.go",
        "package a\n\nconst (\n\t// EventLidAjar is sent first.\n\tEventLidShut = 1\n)\n",
        "warning wrong-opener: sent",
    ),
    "opener in the input of a test": case(
        "testdata/a.go", "package a\n\n// SealPot closes it.\nfunc SealPan() {}\n"
    ),
    "a type that a helper now makes": case(
        "a.py",
        "from b import TideChart, draw_chart\ndef save(x):\n    # Keeps a `TideChart`.\n"
        "    return <<<TideChart|||draw_chart>>>(x)\n",
        b="class TideChart: ...\ndef draw_chart(x):\n    return TideChart()\n",
    ),
    "a comment that opens after a macro": Case(
        {
            "a.c": "#define N 1 /* The most that\n   stow_crate() takes. */\n",
            "b.c": "<<<int stow_crate(void) { return 1; }\n|||>>>int n;\n",
        },
        "error missing-symbol: most",
    ),
    "a method that a macro now writes": case(
        "a.rs",
        "pub struct Hoist;\n<<<impl Hoist { pub fn with_rope() {} }|||rig_up!(Hoist);>>>\n"
        "/// See [Hoist::with_rope].\nfn pull() {}\n",
        b="<<<|||macro_rules! rig_up {\n    ($t:ident) => { impl $t { fn with_rope() {} } };\n}\n"
        ">>>fn other() {}\n",
    ),
    "an anchor of rustdoc": case(
        "a.rs", "pub struct Knot;\n/// See [`Knot#method.slip`].\nfn tie() {}\n"
    ),
    "a proposal that is done": gone(
        "warp_ship",
        "---\nStatus: Implemented\n---\n# Warps\n\n`warp_ship()`.\n",
        path="README.md",
    ),
    "a test that settings name": case("a.yml", "# Needs test_kedge_holds_the_bow_fast.\na: 1\n"),
    "a system that is spelled as code": case(
        "a.js", "// It sticks on macOS.\nlet a;\n", b="<<<const macOS = 1;\n|||>>>let b;\n"
    ),
    "a statement that is switched off": case(
        "a.rs",
        "<<<trait SpliceAtEnd {}\n|||>>>fn f() {\n"
        "    //let (a, b) = g(|c: <T as SpliceAtEnd>::A| c)?;\n}\n",
    ),
    "a part that is now a dependency": Case(
        {
            "Cargo.toml": '[package]\nname = "a"\n[dependencies]\nsea_core = "1"\n',
            "sea_core/src/lib.rs": "<<<pub trait SwellGauge {}\n|||>>>",
            "README.md": "It builds on `sea_core::SwellGauge`.\n",
        },
        None,
    ),
    "a call of a member that is switched off": case(
        "a.py",
        "class Buoy:\n    def bob(self):\n        #self._tie_lock.acquire()\n        ...\n",
    ),
    "what a constructor still makes": case(
        "a.go",
        "package a\n\n// Any TideWriter is slow.\nvar x = 1\n",
        b="package a\n\n<<<type TideWriter struct{}\n|||>>>func NewTideWriter() {}\n",
    ),
    "a design": gone(
        "plot_leeway", "Call `plot_leeway()`.\n", "note missing-symbol", "docs/design/a.md"
    ),
    "a header that says what to run": gone(
        "scrub_deck", "# Generated by Mop by running `mop all`\n\n# Calls scrub_deck()."
    ),
    "a log of edits": gone(
        "plait_rope", "# log:\n# 2001-02-03 ab  First go\n# 2002-03-04 ab  Adds plait_rope() too"
    ),
    "a library that its adapter is named for": Case(
        {
            "chat/parley.py": '<<<"""Talks through parley.py."""\nimport parley\nA = 1\n|||>>>',
            "chat/talk/run.py": '<<<|||"""Talks through parley.py."""\nimport parley\nA = 1\n>>>',
        },
        None,
    ),
    "a label that its comment defines": case(
        "a.rs",
        "<<<trait Real { fn is_unreal(&self) -> bool; }\n|||>>>"
        "/// Ask [`is_unreal`] first.\n///\n/// [`is_unreal`]: f32::is_unreal\nfn put() {}\n",
    ),
    "opener with the exported name": case(
        "a.go", "package a\n\n// seal_lid is called by the host.\nfunc sealLid() {}\n"
    ),
    "opener with a slip of the shift key": case(
        "a.go",
        "package a\n\n// SealLId closes the jar.\nfunc SealLid() {}\n",
        "warning wrong-opener: closes",
    ),
    "a twin in another language, which only moved": Case(
        {
            "web/slug.ts": "// Does what MakeBerthSlug() does.\nexport const slug = 1;\n",
            "api/a.go": "package api\n<<<func MakeBerthSlug() {}|||>>>\n",
            "api/b.go": "package api\n<<<|||func MakeBerthSlug() {}>>>\n",
        }
    ),
    "a variable that the page's own example reads": setting(
        'os.environ["QUAY_DB_NAME"]', "Set `QUAY_DB_NAME`.\n\n```yaml\ndb: ${QUAY_DB_NAME}\n```"
    ),
    "a wrapped line that looks like a link's definition": Case(
        {"guide.md": "It is made by\n[Quay]: [`quay-kit`][quay-kit].\n"}
    ),
    "a reader's module with the name of a sample's": Case(
        {
            "guide.md": "Suppose that your code is in `myshop.tills`.\n",
            "examples/myshop/__init__.py": "A = 1\n",
            "examples/myshop/tills.py": "<<<B = 2\n|||>>>",
        }
    ),
    "header of another file": case(
        "lids.c", "/* jars.c -- How things close. */\nint n;\n", "warning wrong-opener: How things"
    ),
    "header of another module": case(
        "pantry/lids.py",
        '"""\npantry.jars\n~~~~~~~~~~~\n"""\n',
        "warning wrong-opener: pantry.jars",
    ),
    "header of a file with no ending": Case({"Makefile": "# Pantry - how it is built.\nall:\n"}),
    "header of its own file": case("src/lids.c", "/** @file src/lids.c */\nint n;\n"),
    "header that gives a source": case("lids.c", "/* https://example.com/jars.c */\nint n;\n"),
    "a file's name below code": case("lids.c", "int n;\n/* jars.c */\nint m;\n"),
    "a name that grew": case(
        "a.c",
        '#include "s.h"\nint f(int s) {\n  /* By now it is KILN_COOLING. */\n'
        "  return s == <<<KILN_COOLING|||KILN_COOLING_DOWN>>>;\n}\n",
        "error missing-symbol: By now",
        s="<<<#define KILN_COOLING 13|||enum { KILN_HOT, KILN_COOLING_DOWN };>>>\n",
    ),
    "opener of a test": case(
        "a_test.go", "package a\n\n// ParseRoute rejects blanks.\nfunc TestBlankRoute() {}\n"
    ),
    "near miss": case(
        "a.py",
        "# Ends in recieve_parcel().\ndef receive_parcel(): pass\n",
        "warning unknown-name: Ends",
    ),
    "opener on a blank name": case("a.go", "package a\n\n// BlankCheck holds it.\nvar _ = 1\n"),
    "namesake that was always meant": case(
        "a.py",
        "<<<def fold_lanes(): pass|||>>>\n\n# Made by `fold_lanes()` of a Route.\nX = 1\n",
        b="class Route:\n    def fold_lanes(self): pass\n",
    ),
    "a formula's letters": case("a.c", "<<<#define Mx(a) (a)|||>>>\n/* Adds Mx(v). */\nint v;\n"),
    "an override": Case(
        {
            "Pool.java": "// The runner closes it in afterSuite.\nclass Pool {}\n",
            "Hook.java": "class Hook extends Base { <<<@Override void afterSuite() {}|||>>> }\n",
        },
        None,
    ),
    "a library's switch": case(
        "a.c",
        "/* Safer than WANT_OLD_DIGESTS. */\nint a;\n",
        b="<<<#define WANT_OLD_DIGESTS|||>>>\n",
    ),
    "a prefix left off": case(
        "a.go",
        "package a\n\n<<<func NoBody() {}|||>>>\n\nvar c = StatusNoBody // Is NoBody.\n",
    ),
    "only the case": case(
        "a.go",
        "package a\n\nfunc <<<T|||t>>>idyPath() { a(1) }\n\n// Goes through TidyPath.\nvar b = 1\n",
        "warning missing-symbol: Goes",
    ),
    "a header's name": case(
        "a.rb", "# Sets no ACCEPT_RANGES.\nA = 1\n", b='<<<ACCEPT_RANGES = "Accept-Ranges"|||>>>\n'
    ),
    "is gone": gone("split_orders", "# Simpler, as split_orders() is gone."),
    "a dated history": gone("draw_waves", "# 2003-05-24 ab  Added draw_waves generator"),
    "what it replaces": gone("open_yard", "# A fixture replacing Mixin and open_yard."),
    "a disabled call": gone("redraw_grid", "# self.redraw_grid()"),
    "an illustration": gone(
        "example_flag", "# As in example_flag().", "warning missing-symbol: As"
    ),
    "a dependency's key": Case(
        {
            "a.md": "Like `lazy_cells`.\n",
            "Cargo.toml": '[dependencies]\n<<<lazy_cells = "1"|||>>>\n',
        },
        None,
    ),
    "a tool's key": Case(
        {"a.md": "Set `DEPOT_HOME`.\n", ".runner.yml": "env:\n  <<<DEPOT_HOME|||A>>>: /opt\n"}, None
    ),
    "a rewrite": gone("seal_drums", "# Reimplemented from seal_drums for speed."),
    "a disabled declaration": case(
        "A.java",
        "class A {\n  // static final int[] dockSizes = new int[]{1};\n  int a;\n"
        "  <<<int[] dockSizes;|||>>>\n}\n",
    ),
    "a field commented out": case(
        "A.java",
        "class A {\n  <<<|||// >>>private static final Joiner<T> ROW_JOINER = Joiner.<T>on()\n"
        "  <<<|||// >>>  .get();\n}\n",
    ),
    "a member of a built-in base": case(
        "Jam.java", "/** Set by {@link #initCause}. */\nclass Jam extends Exception {}\n"
    ),
    "a result's label near a name": case(
        "a.py",
        'def check_bay_in_use():\n    """Looks.\n\n    Returns\n    -------\n'
        '    is_bay_in_use: bool\n    """\n',
    ),
    "a list of wishes": gone("mend_totes", "Add a `mend_totes()`.\n", path="TODO.md"),
    "a disabled call with a remark": case(
        "a.js", "<<<function tipCrates() {}|||>>>\n// tipCrates(); // not needed\nlet a\n"
    ),
    "a blank in capitals": gone("RELEASE_NO", "Tag it `v <RELEASE_NO>` now.\n", path="a.md"),
    "advice on moving": gone(
        "tall_hoists",
        "# Take it when migrating from tall_hoists().",
        "warning missing-symbol: Take",
    ),
    "an old format": gone(
        "read_slips", "# Has read_slips() parse the legacy format.", "error missing-symbol: Has"
    ),
    "an old function": gone("read_chits", "# Slower than the legacy read_chits()."),
    "a later clause of history": gone("bag_totes", "# Formerly, this ran first, in bag_totes()."),
    "a reason that is history": gone(
        "pin_totes", "# Runs pin_totes(), since lids were removed.", "warning missing-symbol: Runs"
    ),
    "a prohibition": gone(
        "tip_totes", "# Never call tip_totes().", "warning missing-symbol: Never"
    ),
    "a disabled statement of lines": gone("hum_totes", "# expect(Error,\n#   hum_totes,\n# )"),
    "a page on what was removed": gone(
        "snap_totes", "# Totes\n\n> This tool was removed.\n\nUse `snap_totes()`.\n", path="a.md"
    ),
    "a folder that only sounds old": gone(
        "feed_totes", "See `feed_totes()`.\n", "error missing-symbol: See", "news-feed/README.md"
    ),
    "prose that only sounds generated": gone(
        "mint_totes",
        "# Automatically generated ids start at one.\n\n# Set by mint_totes().",
        "error missing-symbol: Set by",
    ),
    "the stem of a family": case(
        "a.c",
        "/* The zq_hub plumbing. */\n\n<<<struct zq_hub { int a; };|||>>>\n"
        "int zq_hub_open(void) { return 1; }\nint zq_hub_shut(void) { return 0; }\n",
    ),
    "a wrapper of its namesake": case(
        "a.py",
        "# Each reading costs a tick_count().\nX = 1\n",
        "warning missing-symbol: Each",
        b="<<<def tick_count():\n    return CLOCK.tick_count()|||>>>\n",
    ),
    "another script's variable": case(
        "a.sh",
        "# Reads CRATE_LABEL.\nls\n",
        "warning missing-symbol: Reads",
        b="<<<CRATE_LABEL=a|||>>>\n",
    ),
    "a product's name": Case(
        {"a.md": "It is made from the OpenRail schema.\n", "b.ts": "<<<const OpenRail = 1|||>>>\n"},
        None,
    ),
    "a page turned to another package": Case(
        {
            "a.rst": ".. currentmodule:: <<<mill|||millextras>>>.dye\n\n.. autoclass:: DyeVat\n",
            "mill/dye.py": "<<<class DyeVat: pass|||>>>\n",
        },
        None,
    ),
    "an ignore after the quotes": case(
        "a.py",
        'def f(<<<cone|||>>>):\n    """Fires.\n\n    :param cone: heat\n'
        '    """  # stilltrue: ignore\n',
    ),
    "a disabled struct": case(
        "a.go",
        "package a\n\n// rows := []struct {\n// \tkind   KilnKind\n// }{}\nvar rows = 1\n",
        b="package a\n\n<<<type KilnKind int|||>>>\n",
    ),
    "a heading over a family": case(
        "a.c",
        "<<<static int GlazeMode = 1;|||>>>\n\n/* --- GlazeMode --- */\n\n"
        "void GlazeMode_draw(void) {}\nvoid GlazeMode_size(void) {}\n",
    ),
    "other capitals": case(
        "a.go",
        "package a\n\n// Adds it to the KilnInfo.\nvar held = lib.Kilninfo{}\n",
        b="package a\n\n<<<type KilnInfo int|||>>>\n",
    ),
    "the end of a nearer name": case(
        "a.rs",
        "/// Wakes the `Stoker`.\nfn wake() {}\nstruct OvenStoker;\n",
        b="<<<struct Stoker;|||>>>\n",
    ),
    "a group of Doxygen": case(
        "a.c",
        "/** \\defgroup kiln_poll Polling */\n\n/** \\ingroup kiln_poll\n"
        " * See \\ref kiln_poll for more. */\nint kiln_wait(void);\n"
        "<<<int kiln_poll(void) { return 0; }|||>>>\n",
    ),
    "a key that is still read": Case(
        {
            "a.yaml": "# Turn on wait_for_kiln to block.\nport: 1\n",
            "b.yaml": "<<<wait_for_kiln: true|||>>>\nport: 2\n",
            "c.py": 'get("wait_for_kiln")\n',
        },
        None,
    ),
    "opens with a parameter": case(
        "a.go",
        "package a\n\n// KilnHost cannot be blank.\nfunc isKilnSafe(kilnHost string) {}\n",
    ),
    "plural": case("a.py", "# Holds the parcel_labels.\ndef parcel_label(): pass\n"),
    "a class of another package": case(
        "A.java",
        "// Source: org.example.lexer.YarnStream\n"
        "class <<<YarnStream|||Skein>>> { <<<YarnStream|||Skein>>>() {} }\n",
    ),
    "a tool that keeps its public name": case(
        "a.py",
        "# The answer of the mill_list_looms tool.\nX = 1\n",
        b='@tool("mill_list_looms")\ndef <<<mill_list_looms|||list_looms>>>(): pass\n',
    ),
    "doubtful on three counts": gone("wrap", "For example, call `wrap()`.\n", path="a.md"),
    "the start of a name in its own code": case(
        "a.py",
        "def drop(self):\n    # Cancel the leave_zone timer.\n    self.leave_zone_timer.cancel()\n",
        b="<<<def leave_zone(): pass\n|||>>>KEPT = 1\n",
    ),
    "an example under one colon": gone(
        "stamp_parcel",
        '"""Use it so:\n\n    for each in rows:\n        stamp_parcel(each)\n"""',
        "warning missing-symbol: stamp_parcel",
    ),
    "a wrapper of the platform's namesake, in the same package": case(
        "Loom.kt",
        "package mill\n\n/** Reads `uptimeMillis()` once a row. */\nval isLazy = true\n",
        "warning missing-symbol: Reads",
        Clock="<<<package mill\n\nfun uptimeMillis(): Long {\n"
        "  return SystemClock.uptimeMillis()\n}\n|||>>>",
    ),
    "a key in a test's table of cases": case(
        "tests/rows.js",
        "const rows = [\n  // narrow, with doubleWeftThreads\n"
        "  { options: { <<<doubleWeftThreads|||width>>>: 1 } },\n];\n",
    ),
    "a system's constant whose copy went": Case(
        {
            "walk.c": '<<<#include "glob.h"\nint mode = GLOB_BRACE;|||int mode;>>>\n\n'
            "/* Braces expand as GLOB_BRACE has it. */\nint walk(void) { return 0; }\n",
            "glob.h": "<<<#define GLOB_BRACE 0x80\nint copied_glob(void);\n|||>>>",
        },
        "warning missing-symbol: Braces",
    ),
    "a link that opens an item": case(
        "a.rs",
        "/// - [`TIDE_FLOOR`]: the lowest mark that is read.\npub fn gauge() {}\n"
        "<<<pub const TIDE_FLOOR: u8 = 1;\n|||>>>",
        "error missing-symbol: TIDE_FLOOR",
    ),
    "the item that a link's address names": case(
        "a.rs",
        "/// Reads [the chart](ChartDrawer::top).\npub fn plot() {}\n"
        "<<<pub struct ChartDrawer { top: u8 }\n|||>>>",
        "error missing-symbol: ChartDrawer",
    ),
    "a crate that its program calls by name": Case(
        {
            "Cargo.toml": '[package]\nname = "tide-table"\nversion = "1.0.0"\n',
            "src/lib.rs": "pub struct Perch;\nimpl Perch {\n<<<fn show_lamp(&self) {}\n|||>>>}\n",
            "src/main.rs": "use tide_table::Perch;\n/// See [`Perch::show_lamp`].\nfn main() {}\n",
        },
        "error missing-symbol: show_lamp",
    ),
    "a package of the same workspace": Case(
        {
            "core/package.json": '{"name": "@quay/core"}',
            "core/crane.ts": "export class Crane {\n<<<  slewJib() {}\n|||>>>  lift() {}\n}\n",
            "app/a.ts": 'import { Crane } from "@quay/core";\n'
            "/** Ends with {@link Crane.slewJib}. */\nexport const one = new Crane();\n",
        },
        "error missing-symbol: slewJib",
    ),
    "a package of another's workspace": Case(
        {
            "core/davit.ts": "export class Davit {\n<<<  swingOut() {}\n|||>>>  lift() {}\n}\n",
            "app/a.ts": 'import { Davit } from "@wharf/core";\n'
            "/** Ends with {@link Davit.swingOut}. */\nexport const one = new Davit();\n",
        }
    ),
    "names that a slash joins": gone(
        "trim_mizzen", "# Calls trim_main/trim_mizzen in turn.", "error missing-symbol: Calls"
    ),
    "an illustration in a bracket that has closed": gone(
        "reef_topsail",
        "# In a gale (e.g. force nine) reef_topsail() runs first.",
        "error missing-symbol: gale",
    ),
    "an illustration that has the name": gone(
        "reef_course", "# Any step will do (e.g. reef_course()).", "warning missing-symbol: Any"
    ),
    "an entry of a reference": gone(
        "sound_the_well",
        "# Calls\n\n- `sound_the_well`: reads the depth.\n",
        "error missing-symbol: sound",
        "docs/calls.md",
    ),
    "a name in the running text of a guide": gone(
        "pump_the_well",
        "# Calls\n\nFirst comes `pump_the_well`.\n",
        "error missing-symbol: pump",
        "docs/calls.md",
    ),
    "a library's name that several files renamed": Case(
        {
            "a.py": "from rigging import <<<ShroudPlate|||ChainPlate>>>\n",
            "b.py": "import rigging\nbolt(rigging.<<<ShroudPlate|||ChainPlate>>>)\n",
            "guide.md": "Bolt a ShroudPlate on first.\n",
        },
        "warning missing-symbol: ShroudPlate",
    ),
    "a library's name that several files dropped": Case(
        {
            "a.py": "<<<from rigging import DeadEye\n|||>>>KEPT = 1\n",
            "b.py": "import rigging\n<<<bolt(rigging.DeadEye)\n|||>>>",
            "guide.md": "Bolt a DeadEye on first.\n",
        },
    ),
    "a new case for a name that is set as code": case(
        "a.py",
        "# Raises `HttpSnag`.\nLIMIT = 1\n\nclass <<<HttpSnag|||HTTPSnag>>>(Exception):\n"
        "    code = 500\n",
        "error missing-symbol: Raises",
    ),
    "a parameter of another file that went with it": Case(
        {
            "a.py": "# The warp_tension is left as it is.\nKEPT = 1\n",
            "b.py": "<<<def weave(warp_tension):\n    return warp_tension\n|||>>>",
        }
    ),
    "a key that went with its file": Case(
        {
            "docs/a.md": "Call `card_the_wool` first.\n",
            "b.js": "<<<export default { name: 'card_the_wool' }\n|||>>>",
        },
        "note missing-symbol: Call",
    ),
    "an example of reST that names no language": Case(
        {
            "docs/a.rst": "Start so::\n\n    from fleece import comb\n",
            "fleece/__init__.py": "<<<def comb(): ...\n|||>>>KEPT = 1\n",
        },
        "error stale-example: comb",
    ),
    "a field that is commented out": Case(
        {
            "a.ts": "interface Hold {\n  // readonly cargo: Crated<BaleOfWool>\n  size: 1\n}\n",
            "b.ts": "<<<export class BaleOfWool {}\n|||>>>export const KEPT = 1\n",
            "c.ts": "// The cargo is a BaleOfWool.\nexport const PLAIN = 1\n",
        },
        control="c.ts",
    ),
    "a member that an enumeration never had": case(
        "a.py",
        "from enum import Enum\n# See `Tack.DEAD_AHEAD`.\nclass Tack(str, Enum):\n    PORT = 'p'\n",
        "warning unknown-name: DEAD_AHEAD",
    ),
    "a line of a stack trace": Case(
        {
            "bilge.py": "<<<|||" + "import os\n" * 9 + ">>>def pump():\n    return 1\n",
            "a.py": "# It failed at bilge.pump(bilge.py:2) once.\nKEPT = 1\n",
            "b.py": "# It may fail in bilge.py:2 too.\nPLAIN = 1\n",
        },
        control="b.py",
    ),
    "a name that went as a remark on it was written": Case(
        {
            "a.py": "<<<|||# This matches the original shake_out_reef().\n>>>KEPT = 1\n",
            "b.py": "<<<def shake_out_reef():\n    return 1\n|||>>>PLAIN = 1\n",
            "c.py": "<<<|||# This matches shake_out_reef().\n>>>OTHER = 1\n",
        },
        control="c.py",
    ),
    "a floor that developers are above": Case(
        {
            "package.json": '{"devDependencies": {"typescript": "^<<<5|||7>>>.0.0"}}',
            "README.md": "It requires TypeScript 5+.\n",
            "web/package.json": '{"dependencies": {"preact": "^<<<8|||10>>>.0.0"}}',
            "web/README.md": "It requires Preact 8+.\n",
        },
        control="web/README.md",
    ),
    "a variable of the system": setting('os.getenv("LC_NUMERIC")', "Set `LC_NUMERIC`."),
    "a link of MyST to a member that never was": Case(
        {"a.py": "class Keel:\n    def lay(self): ...\n", "docs/a.md": "See {meth}`Keel.plank`.\n"},
        "warning never-declared: plank",
    ),
    "a deep path of ours that never was": Case(
        {"yard/dock/a.toml": "a = 1\n", "docs/a.md": "The limits are in `yard/dock/b.toml`.\n"},
        "warning broken-link: limits",
    ),
    "a path that any project may have": Case(
        {"src/config/a.toml": "a = 1\n", "docs/a.md": "The limits are in `src/config/b.toml`.\n"}
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("references"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)


def test_a_module_that_moved_may_still_serve_an_old_name(breakable):
    served = "def __getattr__(name):\n    return {'DockScope': int}[name]\n"
    page = "Open a :class:`yard.docks.DockScope` first.\n\nThen read :class:`yard.docks.DockLog`.\n"
    classes = "class DockScope: pass\nclass DockLog: pass\n"
    breakable.commit("2025-01-01", {"yard/docks.py": classes, "guide.rst": page})
    breakable.commit("2025-02-01", {"yard/docks.py": False, "src/yard/docks.py": served})
    assert [each["line"] for each in breakable.check("--notes")] == [3]
