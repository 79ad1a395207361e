"""Pictures of benchmarks, resampling and intervals."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from subwords.book.figures.canvas import arrow, box, canvas, label
from subwords.evaluation.intervals import Interval
from subwords.evaluation.scores import Scores
from subwords.plots import BLUE, COLORS, GREEN, GREY, INK, LABELS, ORANGE, PINK, RED, SKY, draw_intervals

GAIN = "FastText minus Word2Vec"


def draw_analogy() -> None:
    """The arithmetic of an analogy question, as a sketch."""
    axes = canvas(14, 5)
    words = {"a: man": (2, 4), "b: woman": (4, 1.6), "c: king": (7.5, 4), "d: queen": (10.3, 1.2), "prince": (11, 3.6)}
    for word, (x, y) in words.items():
        axes.plot(x, y, "o", color=INK)
        label(axes, (x, y + (0.45 if y > 3 else -0.45)), word)
    arrow(axes, (2, 4), (3.93, 1.68), PINK)
    arrow(axes, (7.5, 4), (9.4, 1.72), PINK)
    axes.plot(9.5, 1.6, "*", color=PINK, markersize=13)
    axes.plot([9.5, 10.3], [1.6, 1.2], ":", color=INK)
    label(axes, (2.1, 2.6), "b − a")
    label(axes, (6.9, 2.8), "the same step")
    label(axes, (8.3, 1.5), "b − a + c")
    label(axes, (12.4, 1.5), "the nearest word\nis the answer", color=GREY)


def draw_coverage(results: Mapping[str, Scores]) -> None:
    """Each model's cosines against the ratings, with the pairs that hold an unseen word marked."""
    _, panels = plt.subplots(1, len(results), sharey=True, figsize=(7, 3.4))
    for axes, (model, scores) in zip(panels, results.items(), strict=True):
        for mask, color, marker, name in (
            (~scores.known, "#AAAAAA", "x", "with an unseen word"),
            (scores.known, COLORS[model], "o", "both words known"),
        ):
            part = scores.select(mask)
            axes.scatter(part.ratings, part.values, s=7, color=color, marker=marker, linewidths=0.6, label=name)
        axes.set(title=LABELS[model], xlabel="People's rating", ylim=(-0.42, 1.03))
        axes.legend(loc="lower right", fontsize=9, markerscale=2, labelspacing=0.2, borderaxespad=0)
    panels[0].set_ylabel("Cosine")


def draw_resampling(draws: np.ndarray) -> None:
    """A small test set, some resamples of it (a row of `draws` each), and what is done with each."""
    size, colors = draws.shape[1], (SKY, GREEN, PINK, RED, GREY)
    axes = canvas(14, 2.5 + 1.2 * len(draws))
    for row, items in enumerate([np.arange(size), *draws]):
        y = 0.6 + 1.2 * row + 0.9 * (row > 0)
        label(axes, (1, y), f"Resample {row}" if row else "Test set")
        for place, item in enumerate(items):
            box(axes, (2.6 + 0.8 * place, y), (0.7, 0.7), "ABCDE"[item], colors[item])
        if row:
            for model, color, shift in ("FastText", BLUE, -0.26), ("Word2Vec", ORANGE, 0.26):
                arrow(axes, (6.3, y), (7.3, y + shift))
                box(axes, (8.8, y + shift), (2.9, 0.44), f"score {model}", color, fontsize=9)
                arrow(axes, (10.3, y + shift), (11.3, y + shift / 3))
            box(axes, (12.5, y), (2.3, 0.7), f"difference {row}")
    arrow(axes, (4.2, 1.1), (4.2, 2.2))
    label(axes, (2.5, 1.65), "draw five,\nwith replacement", fontsize=9, color=GREY)
    label(axes, (8.8, 1.6), "both models get\nthe same items", fontsize=9, color=GREY)
    label(axes, (12.5, 1.6), "their spread gives\nthe interval", fontsize=9, color=GREY)


def draw_bootstrap(first: np.ndarray, second: np.ndarray, unpaired: np.ndarray) -> None:
    """Two models' scores on the same resamples, and their differences with pairing and without."""
    _, (left, right) = plt.subplots(1, 2, figsize=(7, 3.3), width_ratios=[2, 3])
    left.scatter(second, first, s=4, color=INK, alpha=0.3, linewidths=0)
    left.axline((second.mean(), second.mean()), slope=1, color=GREY, linewidth=1, label="equal scores")
    left.set(xlabel="Word2Vec's score", ylabel="FastText's score", title="A dot for each resample")
    left.legend(loc="upper left", fontsize=9)
    left.locator_params(nbins=4)
    bins = np.histogram_bin_edges([unpaired, first - second], 44).tolist()
    for values, color, name, height in (unpaired, GREY, "unpaired", -0.1), (first - second, PINK, "paired", -0.04):
        right.hist(values, bins, color=color, alpha=0.65, label=name)
        right.hlines(height * len(first) / 6, *np.percentile(values, [2.5, 97.5]), color=color, linewidth=3)
    right.axvline(0, color=INK, linewidth=1)
    right.set_yticks([tick for tick in right.get_yticks()[:-1] if tick >= 0])
    right.set(xlabel=GAIN, ylabel="Resamples", title="Differences, and their middle 95%")
    right.legend(fontsize=9)


