"""Chapter 1: a table of words, and how it runs out."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from subwords.book.figures.canvas import arrow, box, canvas, cells, label
from subwords.plots import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, SKY


def draw_lookup(known: Sequence[str], queries: Sequence[str]) -> None:
    """Each token of a new sentence looks for its row. The rows' numbers are only an illustration."""
    axes = canvas(14, 1.3 + 0.7 * len(known))
    rows = np.sin(np.arange(len(known) * 6).reshape(-1, 6) ** 2 + 1)
    for x, title in (4.2, "new text"), (8.6, "vocabulary"), (11.8, "vectors"):
        label(axes, (x, 0.35), title, fontweight="bold")
    for at, word in enumerate(known):
        box(axes, (8.6, 1.2 + 0.7 * at), (2, 0.56), word)
        cells(axes, (11.8, 1.2 + 0.7 * at), (3.9, 0.56), rows[at], 1)
    for word, y in zip(queries, np.linspace(1.2, 0.5 + 0.7 * len(known), len(queries)), strict=True):
        box(axes, (4.2, y), (2, 0.56), word, GREY if word in known else RED)
        if word in known:
            arrow(axes, (5.25, y), (7.55, 1.2 + 0.7 * known.index(word)))
        else:
            arrow(axes, (3.15, y), (2.1, y), RED)
            label(axes, (1.3, y), "no row", color=RED)


def draw_zipf(words: Sequence[str], counts: np.ndarray, marked: Sequence[str]) -> None:
    """Count against rank, beside a line that falls as 1 / rank."""
    _, axes = plt.subplots()
    ranks = np.arange(1, len(counts) + 1)
    axes.loglog(ranks, counts, color=INK, label="English news")
    axes.loglog(ranks, counts[99] * 100 / ranks, "--", color=RED, linewidth=1.2, label="proportional to 1 / rank")
    for word in marked:
        at = words.index(word)
        axes.plot(at + 1, counts[at], "o", color=INK, markersize=5)
        axes.annotate(word, (at + 1, counts[at]), (-4, -7), textcoords="offset points", ha="right", va="top")
    axes.set(xlabel="rank of the word (log scale)", ylabel="count (log scale)", xlim=(0.5, None))
    axes.legend()
    axes.grid()


def draw_unseen_rates(sizes: Sequence[int], rates: Mapping[str, np.ndarray]) -> None:
    """A line for each language, with the range of its splits. `rates[language]` has a row for each split."""
    _, axes = plt.subplots(figsize=(7, 4))
    colors, markers = cycle([INK, SKY, PINK, GREEN, RED, BLUE, ORANGE]), cycle("os^DvP")
    for (language, runs), color, marker in zip(rates.items(), colors, markers, strict=False):
        axes.fill_between(sizes, runs.min(axis=0), runs.max(axis=0), color=color, alpha=0.2, linewidth=0)
        axes.plot(sizes, runs.mean(axis=0), color=color, marker=marker, markersize=4, label=language)
    axes.set(xscale="log", ylim=(0, None), xlabel="training tokens (log scale)", ylabel="test tokens that are unseen")
    axes.set_xticks(sizes)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(reverse=True)
    axes.grid()


def draw_kinds(shares: pd.DataFrame) -> None:
    """A stacked bar for each language (row), divided by kind of word (column)."""
    figure, axes = plt.subplots(figsize=(7, 3))
    left = np.zeros(len(shares))
    for kind, color in zip(shares, [BLUE, ORANGE, GREEN, "#D0D0D0"], strict=True):
        bars = axes.barh(shares.index, shares[kind], left=left, color=color, edgecolor="white", label=kind)
        texts = [f"{share:.0%}" if share > 0.05 else "" for share in shares[kind]]
        axes.bar_label(bars, texts, label_type="center", fontsize=9, color="white" if color == BLUE else INK)
        left += shares[kind].to_numpy()
    axes.set(xlim=(0, 1), xlabel="share of the unseen tokens")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.invert_yaxis()
    figure.legend(loc="outside upper center", ncols=4)
