"""Write computed values into a notebook's prose, so that they show on the site, in JupyterLab and in Colab alike."""

import ast
import html
import re

import nbformat

_SLOT = re.compile(r'<span data-glue="([^"]+)">[^<]*</span>')
_MARKDOWN = re.compile(r"[*_`$\\\[\]]")


def fill_slots(notebook: nbformat.NotebookNode) -> None:
    """Put the value of `glue(name, ...)` into each `<span data-glue="name">`."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    values = {
        output.metadata.scrapbook.name: ast.literal_eval(output.data["application/papermill.record/text/plain"])
        for output in outputs
        if "scrapbook" in output.get("metadata", ())
    }

    def filled(slot: re.Match[str]) -> str:
        if slot[1] not in values:
            raise SystemExit(f"The prose has a slot named {slot[1]!r}, but no cell glues that name.")
        text = _MARKDOWN.sub(lambda mark: f"&#{ord(mark[0])};", html.escape(values[slot[1]]))
        return f'<span data-glue="{slot[1]}">{text}</span>'

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _SLOT.sub(filled, cell.source)
