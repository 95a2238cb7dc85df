"""Decodes files as people save them, and the two normal forms of text."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .errors import UnreadableError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MAX_FILE_BYTES = 2 * 1024 * 1024

_TOKEN_BYTES = bytes(byte for byte in range(128) if chr(byte).isalnum()) + b"_"
_TO_TOKENS = bytes(byte if byte in _TOKEN_BYTES else 32 for byte in range(256))
_PUNCTUATION = bytes(byte for byte in range(128) if byte not in _TOKEN_BYTES)
_IN_TOKEN = frozenset(_TOKEN_BYTES.decode())
_LINE_REACH = 300
_DECLARATION_BYTES = 1000
_LONG_LINE = 500
# How esbuild and webpack open what they write.
_BUNDLERS = ("var __defProp = Object.defineProperty", "webpackBootstrap")
_SAMPLES = 16
_WORD = re.compile(r"[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+")


def decode(data: bytes) -> str:
    """The text with LF line ends. Raises UnreadableError for what is not text."""
    if data.startswith(b"version https://git-lfs"):
        raise UnreadableError("it is a Git LFS pointer")
    text = str(_read(data))
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def encoding_of(data: bytes) -> str:
    """The codec that reads `data` and writes it back exactly, with any byte order mark as text."""
    name = _read(data).encoding.replace("_", "-")
    order = "-le" if data.startswith(b"\xff") else "-be"
    return name + order if name in ("utf-16", "utf-32") else name


def _read(data: bytes) -> "CharsetMatch":
    from charset_normalizer import from_bytes, utils

    # Left to guess from samples, the library takes about one UTF-8 file in 500 for something else.
    # So it gets no sample, and only the encodings that the file shows or declares, or Western ones.
    shown = json.detect_encoding(data)
    declared = utils.any_specified_encoding(data, _DECLARATION_BYTES)
    allowed = [shown.removesuffix("-sig"), declared or "cp1252", "cp1252", "latin-1"]
    match = from_bytes(data, 1, 0, cp_isolation=allowed, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match)[:8000]:
        raise UnreadableError("it is a binary file")
    return match


def searchable(data: bytes) -> bytes:
    """Bytes in which ASCII words can be found in any encoding. Most files need no decoding."""
    if b"\0" not in data[:8000]:
        return data
    try:
        return decode(data).encode()
    except UnreadableError:
        return b""


def is_minified(text: str | bytes) -> bool:
    """Whether a bundler wrote it, or it has hardly a line break in samples from all over it."""
    if (step := len(text) // _SAMPLES) < _LONG_LINE:
        return False
    if any(each in str(text[:_LONG_LINE]) for each in _BUNDLERS):
        return True
    marks: Any = "\n)" if isinstance(text, str) else b"\n)"
    samples = (text[at * step : at * step + _LONG_LINE] for at in range(_SAMPLES))
    unbroken = [each for each in samples if marks[0] not in each]
    return len(unbroken) > _SAMPLES // 2 and sum(marks[1] in each for each in unbroken) > 1


def byte_tokens(data: bytes) -> set[bytes]:
    """The runs of ASCII letters, digits and underscores."""
    return set(data.translate(_TO_TOKENS).split())


def tokens(text: str) -> set[str]:
    """The runs of ASCII letters, digits and underscores."""
    return set(text.encode(errors="replace").translate(_TO_TOKENS).decode().split())


def longest_token(name: str) -> str:
    """The token by which a name such as `left-pad` is looked up."""
    return str(max(re.findall(r"\w+", name), key=len, default=""))


def offsets_of(text: str, token: str) -> Iterator[int]:
    """Where the whole token stands. Unlike a pattern, this needs no compiling."""
    end = 0
    while token and (start := text.find(token, end)) >= 0:
        end = start + len(token)
        if text[start - 1 : start] not in _IN_TOKEN and text[end : end + 1] not in _IN_TOKEN:
            yield start


def line_at(text: str, offset: int, token: str) -> str:
    """The line around a token, with NUL in its place, so that one pattern serves every token."""
    before = text[max(offset - _LINE_REACH, 0) : offset].rpartition("\n")[2]
    end = offset + len(token)
    return before + "\0" + text[end : end + _LINE_REACH].partition("\n")[0]


def lines_with(text: str, token: str) -> Iterator[str]:
    return (line_at(text, offset, token) for offset in offsets_of(text, token))


def words(text: str) -> list[str]:
    """Lower-case words with identifiers split: `loadHTTPConfig` is load, http, config."""
    return [word.lower() for word in _WORD.findall(text)]


def squeeze(data: bytes) -> bytes:
    """Drops spacing, punctuation and comment markers, so that a re-wrapped sentence is the same."""
    return data.translate(None, _PUNCTUATION)


def folded(text: str) -> str:
    """One spelling for `loadConfig`, `load_config` and "load config"."""
    return squeeze(text.lower().encode()).decode(errors="replace").replace("_", "")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
