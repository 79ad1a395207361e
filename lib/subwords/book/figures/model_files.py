"""What a model file holds, how a row is quantised, and what shrinking costs."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from subwords.book.figures.canvas import arrow, box, canvas, cells, label
from subwords.plots import BLUE, GREEN, GREY, INK, PINK, RED, SKY
from subwords.quantization import QuantizedRows

_PARTS = {
    "header": (GREY, ["magic", "version", "13 settings", "5 sizes"]),
    "dictionary": (GREEN, ["word", "NUL", "count", "type", "word", "..."]),
    "word rows": (SKY, ["flag", "shape", "a row for each word"]),
    "bucket rows": (BLUE, ["a row for each bucket, used or not"]),
    "output rows": (PINK, ["flag", "shape", "a row for each word"]),
}
_METHODS = {
    "whole": (INK, "*"),
    "pruned": (GREEN, "s"),
    "pruned at random": (GREY, "X"),
    "pruned and quantised": (BLUE, "o"),
    "no n-grams": (RED, "D"),
}


def draw_layout(starts: Mapping[str, int], size: int) -> None:
    """The parts of a `.bin` in order, from the byte at which each starts, beside a bar that is to scale."""
    axes, top, height = canvas(14, 6.4), 0.9, 5.3
    for x, title in (0.8, "to scale"), (3.5, "part"), (5.9, "first byte"), (10.4, "fields"):
        label(axes, (x, 0.35), title, weight="bold")
    edges = top + height * np.array([*starts.values(), size]) / size
    for number, (name, start) in enumerate(starts.items()):
        (color, fields), y = _PARTS[name], top + 0.4 + 1.12 * number
        upper, lower = edges[number : number + 2]
        axes.add_patch(Rectangle((0.3, upper), 1, lower - upper, facecolor=to_rgba(color, 0.6), edgecolor=color))
        axes.plot([1.3, 2.3], [(upper + lower) / 2, y], color=color, linewidth=1)
        box(axes, (3.5, y), (2.4, 0.75), name, color)
        label(axes, (6.5, y), f"{start:,}", ha="right")
        widths = np.array([len(field) + 3.0 for field in fields])
        widths *= 7 / widths.sum()
        for field, width, end in zip(fields, widths, 6.9 + widths.cumsum(), strict=True):
            box(axes, (end - width / 2, y), (width - 0.08, 0.75), field, color, fontsize=9)


def draw_quantization(rows: np.ndarray, quantized: QuantizedRows, row: int) -> None:
    """One row's way through pieces of two coordinates, beside the first piece's codebook."""
    axes, units = canvas(14, 6.4), rows / np.linalg.norm(rows, axis=1, keepdims=True)
    codes, limit = quantized.codes[row], float(np.abs(units[row]).max())
    for y, name in (0.7, "a row, at\nlength one"), (2.3, "cut into\npieces"), (3.9, "stored:\none byte each"):
        label(axes, (1, y), name, size=9)
    label(axes, (1, 5.5), "decoded:\nthe centroids", size=9)
    cells(axes, (5.1, 0.7), (1.1 * len(codes), 0.55), units[row], limit)
    for piece, code in enumerate(codes):
        place = piece - (len(codes) - 1) / 2
        x = 5.1 + 1.5 * place
        arrow(axes, (5.1 + 1.1 * place, 1.05), (x, 1.95), GREY)
        cells(axes, (x, 2.3), (1.1, 0.55), units[row, 2 * piece : 2 * piece + 2], limit)
        arrow(axes, (x, 2.65), (x, 3.55), GREY)
        box(axes, (x, 3.9), (1.1, 0.6), str(code), BLUE if piece else RED)
        arrow(axes, (x, 4.25), (x, 5.15), GREY)
        cells(axes, (x, 5.5), (1.1, 0.55), quantized.centroids[piece, code].astype(float), limit)
    plane = axes.inset_axes((9.6, 0.6, 4.3, 4.7), transform=axes.transData)
    plane.plot(*units[:, :2].T, ".", color="#BBBBBB", markersize=1.5)
    plane.plot(*quantized.centroids[0].T, ".", color=BLUE, markersize=4)
    chosen = quantized.centroids[0, codes[0]].astype(float)
    plane.plot(*chosen, "o", color=RED, markersize=9, fillstyle="none", markeredgewidth=2)
    plane.set_title("the first piece's codebook", size=10)
    plane.set_xlabel("coordinate 1", size=9)
    plane.set_ylabel("coordinate 2", size=9, labelpad=0)
    plane.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    plane.tick_params(labelsize=9)


def draw_tradeoff(results: pd.DataFrame, measures: Mapping[str, str]) -> None:
    """Each measure against the size in `MB`, with a line for each `method` and a bar for the seeds' range."""
    figure, panels = plt.subplots(1, len(measures), figsize=(7, 3.5), sharex=True)
    for axes, (measure, unit) in zip(panels, measures.items(), strict=True):
        for method, (color, marker) in _METHODS.items():
            seeds = results[results["method"] == method].groupby("setting", sort=False)
            sizes, scores = seeds["MB"].mean(), seeds[measure]
            axes.plot(sizes, scores.mean(), color=color, marker=marker, markersize=5, linewidth=1.3, label=method)
            axes.vlines(sizes, scores.min(), scores.max(), color=color)
        axes.set(title=measure, xlabel="file size (MB)", ylabel=unit, xscale="log")
        axes.set_xticks([1, 3, 10, 30], ["1", "3", "10", "30"])
        axes.set_ylim(min(0, results[measure].min()) - 0.03, max(0.68, results[measure].max() + 0.03))
        axes.minorticks_off()
        axes.grid()
    figure.legend(
        *panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=5, fontsize=9, columnspacing=1
    )
