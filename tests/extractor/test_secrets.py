"""Secrets are masked in every kind of file, and the values that a judge needs are not."""

import random
import string

import pytest

from stilltrue.core.secrets import MASK
from stilltrue.extractor.document import Document
from stilltrue.extractor.extract import extract
from stilltrue.extractor.language import Language, language_of
from stilltrue.extractor.secrets import masked_lines
from stilltrue.extractor.syntax.outline import Outline

LETTERS_AND_DIGITS = string.ascii_letters + string.digits
DJANGO = string.ascii_lowercase + string.digits + "!@#$%^&*(-_=+)"
# Each has `@@` in the secret's place, under a name that says what it is.
NAMED = [
    ("a.py", "# Größe\nSECRET_KEY = '@@'"),
    ("a.py", 'DB_PASS: str = b"@@"'),
    ("a.py", 'SECRET_KEY = (\n    "one"\n    "@@"\n)'),
    ("a.py", 'PASSWORD = """\n@@\n"""'),
    ("a.py", 'PASSWORD = "it\\"s @@"'),
    ("a.py", 'login = os.environ.get(\n    "DB_PASSWORD",\n    "@@",\n)'),
    ("a.py", 'PASSWORD = env("DB", default="@@")'),
    ("a.py", 'connect(user="app", password="@@")'),
    ("a.py", 'config["password"] = "@@"'),
    ("a.py", 'if password == "@@":\n    pass'),
    ("a.py", 'BODY = \'{"password": "@@"}\''),
    ("a.py", '# DB_PASSWORD = "@@"'),
    ("a.py", 'DB_PW_PROD = "@@"'),
    ("a.toml", 'password = """\n@@\n"""'),
    ("a.js", "const login = process.env.DB_PASSWORD || '@@';"),
    ("a.ts", "const client = { apiKey: `@@` };"),
    ("a.vue", '<template><Login password="@@" /></template>'),
    ("a.go", 'package a\nvar dbPassword string = "@@"'),
    ("a.go", "package a\nfunc f() { clientSecret := `@@` }"),
    ("a.rs", 'const API_KEY: &\'static str = "@@";'),
    ("a.rs", 'fn f() { env::var("DB_PASSWORD").unwrap_or("@@"); }'),
    ("A.java", 'class A { void f() { source.setPassword("@@"); } }'),
    ("A.java", 'class A { String password =\n    "@@"; }'),
    ("a.kt", 'val login = System.getenv("DB_PASSWORD") ?: "@@"'),
    ("a.cs", 'class A { string Db = "Server=db;Password=@@;Pooling=true"; }'),
    ("a.c", '#define WIFI_PASSWORD "@@"'),
    ("a.php", "<?php define('DB_PASSWORD', '@@');"),
    ("a.php", "<?php return ['password' => '@@'];"),
    ("a.rb", 'login = ENV.fetch("DB_PASSWORD") { "@@" }'),
    ("a.sh", "export DB_PASSWORD='@@'"),
    ("a.sh", "PGPASSWORD=@@ psql"),
    ("a.sh", 'login="${DB_PASSWORD:-@@}"'),
    ("a.sh", "mysql --password @@"),
    ("a.yml", "db:\n  password: @@  # Rotated."),
    ("a.yml", "password: |\n  @@\nport: 1"),
    ("a.yml", "env:\n  - name: DB_PASSWORD\n    value: @@"),
    ("a.yml", "environment:\n  - DB_PASSWORD=@@"),
    ("a.toml", 'db = { user = "app", password = "@@" }'),
    ("a.json", '{"user":"app","client_secret":"@@"}'),
    ("a.ini", "[db]\npassword = @@"),
    ("a.properties", "spring.datasource.password=@@"),
    ("a.xml", "<server><password>@@</password></server>"),
    ("a.sql", "CREATE USER app WITH PASSWORD '@@';"),
    ("a.tf", 'variable "db_password" {\n  type = string\n  default = "@@"\n}'),
    (".env.example", "SMTP_PASS=@@"),
    ("Dockerfile", "ENV DB_PASSWORD @@"),
    ("Makefile", "DB_PASSWORD ?= @@"),
    ("a.md", "The admin password is `@@`."),
    ("a.md", "```sh\nexport API_KEY=@@\n```"),
]
ORDINARY = [
    ("a.py", 'dial(password=get("db_password"), mode="fast")'),
    ("a.py", "password = read_password()\nsecret = other\nconnect(password=password)"),
    ("a.py", 'PASSWORD = os.environ["DB_PASSWORD"]\nAPI_KEY = os.getenv("API_KEY", "")'),
    ("a.py", 'PASSWORD_MIN_LENGTH = 12\nPASSWORD_HASHER = "argon2"\nPASSWORD_FIELD = "password"'),
    ("a.py", 'FIELDS = ("password", "username")\nCACHE_KEY = "user:profile"\ntoken = "comma"'),
    ("a.py", 'INVALID_PASSWORD = "The password is too short."\nENV_PASSWORD = "DB_PASSWORD"'),
    ("a.py", 'class Secret:\n    """Holds one.\n\n    password: what the user typed.\n    """'),
    ("a.py", 'KEY_PATTERN = r"^[a-z0-9]{8}-[A-F0-9]+$"\nFORMAT = "%Y-%m-%dT%H:%M:%S.%fZ"'),
    ("a.py", 'ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"\nsignature = "HS256"'),
    ("a.c", "int RM_GetDbIdFromOptCtx(void) { return 0x7a7a7a7a7a7a7a7aULL; }"),
    ("a.go", 'package a\nimport "example.com/store/api/v3/mvccpb"'),
    ("a.sh", 'PASSWORD="$1"\nexport DB_PASSWORD=$PASSWORD\nAPI_KEY=$(cat key)'),
    ("a.yml", "password: ${{ secrets.DB }}\nuse_password: true\ntoken_ttl: 30m\nkey: deps-v2"),
    ("a.yml", "uses: actions/checkout@3f9c2ab0d1e84c7b9a6f5e2d1c0b8a7f6e5d4c3b"),
    ("a.md", "The password is required. Set `API_KEY=<your key>`, or pass `--password`."),
    ("a.md", "See https://example.com/doc/html/rfc7540#section-4.2 for the key's size."),
]


