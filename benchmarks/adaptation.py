"""Train on general text, go on with the health tweets, and score what each choice keeps and gains."""

import argparse
import tempfile
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd

import subwords
from benchmarks.training import write_tokens
from subwords import datasets
from subwords.comparison.held_out import HeldOutText
from subwords.comparison.split import split_corpus
from subwords.evaluation.api import ENGLISH
from subwords.settings import MAX_COMPARED_TOKENS, KnownWords, ModelName, Settings
from subwords.text.sources import open_corpus
from subwords.training.corpus import encode


def old_scores(vectors: subwords.Vectors, start: subwords.Vectors) -> dict[str, float]:
    """The English sets' scores, on the items that `start` knows."""
    found: dict[str, float] = {}
    for test in map(datasets.load, ENGLISH):
        scores = test.score(vectors).select(test.score(start).known)
        kinds = {name: mask for name, mask in scores.by_section().items() if name in ("semantic", "syntactic")}
        found |= {name: scores.select(mask).score for name, mask in kinds.items()} or {test.name: scores.score}
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("--tokens", type=float, default=float("inf"), help="use only the first so many")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    with encode(open_corpus([text for text, _ in datasets.load("health-tweets")]), "lowercase", False) as encoded:
        split = split_corpus(encoded, MAX_COMPARED_TOKENS)
    tweets = " ".join(np.array(["\n", *split.types], object)[split.training]).split("\n")
    held_out, rows = HeldOutText.from_split(split, Settings()), []
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "tokens.txt")
        write_tokens(options.corpus, options.tokens, corpus)
        for model in get_args(ModelName):
            for seed in range(options.seeds):
                start = subwords.train(corpus, model=model, seed=seed)
                for choice in None, *get_args(KnownWords):
                    later = start if choice is None else subwords.continue_training(start, tweets, known_words=choice)
                    gained = {"held-out tweets": held_out.score(later)[0].score}
                    rows.append({"model": model, "known words": choice or "before"} | old_scores(later, start) | gained)
    print(pd.DataFrame(rows).groupby(["model", "known words"], sort=False).mean().round(3).to_string())


if __name__ == "__main__":
    main()
