"""Read a test set from a file."""

import os
from collections.abc import Sequence
from pathlib import Path

from subwords.errors import FormatError
from subwords.evaluation.layouts import ANALOGY, INFLECTION, NUMBER, SIMILARITY, Layout, find_layout
from subwords.evaluation.rows import Row, split_rows
from subwords.evaluation.tasks import AnalogySet, InflectionSet, MisspellingSet, SimilaritySet, TestSet
from subwords.mistakes import checks_keywords
from subwords.text.files import PathLike, read_text
from subwords.text.tables import Column


@checks_keywords()
def read_test_set(path: PathLike, encoding: str = "utf-8", columns: Sequence[Column] | None = None) -> TestSet:
    """Read a test set of your own, for `evaluate` or `compare`. They also take its path, if it needs no `columns`.

    Args:
        path: A table with tabs, commas, semicolons or spaces between its cells.
        encoding: The file's encoding, if it has no byte-order mark.
        columns: The columns to score, by name or by number from 1. Three are two words and their rating, and four
            are an analogy. For the other kinds, say which is which: `["form=1", "lemma=2"]` or
            `["misspelling=typed", "correction=meant"]`.
    """
    columns = [name.strip() for name in columns.split(",")] if isinstance(columns, str) else columns
    return parse_test_set("".join(read_text(path, encoding, FormatError)), Path(path).stem, os.fspath(path), columns)


def parse_test_set(text: str, name: str, origin: str, columns: Sequence[Column] | None = None) -> TestSet:
    layout = find_layout(*split_rows(text, origin), columns, origin)
    items = [_item(row, layout, origin) for row in layout.body]
    if layout.kind == ANALOGY:
        at = layout.section_column
        sections = [row.section if at is None else "".join(row.cells[at : at + 1]) for row in layout.body]
        return AnalogySet(name, items, sections if len(set(sections)) > 1 else [""] * len(sections))
    pairs = [(item[0], item[1]) for item in items]
    if layout.kind == SIMILARITY:
        return SimilaritySet(name, pairs, [float(item[2].replace(",", ".").replace("\u2212", "-")) for item in items])
    return InflectionSet(name, pairs) if layout.kind == INFLECTION else MisspellingSet(name, pairs)


def _item(row: Row, layout: Layout, origin: str) -> tuple[str, ...]:
    cells = row.cells
    item = tuple([cells[at] if at < len(cells) else "" for at in layout.columns])
    if not all(item) or any(cells[layout.width :]) or (layout.kind == SIMILARITY and not NUMBER.fullmatch(item[2])):
        expected = {SIMILARITY: "two words and a number", ANALOGY: "four words"}.get(layout.kind, "two words")
        places = ", ".join(str(at + 1) for at in layout.columns)
        raise FormatError(
            f"{origin}, line {row.line}: expected {expected} in columns {places} of {layout.width}, found {cells[:8]}"
        )
    return item