def shown(path, text):
    language = language_of(path)
    outline = extract(language, text) if language else Outline()
    lines, code = masked_lines(Document(path, text, language or Language("text", ()), outline))
    assert len(lines) == len(code) == text.count("\n") + 1
    return "\n".join(lines), "\n".join(code)


def drawn(alphabet, length, count):
    draw = random.Random(length)
    return ["".join(draw.choices(alphabet, k=length)) for _ in range(count)]


@pytest.mark.parametrize(("path", "text"), NAMED)
def test_even_a_plain_word_is_masked_by_its_name(path, text):
    for secret in ("marmalade", "Tr$ub-4x!Xq"):
        lines, code = shown(path, text.replace("@@", secret) + "\n")
        assert MASK in lines
        assert secret[:4] not in lines + code
        assert secret[-4:] not in lines + code


@pytest.mark.parametrize(("path", "text"), ORDINARY)
def test_ordinary_values_stay(path, text):
    assert shown(path, text)[0] == text


def test_no_part_of_a_django_key_is_left():
    keys = drawn(DJANGO, 50, 1000)
    lines, _ = shown("settings.py", "\n".join(f"SECRET_KEY = 'django-insecure-{k}'" for k in keys))
    assert set(lines.split("\n")) == {f"SECRET_KEY = '{MASK}'"}


@pytest.mark.parametrize(
    ("line", "alphabet", "length"),
    [
        ('ALERTS = "https://hooks.example.com/services/T01/B02/@@"', LETTERS_AND_DIGITS, 24),
        ('ERRORS = "https://@@@errors.example.com/1"', "0123456789abcdef", 32),
        ('DB = "postgres://app:@@@db/main"', string.ascii_lowercase, 8),
        ('send("@@")', LETTERS_AND_DIGITS + "+/", 40),
        ('sign("@@")', DJANGO, 50),
        ('TOKENS = [\n    "@@",\n]', LETTERS_AND_DIGITS, 16),
    ],
)
def test_a_key_is_masked_by_its_shape(line, alphabet, length):
    for key in drawn(alphabet, length, 20):
        assert key[:8] not in "".join(shown("a.py", line.replace("@@", key, 1)))


def test_a_private_key_is_masked_to_its_last_line():
    body = "\n".join([*drawn(LETTERS_AND_DIGITS, 64, 3), "Qw9z=="])
    kind = "RSA PRIVATE" + " KEY-----"
    lines, _ = shown("a.md", f"Before.\n-----BEGIN {kind}\n{body}\n-----END {kind}\nAfter.")
    assert lines.split("\n") == ["Before.", *[MASK] * 6, "After."]
