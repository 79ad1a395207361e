"""One model's result on every item of a test, and the statistic that sums them up."""

from dataclasses import dataclass, replace

import numpy as np

Array = np.ndarray


@dataclass(frozen=True)
class Scores:
    """Per-item results. Keeping the items is what lets two models be compared in pairs."""

    task: str
    metric: str
    # A cosine if there are `ratings` to correlate with; otherwise a value to average.
    values: Array
    # Whether every word of the item is in the vocabulary.
    known: Array
    # Whether the model could attempt the item: an unseen word may still have a vector.
    covered: Array
    sections: Array
    # For each item, the independent things it is made of. A bootstrap resamples these.
    units: Array
    ratings: Array | None = None
    weights: Array | None = None

    def __len__(self) -> int:
        return len(self.values)

    def select(self, chosen: Array) -> "Scores":
        """The results on some of the items."""
        arrays = {name: value[chosen] for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        return replace(self, **arrays)

    def with_zeros(self) -> "Scores":
        """The results if a pair with no vector gets a cosine of 0, as in most papers, in place of the median."""
        return self if self.ratings is None else replace(self, values=np.where(self.covered, self.values, 0))

    def by_section(self) -> dict[str, Array]:
        """Which items belong to `overall`, and to each section."""
        names = [name for name in dict.fromkeys(self.sections.tolist()) if name]
        masks = {"overall": np.ones(len(self), bool)}
        # An analogy set's sections named gram... are syntactic, by word2vec's convention.
        syntactic = np.char.startswith(self.sections.astype(str), "gram")
        if syntactic.any() and not syntactic.all():
            masks |= {"semantic": ~syntactic, "syntactic": syntactic}
        return masks | {name: self.sections == name for name in names}

    @property
    def score(self) -> float:
        """Spearman's correlation with the ratings, or else the mean value. NaN if there are no items."""
        return float(self.resampled(np.ones((1, len(self))))[0]) if len(self) else float("nan")

    def resampled(self, repeats: Array) -> Array:
        """The score under each row of `repeats`, which says how often each item is counted."""
        weights = repeats if self.weights is None else repeats * self.weights
        totals = np.maximum(weights.sum(axis=1), 1e-12)
        if self.ratings is None:
            return weights @ self.values / totals
        weights = weights / totals[:, None]
        first, second = _centred_ranks(self.values, weights), _centred_ranks(self.ratings, weights)
        spread = np.sqrt((weights * first**2).sum(axis=1) * (weights * second**2).sum(axis=1))
        return (weights * first * second).sum(axis=1) / np.where(spread > 1e-12, spread, np.inf)


def has_vector(rows: Array) -> Array:
    """Which rows of a lookup are not all zeros."""
    return np.asarray(rows.any(axis=1))


def _centred_ranks(values: Array, weights: Array) -> Array:
    order = np.argsort(values, kind="stable")
    _, starts, tie = np.unique(values[order], return_index=True, return_inverse=True)
    mass = np.add.reduceat(weights[:, order], starts, axis=1)
    ranks = np.cumsum(mass, axis=1) - mass / 2 - 0.5
    return ranks[:, tie[np.argsort(order)]]
