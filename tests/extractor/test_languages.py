"""Each language's outline: definitions, imports, where modules lie, and comments."""

import subprocess
import sys
from textwrap import dedent

import pytest

from stilltrue.extractor.document import Document
from stilltrue.extractor.extract import extract
from stilltrue.extractor.language import language_of
from stilltrue.extractor.syntax.import_scan import scan_imports
from stilltrue.extractor.syntax.signature import Signature


def document(path, text):
    text, language = dedent(text), language_of(path)
    return Document(path, text, language, extract(language, text))


def described(definition):
    parts = (definition.parameters, definition.returns, definition.value, definition.bases)
    return " ".join([definition.kind, definition.qualified, *filter(None, parts)])


DEFINITIONS = {
    "a.py": """
        LIMIT: int = 3                      | variable LIMIT int 3
        class Job(Base):                    | class Job (Base)
            def run(self, n=1) -> int:      | function Job.run (self, n=1) int
                self.size = n               | field Job.size n
                local = 2                   |
    """,
    "a.js": """
        const LIMIT = 3;                    | variable LIMIT 3
        class Job extends Base {            | class Job extends Base
          run(n = 1) { const local = 2; }   | function Job.run (n = 1)
        }                                   |
        const stop = (job) => {};           | function stop (job)
    """,
    "a.ts": """
        interface Options {                 | class Options
          size?: number;                    | field Options.size : number
        }                                   |
        enum Color {                        | class Color
          Red = 1,                          | field Color.Red 1
        }                                   |
        function run(n: number): void {}    | function run (n: number) : void
    """,
    "a.go": """
        package a                           |
        const Limit = 3                     | variable Limit 3
        type Job struct {                   | class Job
            size int                        | field Job.size int
        }                                   |
        func (j *Job) Run(n int) error {}   | function Job.Run (n int) error
    """,
    "a.rs": """
        const LIMIT: u8 = 3;                | variable LIMIT u8 3
        struct Job<T> {                     | class Job
            size: usize,                    | field Job.size usize
        }                                   |
        impl<T> Runs for Job<T> {           | extension Job Runs
            fn run(&self) -> u8 { 1 }       | function Job.run (&self) u8
        }                                   |
        enum Color {                        | class Color
            Red = 1,                        | field Color.Red 1
        }                                   |
        macro_rules! twice { () => {} }     | macro twice
        cfg_net! {                          |
            pub fn dial(port: u16) {}       | function dial (port: u16)
        }                                   |
    """,
    "A.java": """
        class Job extends Base {            | class Job extends Base
          static final int LIMIT = 3;       | field Job.LIMIT int 3
          Job(int n) {}                     | function Job.Job (int n)
          void run() { int local = 2; }     | function Job.run () void
          enum Color {                      | class Job.Color
            RED                             | field Job.Color.RED
          }                                 |
        }                                   |
    """,
    "a.kt": """
        class Job(n: Int) : Base() {        | class Job (n: Int) Base()
            fun run(n: Int = 1): Int {      | function Job.run (n: Int = 1) Int
                val local = 2               |
            }                               |
            companion object {              |
                const val LIMIT = 3         | field Job.LIMIT 3
            }                               |
        }                                   |
        typealias Name = String             | type Name String
    """,
    "a.c": """
        #define LIMIT 3 // tries            | macro LIMIT 3
        #define TWICE(n) n * 2              | macro TWICE (n)
        typedef struct job {                | class job
            void (*done)(int code);         | field job.done (int code) void
        } job;                              |
        typedef struct {                    |
            int x;                          | field point.x int
        } point;                            | class point
        JOB_API void *run(int n);           | function run (int n) void *
        int stop(void) { int local = 2; }   | function stop (void) int
    """,
    "a.hpp": """
        namespace app {                     |
        class APP_API Job : public Base {   | class Job : public Base
          static const int kLimit = 3;      | field Job.kLimit int 3
          ~Job();                           | function Job.~Job ()
        };                                  |
        int Job::run(int n) {               | function Job.run (int n) int
          Lock lock(mutex);                 |
        }                                   |
        }                                   |
    """,
    "A.cs": """
        namespace App;                      |
        class Job : Base {                  | class Job : Base
          const int Limit = 3;              | field Job.Limit int 3
          int Size { get; set; } = 4;       | field Job.Size int 4
          void Run(int n = 1) {}            | function Job.Run (int n = 1) void
        }                                   |
    """,
    "a.rb": """
        class Job < Base                    | class Job Base
          include Runs                      | extension Job Runs
          LIMIT = 3                         | field Job.LIMIT 3
          attr_reader :name                 | field Job.name
          def run(n, wait: 1)               | function Job.run (n, wait: 1)
            @size = n                       | field Job.size n
          end                               |
        end                                 |
    """,
    "a.php": """
        <?php                               |
        define('TOP', 2);                   | variable TOP 2
        class Job extends Base {            | class Job extends Base
          use Runs;                         | extension Job Runs
          const LIMIT = 3;                  | field Job.LIMIT 3
          private int $size = 4;            | field Job.size int 4
          function run($n): void {}         | function Job.run ($n) void
        }                                   |
    """,
    "a.sh": """
        export LIMIT=3                      | variable LIMIT 3
        run() { local n=1; }                | function run
    """,
    "a.proto": """
        message Job {                       | class Job
          map<string, int32> tags = 1;      | field Job.tags
        }                                   |
        enum Color {                        | class Color
          RED = 0;                          | field Color.RED
        }                                   |
    """,
    "a.vue": """
        <template><p>{{ let no = 1 }}</p>   |
        </template><script setup lang="ts"> |
        const LIMIT = 3                     | variable LIMIT 3
        </script><style>a { b: 1 }</style>  |
    """,
    "a.tf": "limit = 3 # tries | variable limit 3",
    "a.yml": "limit: 3 # tries | variable limit 3",
    "a.toml": "limit = 3 # tries | variable limit 3",
    "Makefile": "LIMIT ?= 3 | variable LIMIT 3\nbuild: a.o | variable build",
    "Dockerfile.dev": "ARG LIMIT=3 | variable LIMIT 3",
}


