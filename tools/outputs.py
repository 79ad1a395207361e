"""What is stored of a cell's outputs, and what is compared. Executing and testing share these rules."""

import re
from typing import Any

FIRST_CELL = """\
# In Colab, in Binder or downloaded alone, this installs the book's library.
import importlib.util
import subprocess
import sys

REPOSITORY = ""  # The book's git address. The published notebooks have it filled in.
if importlib.util.find_spec("subwords") is None:
    assert REPOSITORY, "Set REPOSITORY above, or open this notebook with `make lab`."
    package = f"subwords[book] @ git+{REPOSITORY}"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", package], check=True)"""

# A download's notice, a progress bar, and matplotlib's first start.
_PROGRESS = re.compile(r"Fetching data from .*\n|\r.*|.*\[\d\d:\d\d[<,].*\]|Matplotlib is building the font cache.*\n")
_PICTURE = re.compile(r"(?<=data:image/png;base64,)[A-Za-z0-9+/=]+")
_DECIMAL = re.compile(r"[-+−]?\d+\.\d+(e[-+]?\d+)?")


def without_progress(outputs: list[Any]) -> list[Any]:
    """Drop what standard error says about progress. A warning stays, and fails the comparison."""
    return [each for each in outputs if each.get("name") != "stderr" or _PROGRESS.sub("", each["text"]).strip()]


def mask_pictures(text: str) -> str:
    """Skip a PNG inside HTML, as nbval skips a figure: the same pixels compress differently on another processor."""
    return _PICTURE.sub("", text)


def mask_decimals(text: str) -> str:
    """For cells tagged `digits-vary`. Words and whole numbers are still compared."""
    return re.sub(" +", " ", _DECIMAL.sub(" # ", text))
