"""Chapter 2: the window, the network, and what it learns from one article."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from subwords.book.figures.canvas import arrow, box, canvas, cells, label
from subwords.plots import COLORS, GREY, INK, RED, SKY

_COLOR = COLORS["word2vec"]


def draw_window(tokens: Sequence[str], window: int, centres: Sequence[int]) -> None:
    """A sentence once for each centre, with an arrow for each pair."""
    axes = canvas(2 * len(tokens), 1.9 * len(centres))
    for row, centre in enumerate(centres):
        y = 1.4 + 1.9 * row
        for at, token in enumerate(tokens):
            distance = abs(at - centre)
            color = _COLOR if distance == 0 else SKY if distance <= window else "#DDDDDD"
            box(axes, (1 + 2 * at, y), (1.7, 0.65), token, color, fontweight="bold" if at == centre else "normal")
            if 0 < distance <= window:
                bend = 0.42 if at < centre else -0.42
                arrow(axes, (1 + 2 * centre, y - 0.35), (1 + 2 * at, y - 0.35), bend=bend)


def draw_network(words: Sequence[str], inputs: np.ndarray, outputs: np.ndarray, centre: int, target: int) -> None:
    """One prediction, from the one-hot vector to the probabilities."""
    height = 0.75 * len(words)
    axes, middle = canvas(14, height + 2.3), 1.3 + height / 2
    scores = outputs @ inputs[centre]
    chances = np.exp(scores) / np.exp(scores).sum()
    titles = {1.7: "one-hot", 3.6: "input\nrows", 5.9: "hidden\nvector", 8.2: "output\nrows", 10.2: "scores"}
    for x, title in (titles | {12.6: "probabilities"}).items():
        label(axes, (x, 0.65), title)
    for x, matrix in (3.6, inputs), (8.2, outputs):
        cells(axes, (x, middle), (1.5, height), matrix, 3)
    cells(axes, (5.9, middle), (1.5, 0.75), inputs[centre], 3)
    for column, value in enumerate(inputs[centre]):
        label(axes, (5.525 + 0.75 * column, middle), f"{value:g}")
    for at, word in enumerate(words):
        y = 1.675 + 0.75 * at
        label(axes, (1.15, y), word, ha="right", fontweight="bold" if at == centre else "normal")
        box(axes, (1.7, y), (0.65, 0.65), str(int(at == centre)), _COLOR if at == centre else GREY)
        for x, matrix in (3.225, inputs), (7.825, outputs):
            for column, value in enumerate(matrix[at]):
                label(axes, (x + 0.75 * column, y), f"{value:g}")
        box(axes, (10.2, y), (0.8, 0.65), f"{scores[at]:g}")
        axes.add_patch(Rectangle((11.5, y - 0.25), 1.2 * chances[at], 0.5, color=SKY if at == target else GREY))
        weight = "bold" if at == target else "normal"
        label(axes, (12.35, y), f"{chances[at]:.2f} {word}", ha="left", fontweight=weight, fontsize=9)
    y = 1.675 + 0.75 * centre
    axes.add_patch(Rectangle((2.85, y - 0.375), 1.5, 0.75, fill=False, edgecolor=INK, linewidth=2))
    for start, end in ((2.1, y), (2.8, y)), ((4.4, y), (5.1, middle)):
        arrow(axes, start, end)
    for left in 6.7, 9.0, 10.7:
        arrow(axes, (left, middle), (left + 0.7, middle))
    for x, step in (2.8, "pick a row"), (8.2, "dot product with each"), (11.6, "softmax"):
        label(axes, (x, height + 1.8), step, style="italic")


def draw_objectives(context: Sequence[str], centre: str) -> None:
    """Skip-gram beside CBOW, for one window."""
    axes = canvas(14, 1.2 + 0.8 * len(context))
    middle = 0.9 + 0.4 * len(context)
    label(axes, (2.9, 0.35), "Skip-gram: a prediction for each pair", fontweight="bold")
    label(axes, (10.4, 0.35), "CBOW: one for the window", fontweight="bold")
    for x in 1.2, 12.9:
        box(axes, (x, middle), (1.6, 0.6), centre, _COLOR)
    box(axes, (10.5, middle), (1.4, 0.6), "mean")
    arrow(axes, (11.25, middle), (12.05, middle))
    for at, word in enumerate(context):
        y = 1.3 + 0.8 * at
        for x in 4.5, 7.8:
            box(axes, (x, y), (1.6, 0.6), word, SKY)
        arrow(axes, (2.05, middle), (3.65, y))
        arrow(axes, (8.65, y), (9.75, middle + (y - middle) / 6))


def draw_loss(losses: Sequence[float], levels: Mapping[str, float]) -> None:
    """A loss curve, with a named line for each level to judge it by."""
    _, axes = plt.subplots()
    axes.plot(losses, color=_COLOR)
    for (name, level), style in zip(levels.items(), [":", "--", "-"], strict=True):
        axes.axhline(level, color=GREY, linestyle=style, linewidth=1, zorder=0)
        axes.text(1.01, level, name, transform=axes.get_yaxis_transform(), va="center", fontsize=9)
    axes.set(xlabel="step", ylabel="mean loss of a pair", ylim=(0, None))


def draw_distances(offsets: np.ndarray, words: Sequence[str], query: str, nearest: Mapping[str, np.ndarray]) -> None:
    """Every word's offset from the query, split into its part along (1, ..., 1) and the rest."""
    along = offsets.sum(axis=1) / np.sqrt(offsets.shape[1])
    across = np.sqrt(np.maximum((offsets**2).sum(axis=1) - along**2, 0))
    _, panels = plt.subplots(1, len(nearest), figsize=(7, 3.4), sharey=True)
    for axes, (title, ids), color in zip(panels, nearest.items(), [_COLOR, RED], strict=True):
        axes.scatter(along, across, s=6, color="#C8C8C8")
        axes.scatter(along[ids], across[ids], s=24, color=color)
        axes.plot(0, 0, "*", color=INK, markersize=11)
        axes.annotate(query, (0, 0), (-8, 0), textcoords="offset points", ha="right", va="center")
        _name_points(axes, [(across[at], along[at], words[at]) for at in ids])
        axes.set(title=title, xlabel="offset along (1, …, 1)", aspect="equal")
    panels[0].set_ylabel("distance at right angles to it")


def _name_points(axes: Axes, points: list[tuple[float, float, str]]) -> None:
    line = {"arrowstyle": "-", "color": GREY, "linewidth": 0.6, "relpos": (0, 0.5)}
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    # From right to left and from low to high, so that the lines do not cross.
    ordered = sorted(points, key=lambda point: point[0] - point[1])
    for (y, x, word), height in zip(ordered, np.linspace(0.12, 0.8, len(points)), strict=True):
        axes.annotate(word, (x, y), (0.74, height), textcoords="axes fraction", arrowprops=line, bbox=backing, size=9)