@pytest.mark.parametrize("path", DEFINITIONS)
def test_definitions(path):
    rows = [line.split("|") for line in DEFINITIONS[path].split("\n") if "|" in line]
    found = document(path, "\n" + "".join(code.rstrip() + "\n" for code, _ in rows))
    assert not found.outline.has_errors
    assert all(found.language.may_define(found.text, each.name) for each in found.definitions)
    assert sorted((each.line, described(each)) for each in found.definitions) == [
        (line, wanted.strip()) for line, (_, wanted) in enumerate(rows, 2) if wanted.strip()
    ]


@pytest.mark.parametrize(
    ("path", "code", "imports", "file"),
    [
        ("p/a.py", "from .b import c as d", [(".b", "c", "d")], "/p/b.py"),
        ("p/a.ts", "import { c as d } from './b.js'", [("./b.js", "c", "d")], "/p/b.ts"),
        ("a.go", 'package a\nimport "x.io/m/b"', [("x.io/m/b", "", "b")], "/b/"),
        (
            "c/src/x/a.rs",
            "use crate::b::{c as d, e::{self, *}};",
            [("crate::b", "c", "d"), ("crate::b::e", "", "e"), ("crate::b::e", "", "*")],
            "/c/src/b/mod.rs",
        ),
        ("src/x/a.rs", "use super::b;", [("super", "b", "b")], "/src/x/mod.rs"),
        ("src/a.rs", "pub mod b;", [("self::b", "", "b")], "/src/a/b.rs"),
        ("A.java", "import static p.q.B.MAX;", [("p.q.B", "MAX", "MAX")], "p/q/B.java"),
        ("a.kt", "import p.q.B as C", [("p.q.B", "B", "C")], "p/q/B.kt"),
        ("s/a.c", '#include "b.h"', [("b.h", "", "*")], "/s/b.h"),
        ("A.cs", "using My.App.Jobs;", [("My.App.Jobs", "", "*")], "My.App/Jobs/"),
        ("lib/a.rb", 'require_relative "b"', [("./b", "", "*")], "/lib/b.rb"),
        ("a.php", "<?php use App\\Jobs\\{B as C};", [("App\\Jobs\\B", "B", "C")], "src/Jobs/B.php"),
        ("bin/a.sh", '. "$HERE/log.sh"', [("log.sh", "", "*")], "/bin/log.sh"),
    ],
)
def test_imports(path, code, imports, file):
    found = document(path, code + "\n")
    assert [each[:3] for each in found.imports] == imports
    assert file in found.language.module_files(imports[0][0], path)
    [scanned] = scan_imports(found.language, found.text.encode())
    assert scanned.is_sure and list(scanned.bindings) == imports


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.py", '@cache\ndef run():\n    """Runs it."""\n    return "# no"'),
        ("a.js", '/** Runs it. */\nexport function run() { return "// no" }'),
        ("a.go", 'package a\n\n// Runs it.\nfunc run() { f("// no") }'),
        ("a.rs", '/// Runs it.\n#[inline]\nfn run() { f("// no") }'),
        ("A.java", "class A {\n  /** Runs it. */\n  @Override\n  void run() {}\n}"),
        ("a.kt", '/** Runs it. */\n@Test\nfun run() = "// no"'),
        ("a.c", '\n#define run "http://no" // Runs it.'),
        ("a.cc", "/// Runs it.\ntemplate <class T>\nvoid run(T t);"),
        ("A.cs", "class A {\n  /// Runs it.\n  [Fact]\n  void run() {}\n}"),
        ("a.rb", '# Runs it.\ndef run = "# no"'),
        ("a.php", "<?php\n/** Runs it. */\n#[Pure]\nfunction run() {}"),
        ("a.sh", '#!/bin/sh\n# Runs it.\nrun() { echo "# no" $#; }'),
        ("a.proto", 'service A {\n  // Runs it.\n  rpc run(B) returns (C);\n}\noption a = "//no";'),
        ("a.yml", "run: it's # Runs it.\nother: 'a # no'\nurl: a#no"),
        ("a.toml", '# Runs it.\nrun = """\n# no\n"""'),
        ("a.yml", "other: |\n  # no\n\n  run: no\n# Runs it.\nrun: 1"),
        ("a.svelte", "<script>\n// Runs it.\nfunction run() {}\n</script>\n<p>// no</p>"),
        ("a.astro", "---\n// Runs it.\nfunction run() {}\n---\n<a href='//no'>é</a>"),
        ("a.tf", 'a = "${f("//no")}#no"\nb = <<-EOT\n  # no\n  EOT\n// Runs it.\nrun = 1'),
        ("Makefile", "# Runs it.\nrun:\n\techo '# no'"),
        ("Dockerfile", "# Runs it.\nENV run=1 # no"),
    ],
)
def test_a_comment_and_its_owner(path, code):
    found = document(path, code + "\n")
    [comment] = found.comments
    assert comment.text == "Runs it."
    assert found.owner_of(comment).name == "run"
    assert "Runs" not in "".join(found.code)


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.sql", "SELECT '-- no', /*+ no */ 1; -- Runs it."),
        ("a.vue", "<template>\n  <!-- Runs it. -->\n  <p>/* no */</p>\n</template>"),
        ("a.yml", "- run: |\n    # Runs it.\n    make\n  body: >-\n    # no"),
    ],
)
def test_a_comment_on_no_definition(path, code):
    assert [each.text for each in document(path, code + "\n").comments] == ["Runs it."]


