"""From the runs' per-item results to tidy tables with intervals."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from subwords.comparison.runs import Run
from subwords.evaluation.api import groups
from subwords.evaluation.intervals import weigh
from subwords.progress import counted

_KEY = ["task", "section", "subset", "metric", "items"]


def tabulate(runs: Sequence[Run], progress: bool | None = False) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each model's scores, and the differences between each two models."""
    models = list(dict.fromkeys(run.model for run in runs))
    scores, differences = [], []
    tasks = runs[0].scores if runs else {}
    for task, first in counted(tasks.items(), "intervals", show=progress):
        known = np.logical_and.reduce([run.scores[task].known for run in runs])
        for section, subset, mask in groups(first, known):
            if not mask.any() and section != "overall":
                continue
            parts = {model: [run.scores[task].select(mask) for run in runs if run.model == model] for model in models}
            evidence = dict(zip(models, weigh(*parts.values()), strict=True))
            key = task, section, subset, first.metric, int(mask.sum())
            for model, (part, *_) in parts.items():
                coverage = part.covered.mean() if len(part) else np.nan
                scores.append((*key, model, *evidence[model].interval(), coverage))
            for model, baseline in combinations(models, 2):
                differences.append((*key, model, baseline, *evidence[model].minus(evidence[baseline]).interval()))
    return (
        pd.DataFrame(scores, columns=[*_KEY, "model", "score", "low", "high", "coverage"]),
        pd.DataFrame(differences, columns=[*_KEY, "model", "baseline", "difference", "low", "high"]),
    )
