"""List the files of a corpus."""

import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from subwords.errors import CorpusError
from subwords.text.files import PathLike, open_bytes
from subwords.text.kinds import is_our_output, suffix_of

_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"}


def list_files(paths: Iterable[PathLike]) -> list[PathLike]:
    """The files at or under `paths`, each once however many links lead to it."""
    seen: set[object] = set()

    def visit(path: PathLike, in_folder: bool) -> Iterator[PathLike]:
        if path == "-":
            yield path
            return
        status = _status(path)
        # Some network drives number no files.
        identity = (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)
        if identity in seen:
            return
        if stat.S_ISDIR(status.st_mode):
            seen.add(identity)
            for child in _children(path):
                yield from visit(child, True)
        elif not in_folder or (stat.S_ISREG(status.st_mode) and not was_written_by_us(path)):
            seen.add(identity)
            yield path

    return [file for path in paths for file in visit(path, False)]


def was_written_by_us(path: PathLike) -> bool:
    """Whether a file is a model, a checkpoint or a report, which people keep beside their text."""
    with open_bytes(path, CorpusError) as stream:
        return is_our_output(stream.read(4096), suffix_of(path))


def _status(path: PathLike) -> os.stat_result:
    if not os.path.exists(path):
        raise CorpusError(
            f"{os.fspath(path)[:200]}: no such file or folder (to train on text itself, pass a list of sentences)"
        )
    return os.stat(path)


def _children(folder: PathLike) -> list[Path]:
    try:
        return sorted(child for child in Path(folder).iterdir() if not _is_clutter(child.name))
    except OSError as problem:
        raise CorpusError(f"{os.fspath(folder)}: {problem.strerror}") from problem


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM_FILES