def draw_scores_and_gains(scores: pd.DataFrame, gains: pd.DataFrame, metric: str, rows: str) -> None:
    """The models' scores beside FastText's gain. Both tables name their lines in the column `row`."""
    height = 1.2 + len(gains) * (0.18 + 0.09 * scores["model"].nunique())
    figure, (left, right) = plt.subplots(1, 2, sharey=True, figsize=(7, height), width_ratios=[3, 2])
    draw_intervals(left, scores, "row")
    figure.legend(loc="outside upper center", ncols=4, columnspacing=1, handletextpad=0.2)
    draw_intervals(right, gains.assign(model="difference"), "row", "difference")
    right.axvline(0, color=GREY, linewidth=1)
    right.locator_params(axis="x", nbins=4)
    left.set(xlabel=metric, ylabel=rows)
    right.set(xlabel="FastText minus\nWord2Vec")


def draw_gains(panels: Mapping[str, pd.DataFrame], rows: str) -> None:
    """A panel of FastText's gains for each table. The tables share the lines named in the column `row`."""
    lines = max(map(len, panels.values()))
    figure, grid = plt.subplots(1, len(panels), sharey=True, figsize=(7, 1.4 + 0.36 * lines), squeeze=False)
    for axes, (title, gains) in zip(grid[0], panels.items(), strict=True):
        draw_intervals(axes, gains.assign(model="difference"), "row", "difference")
        axes.axvline(0, color=GREY, linewidth=1)
        axes.locator_params(axis="x", nbins=3)
        axes.tick_params(axis="x", labelsize=9)
        axes.set_title(title, fontsize=10)
    grid[0, 0].set_ylabel(rows)
    figure.supxlabel(GAIN, fontsize=10)


def draw_false_alarms(panels: Mapping[str, Sequence[Interval]]) -> None:
    """Intervals for differences whose true value is zero. Those that miss it are red, with a cross."""
    figure, grid = plt.subplots(1, len(panels), sharey=True, figsize=(7, 3.4), squeeze=False)
    for axes, (title, intervals) in zip(grid[0], panels.items(), strict=True):
        for row, (estimate, low, high) in enumerate(intervals, 1):
            color, marker = (INK, "o") if low <= 0 <= high else (RED, "X")
            axes.hlines(row, low, high, color=color)
            axes.plot(estimate, row, marker, color=color, markersize=5)
        axes.axvline(0, color=GREY, linewidth=1)
        axes.locator_params(axis="x", nbins=4)
        axes.locator_params(axis="y", integer=True)
        axes.set_title(title, fontsize=10)
    grid[0, 0].set_ylabel("Division of the seeds")
    figure.supxlabel("Word2Vec minus Word2Vec", fontsize=10)


def draw_design() -> None:
    """What `compare` does with a text."""
    axes = canvas(14, 6.2)
    box(axes, (1, 3.1), (1.7, 1), "Corpus")
    box(axes, (3.7, 2.3), (2.3, 1.1), "Training text\n9 lines in 10", fontsize=9)
    box(axes, (3.7, 5.4), (2.3, 1.1), "Held-out text\n1 line in 10", fontsize=9)
    arrow(axes, (1.9, 2.9), (2.5, 2.4))
    arrow(axes, (1.5, 3.65), (2.5, 5.3))
    knows = {
        "fasttext": "contexts and spelling",
        "word2vec": "contexts",
        "counts": "contexts, by counting",
        "spelling": "no training",
    }
    for row, (model, source) in enumerate(knows.items()):
        y = 0.6 + 1.15 * row
        box(axes, (7.6, y), (3.6, 0.95), f"{LABELS[model]}\n{source}", COLORS[model], fontsize=9)
        arrow(axes, (4.9, 2.3), (5.75, y))
        arrow(axes, (9.45, y), (10.5, 1.85 + 0.3 * row))
    box(axes, (12.2, 2.3), (3.3, 1.7), "The same items\nfor every model:\npaired intervals", fontsize=9)
    box(axes, (12.2, 0.5), (3.3, 0.7), "Benchmarks", fontsize=9)
    box(axes, (12.2, 5.4), (3.3, 0.7), "Held-out contexts", fontsize=9)
    arrow(axes, (12.2, 0.9), (12.2, 1.42))
    arrow(axes, (4.9, 5.4), (10.5, 5.4))
    arrow(axes, (12.2, 5), (12.2, 3.2))
