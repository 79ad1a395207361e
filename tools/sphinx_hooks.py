"""A Sphinx extension that mends the theme's pages, and gives them their editors."""

from pathlib import Path
from typing import Any

from in_page import write_own_files


def _drop_thebe(app: Any, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    # The book has no live kernel, and these scripts, added twice, throw an error on every page.
    def is_thebe(asset: Any) -> bool:
        return "thebe" in f"{asset.filename} {asset.attributes.get('body', '')}".lower()

    for kind in "script_files", "css_files":
        context[kind][:] = [asset for asset in context[kind] if not is_thebe(asset)]


def _add_editor(app: Any, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    app.add_css_file("editor.css")
    if "tag_in-page" in context.get("body", ""):
        app.add_js_file("editor.js")


def setup(app: Any) -> dict[str, bool]:
    app.connect("html-page-context", _drop_thebe, priority=900)
    app.connect("html-page-context", _add_editor)
    app.connect("builder-inited", lambda app: write_own_files(Path(app.outdir)))
    return {"parallel_read_safe": True}
