"""The reader's own files, in the last chapter. A mistake ends in a short message that uses the notebook's names."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from subwords.errors import SubwordsError, printable
from subwords.text.files import find_codec, read_text

_LEAST_ROWS = 200
# The library's advice, and what a reader of the notebook can do instead.
_REWORDINGS = {
    "--encoding (encoding= in Python), for example cp1252": 'ENCODING, for example "cp1252"',
    "pass --encoding utf-16-le": 'set ENCODING = "utf-16-le"',
    "--column (column= in Python)": "COLUMN",
    "column must be": "COLUMN must be",
    "give a number, from 1": "give a number, from 1. For plain text, set COLUMN = None",
    ", or read it in Python and pass the table with column=": "",
    ". To go on training a model, use --start-from": "",
    "; in Python, pass a list of sentences or of token lists, not a list of words": "",
    ", or pass the sentences as token lists": "",
    "pass the token lists or a file": "save it",
    "read it with json.load and pass that": "save it as JSON Lines",
    "Lower min_count or add text": "Add text",
    "lower min_count or add text": "add text",
    "seen min_count=": "seen ",
}


class OwnFileError(SubwordsError):
    """A mistake in the reader's files or settings. IPython shows its message and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [printable(str(self))]


@contextmanager
def plain_errors(setting: str, encoding: str = "utf-8") -> Iterator[None]:
    """Reword the library's errors about the file that `setting` names, which is to be read in `encoding`."""
    try:
        find_codec(encoding)
    except (TypeError, ValueError):
        raise OwnFileError(f'ENCODING: {encoding!r:.60} is unknown. Try "utf-8", "cp1252" or "latin-1".') from None
    try:
        yield
    except OwnFileError:
        raise
    except SubwordsError as problem:
        message = str(problem).removeprefix("the corpus: ")
        for old, new in _REWORDINGS.items():
            message = message.replace(old, new)
        raise OwnFileError(f"{setting}: {message}") from None


def find_path(setting: str, value: object) -> Path:
    """The file or folder that a setting names."""
    if not isinstance(value, str | os.PathLike) or value == "":
        raise OwnFileError(f"{setting} must be one path in quotes, or None, not {value!r:.60}.")
    path = Path(os.path.expanduser(value))
    if not os.path.exists(path):
        start = "" if path.is_absolute() else f" Relative paths start from {Path.cwd()}"
        raise OwnFileError(f"{setting}: there is no file or folder {str(path)[:200]!r}.{start}")
    return path


def read_labels(value: object, encoding: str) -> pd.DataFrame:
    """The columns `text` and `label` of the table that MY_LABELS names. Rows without a label are left out."""
    path = find_path("MY_LABELS", value)
    if path.is_dir():
        raise OwnFileError(f"MY_LABELS must be one CSV file, but {path} is a folder.")
    with plain_errors("MY_LABELS", encoding):
        table = _parse("".join(read_text(path, encoding)).lstrip("\n"), path)
    table = table.rename(columns=lambda name: name.strip(' "\ufeff').lower())
    names = list(table.columns)
    if names.count("text") != 1 or names.count("label") != 1:
        raise OwnFileError(f"MY_LABELS: {path} needs one column 'text' and one 'label', but has {names!r:.200}.")
    table = table[["text", "label"]].fillna("").map(str.strip).query("label != ''")
    rows, classes = sum(re.search(r"\w\w", text) is not None for text in table["text"]), table["label"].nunique()
    if rows < _LEAST_ROWS:
        raise OwnFileError(
            f"MY_LABELS: {path} needs at least {_LEAST_ROWS} rows with words and a label, but has {rows}."
        )
    if not 2 <= classes <= len(table) / 2:
        raise OwnFileError(
            f"MY_LABELS: {path} needs two labels or more, each shared by several texts, "
            f"but has {classes:,} in {len(table):,} rows."
        )
    return table


def any_of(signatures: Sequence[str]) -> re.Pattern[str]:
    """One pattern that matches any of SIGNATURES, whatever the case. With none, it matches nothing."""
    try:
        return re.compile("|".join(signatures) or "(?!)", re.IGNORECASE)
    except re.error as problem:
        raise OwnFileError(f"SIGNATURES must be regular expressions, but one is not: {problem.msg}.") from None


def _parse(text: str, path: Path) -> pd.DataFrame:
    if not text.strip():
        raise OwnFileError(f"MY_LABELS: {path} is empty.")
    delimiter = max(",;\t|", key=text.partition("\n")[0].count)
    advice = f"A text that holds {delimiter!r}, a quote or a line break must stand in double quotes."
    try:
        table = pd.read_csv(io.StringIO(text), sep=delimiter, dtype=str, keep_default_na=False, skipinitialspace=True)
    except pd.errors.ParserError as problem:
        cause = str(problem).rpartition("error: ")[2].strip()
        raise OwnFileError(f"MY_LABELS: {path} cannot be read as a table ({cause}). {advice}") from None
    # pandas takes a first row's extra cells for the rows' names. That is right only for R's numbers.
    if not all(str(name).isdigit() for name in table.index):
        raise OwnFileError(f"MY_LABELS: the first row of {path} has more cells than its header. {advice}")
    return table
