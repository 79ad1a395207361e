"""word2vec's binary format: each word, a space, and its raw floats."""

import mmap
import os
import re

import numpy as np

from subwords.errors import FormatError
from subwords.formats.shared import decode_words, map_file
from subwords.formats.vector_lists import HEADER, as_model, write_records
from subwords.model import Model
from subwords.text.files import PathLike

# A record up to its first space, and then what could be more of a phrase, up to the last space that could end it.
_WORD = re.compile(rb"\n*+([^ ]*+) ([^\0-\x1f]{0,255} )?")
# Letters and misaligned floats, read as floats, soon fall outside these sizes. Trained values hardly ever do.
_LEAST_LIKELY, _MOST_LIKELY = 1e-15, 1e6


def recognises(head: bytes) -> bool:
    """Whether a header is followed by raw floats rather than by digits."""
    header = re.match(HEADER, head)
    if header is None or header.end() == len(head):
        return False
    if re.search(rb"[\x00-\x08\x0e-\x1f]", head) is None and re.search(rb"\d[ \t]*(\r|\n|$)", head[header.end() :]):
        return False
    # Raw floats can look like a few characters of text, but not like many.
    return re.search(rb"[ \t][-+.,\deE \t]{16}", head[header.end() :][:4096]) is None


def read(path: PathLike, encoding: str) -> Model:
    data, name = map_file(path), os.fspath(path)
    header = re.match(HEADER, data)
    assert header is not None
    count, dim, at = int(header[1]), int(header[2]), header.end()
    least = count * (4 * dim + 1)
    if least > len(data) - at:
        raise FormatError(
            f"{name}: expected at least {least:,} bytes for {count:,} vectors of {dim:,}, found {len(data) - at:,}"
        )
    # The original tool ends each record with a line feed; gensim does not.
    terminated = data[-1:] == b"\n"
    words, floats = [], bytearray()
    for number in range(count):
        word = _WORD.match(data, at)
        if word is None or word.end(1) + 1 + 4 * dim > len(data):
            raise FormatError(f"{name}, byte {at:,}: expected {count:,} vectors, found {number:,}")
        space = word.end(1) if word[2] is None else _end_of_phrase(data, word.end(1), word.end(), dim, terminated)
        words.append(data[word.start(1) : space])
        at = space + 1 + 4 * dim
        floats += data[space + 1 : at]
    if data[at : at + 2] not in (b"", b"\n"):
        raise FormatError(f"{name}, byte {at:,}: expected the end after {count:,} vectors, found more bytes")
    rows = np.frombuffer(floats, "<f4").reshape(count, dim)
    model = as_model(decode_words(words, encoding, path), rows, path)
    if not terminated and max(rows.max(), -rows.min()) > _MOST_LIKELY**2:
        worst = model.words[int(np.abs(model.word_rows[:]).max(axis=1).argmax())]
        raise FormatError(f"{name}: expected little-endian 32-bit floats, but {worst[:60]!r} has absurd values")
    return model


def _end_of_phrase(data: mmap.mmap, first: int, end: int, dim: int, terminated: bool) -> int:
    """Of the spaces from `first` to `end`, the one that is followed by the likeliest vector."""

    def doubts(space: int) -> tuple[bool, int]:
        after = space + 1 + 4 * dim
        sizes = np.abs(np.frombuffer(data[space + 1 : after], "<f4"))
        likely = (sizes == 0) | ((sizes > _LEAST_LIKELY) & (sizes < _MOST_LIKELY))
        return terminated and data[after : after + 1] != b"\n", int(np.count_nonzero(~likely))

    if doubts(first) == (False, 0):
        return first
    return min((at for at in range(first, min(end, len(data) - 4 * dim)) if data[at] == ord(" ")), key=doubts)


def write(model: Model, path: PathLike) -> None:
    write_records(model, path, lambda word, row: b"%s %s\n" % (word, row.tobytes()))
