"""Compress one FastText model with subwords and with compress-fasttext, and score both."""

import argparse
import tempfile
import time
from pathlib import Path

import compress_fasttext
import numpy as np
from gensim.models.fasttext import load_facebook_vectors

import subwords
from benchmarks.training import write_tokens
from subwords import datasets
from subwords.model import Model

SIMILARITY = ["wordsim353", "men", "rare-words", "simlex999"]


def report(name: str, vectors: subwords.Vectors, size: float, seconds: float) -> None:
    scores = subwords.evaluate(vectors, SIMILARITY).query("subset == 'all'")
    print(f"{name:20}  {size / 1e6:6.1f} MB  {seconds:5.1f} s", *scores["score"].round(3), sep="  ")


def compare_compression(ours: subwords.Vectors, folder: Path) -> None:
    full, small, peer = folder / "model.bin", folder / "small.safetensors", folder / "peer.model"
    print(ours, "scored on all items of", *SIMILARITY)
    report("full query weights", ours, ours.nbytes, 0)
    start = time.perf_counter()
    subwords.compress(ours).save(small)
    seconds = time.perf_counter() - start
    report("subwords.compress", subwords.load(small), small.stat().st_size, seconds)

    ours.save(full)
    theirs = load_facebook_vectors(str(full))
    # The peer keeps as many words as we do, and enough n-grams to fill about the same space.
    settings = {"new_vocab_size": len(ours), "new_ngrams_size": len(ours) * 2, "pq": True, "qdim": 25}
    start = time.perf_counter()
    compress_fasttext.prune_ft_freq(theirs, **settings).save(str(peer))
    seconds = time.perf_counter() - start
    pruned = compress_fasttext.models.CompressedFastTextKeyedVectors.load(str(peer))
    words = sorted({word.lower() for name in SIMILARITY for pair in datasets.load(name).pairs for word in pair})
    rows = np.array([pruned[word] for word in words], np.float32)
    vectors = subwords.Vectors(Model(words, rows, tokenizer="lowercase"))
    report("compress-fasttext", vectors, peer.stat().st_size, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("--tokens", type=float, default=float("inf"), help="use only the first so many")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_tokens(options.corpus, options.tokens, folder / "tokens.txt")
        compare_compression(subwords.train(folder / "tokens.txt", epochs=5, buckets=2_000_000), folder)


if __name__ == "__main__":
    main()
