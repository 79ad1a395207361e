"""The exercises' checks, one module a chapter. Those that run in the page import no package but NumPy."""

from importlib import resources


def teaching_sentences() -> list[list[str]]:
    """The 16 sentences. `datasets.load` has them too, but needs packages that the page lacks."""
    text = (resources.files("subwords") / "datasets/morphological.txt").read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines()]
