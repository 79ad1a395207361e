"""Decide which columns of a test set hold what. A header decides; without one, there must be only one reading."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from subwords.errors import FormatError
from subwords.evaluation.rows import Row
from subwords.text.tables import Column, find_column

SIMILARITY, ANALOGY = ("word1", "word2", "score"), ("a", "b", "c", "d")
INFLECTION, MISSPELLING = ("form", "lemma"), ("misspelling", "correction")
NUMBER = re.compile(r"[-+\u2212]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")

# Patterns for a column's name, in lower case and with only its letters and digits.
_WORD = r"(word|w|term|token|wort|mot|palabra){}"
_NAMED = [
    (INFLECTION, INFLECTION),
    (MISSPELLING, MISSPELLING),
    (
        ANALOGY,
        [_WORD.format("[1a]"), _WORD.format("[2b]"), _WORD.format("[3c]"), _WORD.format("[4d]") + "|target|answer"],
    ),
    (ANALOGY, ANALOGY),
    (ANALOGY, ("first", "second", "third", "fourth")),
    (SIMILARITY, [_WORD.format("[1a]"), _WORD.format("[2b]")]),
]
_RATING = re.compile(r"(human|gold|mean|average|avg|score|rating|similarity|sim|relatedness|simlex|999)+")
_INDEX = re.compile(r"|(pair|row|item)?(id|no|nr|index)|unnamed\d*")
_NOT_RATING = re.compile(r"n|.*(freq|count|rank|dist|length).*|(sd|std|var).*|.*(sd|std)")
_NOT_WORD = re.compile(r"(u?pos|tag|id|type|category|section|relation|label)\d?")
_SECTION = re.compile("section|category|type|relation")
# What stands in a rating's place without being a column's name.
_SPOILED_NUMBER = re.compile(r"n/?a|nan|-?inf|null|none|[-?]?|#[A-Z].+|\W?\d.*|.* \d[\d.,]*", re.IGNORECASE)
_HEADER_ROWS = 10


class Layout(NamedTuple):
    """The kind of test, the column of each of its parts, and the rows that are its items."""

    kind: tuple[str, ...]
    columns: list[int]
    body: list[Row]
    width: int
    section_column: int | None = None


def find_layout(rows: list[Row], comment: list[str], given: Sequence[Column] | None, origin: str) -> Layout:
    """The one reading of the rows, or an error that asks for the columns."""
    if not rows:
        raise FormatError(f"{origin}: expected a test set, found no rows")
    width = Counter(len(row.cells) for row in rows[::-1]).most_common(1)[0][0]
    header, body = _find_header(rows, width, given or ())
    if not header and len(comment) == width and _named_words(comment):
        header = comment
    if not body:
        raise FormatError(f"{origin}: expected rows under its header, found none")
    width = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    # R writes no name for its column of row numbers. Otherwise, nothing says which column lacks its name.
    if len(header) == width - 1 and _is_index(body, 0):
        header = ["", *header]
    if given is not None:
        kind, columns = _given_columns(given, header if len(header) >= width else [""] * width, origin)
    elif not 0 < len(header) < width and (found := _infer_columns(header, body, width)) is not None:
        kind, columns = found
    else:
        cause = "several numbers" if len(_numeric_columns(body, width)) > 1 else "these columns"
        raise FormatError(
            f"{origin}, line {body[0].line}: cannot tell what to score among {cause}: {(header or body[0].cells)[:8]}. "
            "Head them 'word1, word2, score', 'a, b, c, d' (analogies), 'form, lemma' or 'misspelling, correction'. "
            "Or give their names or numbers in that order, as in --test-columns 1,2,4 "
            "(read_test_set(path, columns=[1, 2, 4]) in Python)"
        )
    sections = (at for at, name in enumerate(header) if _SECTION.fullmatch(_plain(name)) and at not in columns)
    return Layout(kind, columns, body, max(width, len(header)), next(sections, None))


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _named_words(cells: list[str]) -> tuple[tuple[str, ...], list[int]] | None:
    """The kind of test and its words' columns, if these cells name them."""
    names = list(map(_plain, cells))
    for kind, patterns in _NAMED:
        places = [[at for at, name in enumerate(names) if re.fullmatch(pattern, name)] for pattern in patterns]
        if all(len(each) == 1 for each in places):
            return kind, [at for (at,) in places]
    return None


def _numeric_columns(rows: list[Row], width: int) -> list[int]:
    rows = rows[:1000]
    numbers = Counter(at for row in rows for at, cell in enumerate(row.cells) if NUMBER.fullmatch(cell))
    return [at for at in range(width) if numbers[at] and 2 * numbers[at] >= len(rows)]


