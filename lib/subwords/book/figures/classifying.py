"""Pictures for comparing features on a classification task."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import pandas as pd

from subwords import plots
from subwords.book.figures.canvas import arrow, box, canvas, label

# Counts are dashed, and learned vectors are solid.
_LOOKS = {
    "TF-IDF, words": (plots.COLORS["counts"], "^--"),
    "TF-IDF, n-grams": (plots.COLORS["spelling"], "D--"),
    "Word2Vec": (plots.COLORS["word2vec"], "s-"),
    "FastText": (plots.COLORS["fasttext"], "o-"),
    "BPE pieces": (plots.INK, "x-"),
}


def draw_protocol() -> None:
    """What is fitted on which side of the split."""
    axes = canvas(14, 5.2)
    box(axes, (1.1, 2.6), (2, 1.5), "cleaned\ntexts, no\nduplicates")
    columns = 4.2, 8.1, 12.2
    top = (
        "training side",
        "fit merges, vectors\nand TF-IDF\non all its text",
        "fit the classifier\non some of\nits labels",
    )
    bottom = "test side,\nwithout\nnear-copies", "turn each text\ninto features", "predict, and\ncount what is right"
    for height, texts, color in (1.0, top, plots.SKY), (4.2, bottom, plots.PINK):
        for x, width, text in zip(columns, (2.4, 3.4, 3.2), texts, strict=True):
            box(axes, (x, height), (width, 1.5), text, color)
        arrow(axes, (2.1, 2.6 + (height - 2.6) / 4), (3.0, height))
        arrow(axes, (5.4, height), (6.4, height))
        arrow(axes, (9.8, height), (10.6, height))
    axes.plot([3, 13.8], [2.6, 2.6], ":", color=plots.GREY, linewidth=1.2)
    label(axes, (5.1, 2.3), "nothing crosses upwards", size=9, fontstyle="italic")
    for x in columns[1:]:
        arrow(axes, (x, 1.75), (x, 3.45))
        label(axes, (x + 0.15, 2.2), "frozen", size=9, ha="left")


def draw_pieces(rows: Mapping[str, Sequence[str]]) -> None:
    """The units into which each kind of feature cuts one word."""
    axes = canvas(70, 5 * len(rows) + 1)
    for number, (name, pieces) in enumerate(rows.items()):
        left, height = 14.0, 3 + 5 * number
        label(axes, (12.5, height), name, ha="right")
        for piece in pieces:
            width = 0.9 * len(piece) + 1.6
            if left + width > 67:
                label(axes, (left + 1.2, height), "…")
                break
            box(axes, (left + width / 2, height), (width, 3.4), piece, _LOOKS[name][0], family="monospace")
            left += width + 0.6


def draw_learning_curves(table: pd.DataFrame, guess: float) -> None:
    """Accuracy (`estimate`, `low`, `high`) against the number of `labels`, for each kind of `features`."""
    figure, axes = plt.subplots(figsize=(7, 3.9))
    for number, name in enumerate(table["features"].unique()):
        color, style = _LOOKS.get(name, (plots.GREY, "vP*<>"[number % 5] + "-."))  # A reader may add features.
        part = table[table["features"] == name]
        places = part["labels"] * 1.05 ** (number - 2)
        axes.plot(places, part["estimate"], style, color=color, markersize=5, linewidth=1.4, label=name)
        axes.vlines(places, part["low"], part["high"], color=color, linewidth=1)
    axes.axhline(guess, color=plots.GREY, linestyle=":", linewidth=1.2, label="commonest label")
    sizes = table["labels"].unique()
    axes.set(xscale="log", xlabel="labelled texts", ylabel="accuracy on the test side")
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.minorticks_off()
    axes.grid(axis="y")
    figure.legend(loc="outside right center")


def draw_contrasts(table: pd.DataFrame) -> None:
    """Paired differences in accuracy: a row for each `contrast`, and a panel for each number of `labels`."""
    groups = list(table.groupby("labels"))
    figure, panels = plt.subplots(1, len(groups), sharex=True, sharey=True, squeeze=False, figsize=(7, 3.1))
    for axes, (size, part) in zip(panels[0], groups, strict=True):
        rows = part["contrast"].str.replace(" minus ", "\nminus ")
        plots.draw_intervals(axes, part.assign(model="difference", contrast=rows), "contrast", "estimate")
        axes.axvline(0, color=plots.GREY, linewidth=1)
        axes.locator_params(axis="x", nbins=3)
        axes.set_title(f"{size:,} labels")
    figure.supxlabel("difference in accuracy", size=10, x=0.62)
