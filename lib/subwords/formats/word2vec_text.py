"""A word and its numbers on each line: word2vec's text format, fastText's `.vec`, and GloVe."""

import os
import re
from collections.abc import Iterator
from itertools import chain, islice
from statistics import median

import numpy as np

from subwords.errors import FormatError
from subwords.formats.shared import check_encoding
from subwords.formats.vector_lists import HEADER, as_model, write_records
from subwords.model import Model
from subwords.text import files
from subwords.text.files import PathLike

_BLOCK_ROWS = 2048
_FIELD = re.compile("[^ \t]+")


def read(path: PathLike, encoding: str) -> Model:
    name = os.fspath(path)
    lines = _whole_lines(files.split_lines(files.read_text(path, encoding, FormatError, "surrogateescape")), name)
    rows: Iterator[tuple[int, str]] = (row for row in enumerate(lines, 1) if row[1].strip(" \t"))
    first = next(rows, (1, ""))
    if header := re.fullmatch(HEADER.decode(), first[1] + "\n", re.ASCII):
        count, dim = int(header[1]), int(header[2])
    else:
        if _numbers_columns(first[1]):
            first = next(rows, (2, ""))
        count, dim = None, _count_values(first[1])
        # With one number a line, it is a list of counts or of rated pairs.
        if dim < 2:
            raise FormatError(
                f"{name}, line {first[0]}: this is not a model in a known format. Expected a header or a word "
                f"and its numbers, found {first[1][:40]!r}"
            )
        rows = chain([first], rows)

    words: list[str] = []
    blocks = [np.empty((0, dim), np.float32)]
    while block := list(islice(rows, _BLOCK_ROWS)):
        block_words, values = _parse_block(block, dim, name)
        words += block_words
        blocks.append(values)
    if count not in (None, len(words)):
        raise FormatError(f"{name}: expected {count:,} rows, as its header says, but found {len(words):,}")
    check_encoding(words, encoding, path)
    _refuse_other_columns(words[:_BLOCK_ROWS], np.concatenate(blocks[:2]), header is not None, name)
    return as_model(words, np.concatenate(blocks), path)


def _whole_lines(lines: Iterator[str], name: str) -> Iterator[str]:
    """Pass lines on. If rows end with a space and the last has neither that nor a line end, it was cut."""
    before = last = ""
    for line in lines:
        before, last = last, line
        yield line
    if before.endswith(" ") and last and not last.endswith(" "):
        raise FormatError(f"{name}: expected the last row to end like the others, but it stops at {last[-20:]!r}")


def _numbers_columns(line: str) -> bool:
    """Whether this is a table's header, such as `word 0 1 2 3`."""
    names = line.split()[1:]
    return len(names) > 2 and any(names == list(map(str, range(at, at + len(names)))) for at in (0, 1))


def _count_values(line: str) -> int:
    """How many numbers end a line, not counting its first field."""
    fields = _FIELD.findall(line)[1:]
    for count, field in enumerate(reversed(fields)):
        try:
            float(field)
        except ValueError:
            return count
    return len(fields)


def _parse_block(block: list[tuple[int, str]], dim: int, name: str) -> tuple[list[str], np.ndarray]:
    words, numbers = [], []
    for _, line in block:
        word, _, rest = line.replace("\t", " ").lstrip(" ").partition(" ")
        words.append(word)
        numbers.append(rest or "?")
    try:
        values = np.loadtxt(numbers, np.float32, comments=None, ndmin=2)
        if values.shape == (len(block), dim):
            return words, values
    except ValueError:
        pass
    exact = [_parse_row(*row, dim, name) for row in block]
    return [word for word, _ in exact], np.array([row for _, row in exact], np.float32)


def _parse_row(number: int, line: str, dim: int, name: str) -> tuple[str, list[float]]:
    """The slow way, which names a bad line. Published words hold spaces, are white space, or are missing."""
    line = line.rstrip(" \t")
    fields, found = list(_FIELD.finditer(line)), _count_values(f"word {line}")
    if found >= dim > 0:
        values, before = [field[0] for field in fields[-dim:]], line[: fields[-dim].start()]
        # "web 2.0" is a word, but a number that is written like the values is a value too many.
        spare = [field[0] for field in fields[max(len(fields) - found, 1) : -dim]]
        shorter = bool(spare) and 3 * max(map(_decimals, spare)) < median(map(_decimals, values))
        if before and (not spare or shorter or (before.endswith("\t") and line.count("\t") == 1)):
            return before.strip(" \t") or before[:-1], list(map(float, values))
    raise FormatError(
        f"{name}, line {number}: expected a word and {dim} numbers, found {_count_values(line)} in {line[:40]!r}"
    )


def _decimals(number: str) -> int:
    return len(number.partition(".")[2])


def _refuse_other_columns(words: list[str], rows: np.ndarray, has_header: bool, name: str) -> None:
    """Raise if the first rows have no words, or an index or a count that would pass for part of a word or a vector."""
    if len(words) < 3:
        return
    whole = (rows == np.round(rows)).all(axis=0) & (rows > 1).any(axis=0)
    if not has_header and all(re.fullmatch(r"[-+]?\d*\.\d+(e[-+]?\d+)?|-?0", word, re.IGNORECASE) for word in words):
        raise FormatError(
            f"{name}: its rows are numbers alone, with no words. Pass the words and the matrix to Vectors.from_matrix"
        )
    counted = not has_header and (whole[0] or whole[-1]) and whole.sum() <= len(whole) / 2
    if counted or all(re.search(r"^\d+[ \t]|[ \t]\d+$", word) for word in words):
        raise FormatError(
            f"{name}: every row has a whole number beside its word or vector, such as an index or a count. "
            "Remove that column, or if it is part of the words, join it to them with an underscore"
        )


def write(model: Model, path: PathLike) -> None:
    # Nine digits bring every float32 back exactly. The last space is fastText's, and shows that a row is whole.
    layout = b"%s" + b" %.9g" * model.dim + b" \n"
    write_records(model, path, lambda word, row: layout % (word, *row.tolist()))
