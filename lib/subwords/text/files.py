"""Open a user's file, compressed or not, and decode it."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

import webencodings

from subwords.errors import CorpusError, SettingsError, SubwordsError
from subwords.text.kinds import refuse_documents

PathLike = str | os.PathLike[str]
BLOCK_BYTES = 1 << 20

_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}


def display_name(path: PathLike) -> str:
    """How messages refer to `path`."""
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def open_bytes(path: PathLike, error: type[SubwordsError]) -> Iterator[IO[bytes]]:
    """Open `path` (`-` is standard input) through gzip, bzip2 or xz if its content calls for it."""
    try:
        with ExitStack() as stack:
            stream: Any = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
            if not hasattr(stream, "peek"):
                stream = io.BufferedReader(stream)
            for magic, decompress in _DECOMPRESSORS.items():
                if re.match(magic, stream.peek(10)):
                    stream = stack.enter_context(decompress(stream))
                    break
            yield stream
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as problem:
        cause = getattr(problem, "strerror", None) or f"the compressed data is cut or damaged ({problem})"
        raise error(f"{display_name(path)}: {cause}") from problem


def find_codec(encoding: str) -> codecs.CodecInfo:
    """Look up a text encoding by name."""
    try:
        "a".encode(encoding)
    except LookupError:
        raise SettingsError(f"unknown encoding {encoding!r}; try utf-8, cp1252 or latin-1") from None
    return codecs.lookup(encoding)


def read_text(
    path: PathLike, encoding: str = "utf-8", error: type[SubwordsError] = CorpusError, errors: str = "strict"
) -> Iterator[str]:
    """Yield a file's text in blocks, with every line end as a line feed. A byte-order mark beats `encoding`."""
    name = display_name(path)
    decoder = webencodings.IncrementalDecoder(webencodings.Encoding(encoding, find_codec(encoding)), errors)
    lines = io.IncrementalNewlineDecoder(decoder, translate=True)
    line = 1
    with open_bytes(path, error) as stream:
        block = stream.read(BLOCK_BYTES)
        refuse_documents(block, name, error)
        binary = (
            "it holds NUL bytes, so it is binary data, not text. "
            "If it is UTF-16 without a byte-order mark, pass --encoding utf-16-le"
        )
        while True:
            try:
                text = lines.decode(block, final=not block)
            except UnicodeDecodeError as problem:
                used = decoder.encoding.name
                if b"\0" in block and not used.startswith("utf-16"):
                    raise error(f"{name}: {binary}") from None
                before = problem.object[: problem.start].decode(used, "replace")
                line += len(re.findall(r"\r\n?|\n", before))
                raise error(
                    f"{name}, line {line}: byte 0x{problem.object[problem.start]:02x} is not valid {used}. "
                    "Name the file's encoding with --encoding (encoding= in Python), for example cp1252"
                ) from None
            if "\0" in text:
                raise error(f"{name}: {binary}")
            yield text
            if not block:
                return
            line += text.count("\n")
            block = stream.read(BLOCK_BYTES)


def split_lines(blocks: Iterator[str]) -> Iterator[str]:
    """Yield the lines of text that comes in blocks."""
    unfinished: list[str] = []
    for block in blocks:
        *lines, rest = block.split("\n")
        if lines:
            lines[0] = "".join(unfinished) + lines[0]
            unfinished.clear()
        unfinished.append(rest)
        yield from lines
    yield "".join(unfinished)
