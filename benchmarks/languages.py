"""Run `subwords.compare` on a large corpus with its own test sets, and print the rows that the book quotes."""

import argparse
import time
from pathlib import Path

import numpy as np

import subwords
from subwords.comparison.held_out import CONTEXTS
from subwords.settings import MAX_COMPARED_TOKENS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("--tests", nargs="*", default=[], help="test sets, by name or path")
    parser.add_argument("--max-tokens", type=float, default=MAX_COMPARED_TOKENS)
    options = parser.parse_args()
    start = time.perf_counter()
    result = subwords.compare(options.corpus, tests=options.tests, max_tokens=int(options.max_tokens))
    print(f"{result.tokens}, {result.settings.epochs} epochs, {time.perf_counter() - start:.0f} s\n{result.verdict}")
    key = ["task", "section", "subset", "items"]
    gains = result.differences.query("baseline == 'word2vec'").set_index(key)[["difference", "low", "high"]]
    table = result.scores.pivot(index=key, columns="model", values="score").join(gains).reset_index()
    summaries = table["section"].isin(["overall", "semantic", "syntactic", "irregular", "look-alike"])
    print(table[summaries | (table["task"] == CONTEXTS)].round(3).to_string(index=False))

    print("\nAs in the paper, with a cosine of 0 for a pair with no vector:")
    for task, scores in result.runs[0].scores.items():
        if scores.ratings is not None:
            word2vec, fasttext = (
                np.mean([run.scores[task].with_zeros().score for run in result.runs if run.model == model])
                for model in ("word2vec", "fasttext")
            )
            print(f"{task}: {word2vec:.3f} -> {fasttext:.3f}")


if __name__ == "__main__":
    main()
