"""Progress bars and remarks, for terminals and notebooks."""

import sys
from collections.abc import Iterable, Iterator
from operator import length_hint
from typing import TypeVar

from tqdm.std import tqdm

from subwords.errors import printable

Item = TypeVar("Item")


def progress_bar(label: str, total: int | None, show: bool | None, unit: str = " tokens") -> tqdm:
    """A bar on standard error. With `show=None`, it appears only where someone is watching."""
    # The text bar needs no widget support, and notebooks redraw it in place as terminals do.
    scaled = total is None or total > 999
    # In a notebook, a bar that was wiped would leave an empty red strip, which looks like an error.
    return tqdm(desc=label, total=total, unit=unit, unit_scale=scaled, disable=not _is_shown(show), leave=_in_ipython())


def counted(items: Iterable[Item], label: str, total: int | None = None, show: bool | None = None) -> Iterator[Item]:
    """Go through `items` with a progress bar."""
    with progress_bar(label, total or length_hint(items) or None, show, "") as bar:
        for item in items:
            yield item
            bar.update()


def tell(remark: str, show: bool | None) -> None:
    """Say what was chosen or found, wherever a bar would appear."""
    if _is_shown(show):
        print(printable(remark), file=sys.stderr)


def _is_shown(show: bool | None) -> bool:
    if show is not None:
        return show
    return _in_ipython() or (sys.stderr is not None and sys.stderr.isatty())


def _in_ipython() -> bool:
    return "IPython" in sys.modules and sys.modules["IPython"].get_ipython() is not None
