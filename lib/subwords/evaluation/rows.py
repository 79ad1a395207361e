"""Cut a test set's text into rows of cells, as people and spreadsheets save one."""

import csv
from collections import Counter
from typing import NamedTuple

from subwords.errors import FormatError


class Row(NamedTuple):
    """A line's number and cells, and the last `: section` above it."""

    line: int
    cells: list[str]
    section: str


def split_rows(text: str, origin: str) -> tuple[list[Row], list[str]]:
    """The rows, and the cells of the last comment above them, which some published sets use as their header."""
    lines = [(number, line.strip(" \xa0\x1a\ufeff")) for number, line in enumerate(text.split("\n"), 1)]
    lines = [(number, line) for number, line in lines if line.strip('\t,;" ')]
    # Hashtags and smileys start like comments and sections, so lines that surely are rows decide a row's shape.
    sure = [line for _, line in lines if not line.startswith(("#", ":"))] or [line for _, line in lines]
    delimiter = _find_delimiter(sure)
    try:
        split = [_split(line, delimiter) for _, line in lines]
    except csv.Error as problem:
        raise FormatError(f"{origin}: not a table ({problem})") from None
    surely = set(sure)
    shapes = Counter(len(cells) for (_, line), cells in zip(lines, split, strict=True) if line in surely)
    width = shapes.most_common(1)[0][0] if shapes else 0

    rows, section, comment = [], "", []
    for (number, line), cells in zip(lines, split, strict=True):
        if delimiter and line[0] == '"' and line.count('"') % 2:
            raise FormatError(f"{origin}, line {number}: a quote is not closed; a word cannot hold a line break")
        if line[0] not in "#:" or (len(cells) == width and any(cells[1:]) and line[1] != " "):
            rows.append(Row(number, cells, section))
        elif line[0] == ":":
            section = line.strip(": \t,;")
        elif not rows:
            comment = cells
    # Spreadsheets add empty columns.
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    if any(len(row.cells) > len(used) for row in rows):
        rows = [row._replace(cells=[row.cells[at] for at in used if at < len(row.cells)]) for row in rows]
    return rows, comment


def _find_delimiter(lines: list[str]) -> str | None:
    delimiter = next((each for each in "\t;,|" if 2 * sum(each in line for line in lines) > len(lines)), None)
    # A lone comma between digits is a decimal comma.
    if delimiter == "," and all(len(line.split()) >= 3 and line.count(",") <= 1 for line in lines):
        return None
    return delimiter


def _split(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        return line.split()
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
