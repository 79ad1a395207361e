"""The files that let the site run Python. Building writes our own; `python -m tools.in_page` adds the runtime."""

import argparse
import functools
import hashlib
import http.server
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

import subwords
from subwords.cache import cache_folder

SITE = Path("_build/html")
_PACKAGE = Path(subwords.__file__).parent
_SCRIPTS = "explorables/common.js", "explorables/charts.js", "in_page/editor.js"
_STYLES = "explorables/explorable.css", "in_page/editor.css"
_PYODIDE_FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"


class Download(NamedTuple):
    """A pinned file, and the command that leaves it in the current folder."""

    name: str
    sha256: str
    command: list[str]


PYODIDE = Download(
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ["npm", "pack", "--silent", "pyodide@314.0.8"],
)
NUMPY = Download(
    "numpy-2.6.0-wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    + ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "numpy==2.6.0"],
)


def write_own_files(site: Path) -> None:
    """The editor, the worker and the library. The editor is a plain script, as a page from a file loads no module."""

    def joined(names: tuple[str, ...]) -> str:
        return "\n".join((_PACKAGE / "book" / name).read_text(encoding="utf-8") for name in names)

    for folder in "python", "_static":
        (site / folder).mkdir(parents=True, exist_ok=True)
    (site / "_static/editor.js").write_text(f'(() => {{\n"use strict";\n{joined(_SCRIPTS)}}})();\n', encoding="utf-8")
    (site / "_static/editor.css").write_text(joined(_STYLES), encoding="utf-8")
    shutil.copy(_PACKAGE / "book/in_page/worker.js", site / "python")
    with zipfile.ZipFile(site / "python/subwords.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.txt")]):
            archive.write(path, path.relative_to(_PACKAGE.parent))


def add_runtime(site: Path) -> None:
    """Put Pyodide and NumPy beside the worker."""
    with tarfile.open(fetch(PYODIDE)) as archive:
        for name in _PYODIDE_FILES:
            (site / "python" / name).write_bytes(archive.extractfile(f"package/{name}").read())  # type: ignore[union-attr]
    shutil.copy(fetch(NUMPY), site / "python/numpy.zip")


def fetch(download: Download) -> Path:
    """The file in the cache. It is fetched if no copy with the right hash is there."""

    def is_sound(file: Path) -> bool:
        return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == download.sha256

    path, (tool, *arguments) = cache_folder("runtime") / download.name, download.command
    if is_sound(path):
        return path
    if (program := shutil.which(tool)) is None:
        raise SystemExit(f"Python in the page needs {tool}, to fetch {download.name}. Install Node.js, which has it.")
    print(f"Fetching {download.name}, once ...", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"Could not fetch {download.name}:\n{done.stderr[-1000:]}")
        if (fetched := next(filter(is_sound, Path(folder).iterdir()), None)) is None:
            raise SystemExit(f"The fetched {download.name} does not have the pinned hash, so it is not used.")
        path.parent.mkdir(parents=True, exist_ok=True)
        return shutil.copyfile(fetched, path)


class _Handler(http.server.SimpleHTTPRequestHandler):
    # Browsers refuse a module of another type, and the system's own table may have another.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}

    def log_message(self, *_: object) -> None:
        pass


def server(site: Path, port: int) -> http.server.ThreadingHTTPServer:
    """A server of the site, for this machine alone."""
    return http.server.ThreadingHTTPServer(("127.0.0.1", port), functools.partial(_Handler, directory=str(site)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", type=int, metavar="PORT", help="then serve the site on localhost")
    port = parser.parse_args().serve
    if not (SITE / "python").is_dir():
        raise SystemExit("Build the site first, with `make book`.")
    add_runtime(SITE)
    if port is None:
        return
    try:
        with server(SITE, port) as running:
            print(f"The book is at http://localhost:{running.server_port}/ (Ctrl-C stops it)", flush=True)
            running.serve_forever()
    except (OSError, OverflowError) as problem:
        raise SystemExit(
            f"Cannot serve on port {port}: {problem}. Try another, as in `make serve PORT=8001`."
        ) from None
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
