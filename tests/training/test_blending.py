import numpy as np
import pytest

import subwords
from subwords import datasets
from subwords.comparison.held_out import HeldOutText
from subwords.comparison.split import split_corpus
from subwords.settings import Settings
from subwords.text.sources import open_corpus
from subwords.training.corpus import encode


@pytest.mark.parametrize("model", ["fasttext", "word2vec"])
def test_known_words_move_by_their_evidence(quick, model):
    start = quick(["often rare kept"] * 10 + ["often kept"] * 1990, model=model, sample=0)
    more = ["often rare newer"] * 120
    blended, frozen, retrained = (
        subwords.continue_training(start, more, threads=1, epochs=9, known_words=choice)
        for choice in ("blend", "freeze", "retrain")
    )
    # 120 / (120 + 4 * 10), and 120 / (120 + 4 * 1000) as 2,000 old occurrences count as 1,000.
    for word, share in ("rare", 3 / 4), ("often", 3 / 103), ("kept", 0):
        np.testing.assert_allclose(blended[word], (1 - share) * start[word] + share * retrained[word], atol=1e-5)
    assert not np.allclose(retrained["rare"], start["rare"], atol=0.01)
    for vectors in blended, frozen:
        np.testing.assert_allclose(vectors["newer"], retrained["newer"], atol=1e-5)
    np.testing.assert_array_equal(frozen.matrix[frozen.ids(start.words)], start.matrix)


def test_tweets_are_learned_and_wikipedia_is_not_forgotten():
    tweets = [text for text, _ in datasets.load("health-tweets")[::3]]
    with encode(open_corpus(tweets), "lowercase", False) as encoded:
        split = split_corpus(encoded, 10**7)
    held_out, men = HeldOutText.from_split(split, Settings()), datasets.load("men")
    spellings = np.array(["\n", *split.types], object)
    more = " ".join(spellings[split.training]).split("\n")
    start = subwords.train(datasets.load("wiki-en"), dim=50, threads=1)
    blended, retrained = (
        subwords.continue_training(start, more, threads=1, known_words=choice) for choice in ("blend", "retrain")
    )
    known = men.score(start).known
    old, kept, forgotten = (men.score(vectors).select(known).score for vectors in (start, blended, retrained))
    assert kept > old - 0.02 > forgotten
    assert held_out.score(blended)[0].score > held_out.score(start)[0].score + 0.02
