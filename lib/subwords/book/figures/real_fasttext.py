"""From the toy model to fastText: the hash table, the kernel's ring, and what each change does to quality."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from subwords.book.figures.canvas import arrow, box, canvas, cells, label
from subwords.char_ngrams import ngram_hash, ngrams
from subwords.plots import BLUE, COLORS, GREEN, GREY, INK, MARKERS, RED, SKY

_POOLINGS = {"sum": (RED, "^"), "mean": (BLUE, "o"), "divided mean": (GREEN, "s")}


def draw_hash_table(words: Sequence[str], buckets: int) -> None:
    """The trigrams of a few words, their hashes, and the rows that they land in."""
    grams = list(dict.fromkeys(gram for word in words for gram in ngrams(word, 3, 3)))
    landed = [ngram_hash(gram) % buckets for gram in grams]
    top = 1.5 + 0.6 * len(words)
    axes = canvas(14, top + 0.6 * buckets)
    for x, title in (1, "word"), (3.6, "n-gram"), (6, "hash"), (10.3, "input matrix"):
        label(axes, (x, 0.35), title, weight="bold")
    heights = np.linspace(top, top + 0.6 * (buckets - 1), len(grams))
    for number, word in enumerate(words):
        y = float(np.interp(number, [-0.6, len(words) - 0.4], heights[[0, -1]]))
        box(axes, (1, y), (1.5, 0.6), word, family="monospace")
        for gram in ngrams(word, 3, 3):
            arrow(axes, (1.75, y), (3, heights[grams.index(gram)]), GREY)
        box(axes, (10.3, 1.1 + 0.6 * number), (2.2, 0.5), word, family="monospace")
        label(axes, (11.6, 1.1 + 0.6 * number), "word row", ha="left", size=9)
    for gram, bucket, y in zip(grams, landed, heights, strict=True):
        color = RED if landed.count(bucket) > 1 else BLUE
        box(axes, (3.6, y), (1.2, 0.55), gram, color, family="monospace")
        label(axes, (6, y), f"{ngram_hash(gram):,}", size=9)
        arrow(axes, (4.2, y), (4.8, y), color)
        arrow(axes, (7.2, y), (9.2, top + 0.6 * bucket), color)
    label(axes, (8.1, top - 0.55), f"mod {buckets}", size=9)
    for bucket in range(buckets):
        color, note = [(GREY, "unused"), (BLUE, ""), (RED, "a collision")][min(landed.count(bucket), 2)]
        box(axes, (10.3, top + 0.6 * bucket), (2.2, 0.5), f"bucket {bucket}", color, fontsize=9)
        label(axes, (11.6, top + 0.6 * bucket), note, ha="left", size=9)


def draw_ring(words: Sequence[str]) -> None:
    """One step of the kernel on seven words, with a window of two."""
    axes, random = canvas(14, 8.4), np.random.default_rng(0)
    box(axes, (7, 0.55), (13.4, 0.8), "input matrix: large, and slow to reach")
    box(axes, (7, 3.65), (9.8, 1.9), color=SKY)
    label(axes, (7, 2.35), "the ring: one local vector for each word of the window", size=9)
    for place, word in enumerate(words):
        x, inside = 7 + 1.9 * (place - 3), 1 <= place <= 5
        label(axes, (x, 3.2), word, weight="bold" if place == 3 else "normal", color=INK if inside else GREY)
        if inside:
            cells(axes, (x, 3.95), (1.5, 0.4), random.normal(size=5))
        if inside and place != 3:
            arrow(axes, (x, 4.2), (7 + 0.6 * (place - 3), 6.05))
    arrow(axes, (2.6, 2.7), (2.6, 0.95), RED)
    label(axes, (2.8, 1.55), "scatter the change, on leaving", ha="left", color=RED, size=9)
    arrow(axes, (11.4, 0.95), (11.4, 2.7), BLUE)
    label(axes, (11.2, 1.55), "gather the mean, on entering", ha="right", color=BLUE, size=9)
    arrow(axes, (10.6, 5.2), (13.3, 5.2), GREY)
    label(axes, (11.95, 5.6), "the window slides", size=9)
    label(axes, (7, 5.0), "each scores\nall six", size=9)
    box(axes, (7, 7.2), (12.4, 2.2))
    for place, name in enumerate([words[3], *["negative"] * 5]):
        x = 7 + 2 * (place - 2.5)
        label(axes, (x, 6.55), name, size=9 if place else 10, weight="normal" if place else "bold")
        cells(axes, (x, 7.1), (1.5, 0.4), random.normal(size=5))
    label(axes, (7, 7.85), "six output rows, fetched once and shared by the whole window", size=9)


def draw_ladder(results: pd.DataFrame) -> None:
    """A panel for each column, a row for each variant, a dot for each seed. The last variant is gensim."""
    means = results.groupby(level=0, sort=False).mean()
    _, panels = plt.subplots(1, results.shape[1], figsize=(7, 3.9), sharey=True)
    for axes, measure in zip(panels, results, strict=True):
        axes.plot(means[measure].iloc[:-1], range(len(means) - 1), color=BLUE, linewidth=1, alpha=0.5)
        for row, name in enumerate(means.index):
            model, values = "gensim" if row == len(means) - 1 else "fasttext", results.loc[name, measure]
            axes.plot(values, [row] * len(values), MARKERS[model], color=COLORS[model], markersize=5, alpha=0.7)
        axes.set(title=measure, xlabel="Spearman correlation")
        axes.locator_params(axis="x", nbins=5)
        axes.grid()
    panels[0].set_yticks(range(len(means)), means.index)
    panels[0].invert_yaxis()


def _seeds(axes: Axes, values: pd.Series, color: str, marker: str, name: str = "", scale: float = 1) -> None:
    summary = values.groupby(level=0).agg(["mean", "min", "max"]).dropna()
    axes.plot(summary.index * scale, summary["mean"], color=color, marker=marker, markersize=4, label=name)
    axes.fill_between(summary.index * scale, summary["min"], summary["max"], color=color, alpha=0.2, linewidth=0)
    axes.set_xscale("log")
    axes.minorticks_off()
    axes.grid(True)


def draw_poolings(results: Mapping[str, pd.DataFrame], factors: Mapping[str, float]) -> None:
    """Quality against the step size, and against the step size divided by each pooling's factor."""
    measures = list(results["mean"])
    _, panels = plt.subplots(len(measures), 2, figsize=(7, 5.2), sharex="col", sharey="row")
    for (raw, scaled), measure in zip(panels, measures, strict=True):
        for name, table in results.items():
            _seeds(raw, table[measure], *_POOLINGS[name], name)
            _seeds(scaled, table[measure], *_POOLINGS[name], name, 1 / factors[name])
        raw.set_ylabel(f"{measure}\n(Spearman correlation)")
    for axes in panels[-1]:
        # Ticks at doublings of fastText's step size, thinned if there are many.
        low, high = np.log2(np.array(axes.get_xlim()) / 0.05)
        stride = int((high - low) // 5) + 1
        ticks = 0.05 * 2 ** (stride * np.arange(np.ceil(low / stride), np.floor(high / stride) + 1))
        axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    panels[-1, 0].set_xlabel("step size")
    panels[-1, 1].set_xlabel("the mean's equivalent step size")
    panels[0, 1].legend(loc="lower right")


def draw_buckets(results: pd.DataFrame, distinct: int) -> None:
    """Quality against the number of buckets, with a line at the number of distinct n-grams."""
    _, panels = plt.subplots(1, results.shape[1], figsize=(7, 3))
    for axes, measure in zip(panels, results, strict=True):
        _seeds(axes, results[measure], BLUE, "o")
        axes.axvline(distinct, color=GREY, linestyle=":")
        axes.text(distinct * 1.3, 0.05, "one bucket for\neach n-gram", size=9, transform=axes.get_xaxis_transform())
        axes.set(title=measure, xlabel="buckets", ylabel="Spearman correlation")
