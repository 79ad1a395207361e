"""Put an explorable into a notebook's output: its data, its script, and a picture for where scripts cannot run."""

import base64
import html
import io
import json
from collections.abc import Sequence
from importlib import resources
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.figure import Figure

MAX_DATA_BYTES = 2_000_000


def _asset(name: str) -> str:
    return (resources.files(__package__) / name).read_text(encoding="utf-8")


def markup(name: str, data: dict[str, Any], picture: Figure, alt: str, caption: str, uses: Sequence[str] = ()) -> str:
    """The HTML of the explorable whose script is `name`.js. `uses` names any further scripts that it needs."""
    # With every "<" escaped, no word can close the script element.
    payload = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    if len(payload) > MAX_DATA_BYTES:
        raise ValueError(f"{name} has {len(payload):,} bytes of data; a page may carry {MAX_DATA_BYTES:,}")
    png = io.BytesIO()
    picture.savefig(png, format="png", dpi=100, metadata={"Software": None})
    plt.close(picture)
    still = base64.b64encode(png.getvalue()).decode()
    tag = f"subwords-{name.replace('_', '-')}"
    script = "\n".join(_asset(f"{each}.js") for each in ("common", *uses, name))
    return (
        f'<{tag} class="explorable tex2jax_ignore mathjax_ignore" data-lm-suppress-shortcuts="true">'
        f'<img class="still" alt="{html.escape(alt)}" src="data:image/png;base64,{still}">'
        f'<p class="caption">{html.escape(caption)}</p>'
        f'<script type="application/json">{payload}</script></{tag}>\n'
        f"<style>{_asset('explorable.css')}</style>\n"
        f'<script type="module">\n{script}\nregister("{tag}", build);\n</script>'
    )


def show(name: str, data: dict[str, Any], picture: Figure, alt: str, caption: str, uses: Sequence[str] = ()) -> None:
    display({"text/html": markup(name, data, picture, alt, caption, uses), "text/plain": alt}, raw=True)