def _find_header(rows: list[Row], width: int, given: Sequence[Column]) -> tuple[list[str], list[Row]]:
    """The header, if any, and the rows under it."""
    numeric = _numeric_columns([row for row in rows if len(row.cells) == width and all(row.cells[1:3])], width)
    top = [row for row in rows[:_HEADER_ROWS] if not row.section]
    if names := [name for name in map(_without_role, given) if isinstance(name, str)]:
        found = [row for row in top if any(find_column(name, row.cells) is not None for name in names)]
    else:
        # Only titles may stand above a header whose names mean nothing to us.
        full = [row for row in top if len(row.cells) == width and sum(map(bool, row.cells)) > 2]
        named = [row for row in top if _named_words(row.cells) and not _is_rated(row.cells, numeric)]
        found = named or [row for row in full[:1] if _heads(row.cells, numeric)]
    if found:
        return found[0].cells, [row for row in rows if row.line > found[0].line and row.cells != found[0].cells]
    titles = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    return [], rows[titles:]


def _is_rated(cells: list[str], numeric: list[int]) -> bool:
    return bool(numeric) and all(at < len(cells) and NUMBER.fullmatch(cells[at]) for at in numeric)


def _heads(cells: list[str], numeric: list[int]) -> bool:
    """Whether a row has words where the others have numbers, or is the 0, 1, 2 that pandas writes."""
    filled = list(filter(None, cells))
    worded = (not _SPOILED_NUMBER.fullmatch(cells[at]) for at in numeric)
    return any(worded) or filled == list(map(str, range(len(filled)))) or (numeric == [0] and not cells[0])


def _infer_columns(header: list[str], body: list[Row], width: int) -> tuple[tuple[str, ...], list[int]] | None:
    names = dict(enumerate(map(_plain, header)))
    numeric = _numeric_columns(body, width)
    named = _named_words(header)
    words = [at for at in range(width) if at not in numeric and not _NOT_WORD.fullmatch(names.get(at, ""))]
    kind, words = named or (SIMILARITY if len(words) == 2 else ANALOGY, words)
    if named and kind != SIMILARITY:
        return kind, words
    others = [at for at in numeric if at not in words]
    others = [at for at in others if not (at in names and _INDEX.fullmatch(names[at]))]
    unindexed = [at for at in others if not _is_index(body, at)]
    if kind == ANALOGY:
        return (kind, words) if len(words) == 4 and not unindexed else None
    scores = [at for at in names if names[at] == "score"]
    chosen = scores or [at for at in others if _RATING.fullmatch(names.get(at, ""))] or unindexed
    return (kind, words + chosen) if len(chosen) == 1 and not _NOT_RATING.fullmatch(names.get(chosen[0], "")) else None


def _is_index(body: list[Row], column: int) -> bool:
    """Whether a column numbers the rows. Away from the first column, a few ratings may do so by chance."""
    cells = [row.cells[column] for row in body if column < len(row.cells)]
    if len(cells) < (10 if column else 2) or not all(map(str.isdecimal, cells)):
        return False
    numbers = list(map(int, cells))
    # A filtered table keeps its rows' old numbers, so they rise but may skip.
    return all(low < high for low, high in zip(numbers, numbers[1:], strict=False))


def _without_role(column: Column) -> Column:
    if isinstance(column, str) and column.partition("=")[0] in (*INFLECTION, *MISSPELLING):
        column = column.partition("=")[2] or column
    return int(column) if isinstance(column, str) and column.isdecimal() else column


def _given_columns(given: Sequence[Column], header: list[str], origin: str) -> tuple[tuple[str, ...], list[int]]:
    roles = tuple(str(column).partition("=")[0] for column in given)
    kind = roles if roles in (INFLECTION, MISSPELLING) else {3: SIMILARITY, 4: ANALOGY}.get(len(given))
    if kind is None:
        raise FormatError(
            f"{origin}: give three columns (two words and a rating), four (an analogy), or two as in "
            f"'form=1,lemma=2' or 'misspelling=1,correction=2', not {list(given)}"
        )
    columns = []
    for column in map(_without_role, given):
        at = find_column(column, header)
        if at is None or at in columns:
            there = f"are {header}" if any(header) else f"have the numbers 1 to {len(header)}"
            raise FormatError(f"{origin}: the column {column!r} is missing or given twice; its columns {there}")
        columns.append(at)
    return kind, columns