@pytest.mark.parametrize(
    ("path", "code", "parameters"),
    [
        (
            "a.py",
            "def f(a, # b\n c: int = g(1, 2), /, *d, **e): ...",
            "a, c g(1, 2), d *, e **",
        ),
        ("a.js", "function f(a = (b) => 1, { c }, ...d) {}", "a (b) => 1, , d *"),
        ("a.ts", "function f(a?: A<B, C>, d: (e: E) => F = g) {}", "a, d g"),
        ("a.go", "package a\nfunc f(a, b int, c ...T) {}", "a, b, c *"),
        ("a.rs", "fn f(&self, #[a] mut b: &'c D) {}", "self, b"),
        ("A.java", "class A { void f(@B(c = 1) D e, F... g) {} }", "e, g *"),
        ("a.kt", "fun f(a: Int = 1, vararg b: C) {}", "a 1, b"),
        ("a.c", "int f(const char *a, int (*b)(int c), ...);", "a, b, "),
        ("a.cc", "int f(A<B, C>& d, int e = 1);", "d, e 1"),
        ("A.cs", "class A { void f([In] ref int a = 1, params B[] c) {} }", "a 1, c"),
        ("a.rb", "def f(a, b: 1, **c, &d)\nend", "a, b 1, c **, d"),
        ("a.php", "<?php function f(?A &$b = null, C ...$d) {}", "b null, d *"),
    ],
)
def test_parameters(path, code, parameters):
    found = document(path, code + "\n")
    listed = Signature(found, found.named("f")[0]).parameters
    assert ", ".join(" ".join(filter(None, each[:3])) for each in listed) == parameters


def test_naming_a_language_loads_no_grammar():
    script = (
        "import sys; from stilltrue.extractor.language import language_of; language_of('a.c');"
        "print([name for name in sys.modules if 'tree_sitter' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
