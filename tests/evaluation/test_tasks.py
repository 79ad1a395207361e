import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

import subwords
from subwords import Vectors
from subwords.errors import UnscoredWarning
from subwords.evaluation.reading import read_test_set
from subwords.evaluation.tasks import AnalogySet, InflectionSet, MisspellingSet, SimilaritySet
from subwords.model import Model


@pytest.fixture
def both(word2vec):
    # The toy model's cosines crowd so close to 1 that rounding decides their ranks. Random ones lie apart.
    ours = Vectors.from_matrix(word2vec.words, np.random.RandomState(0).randn(len(word2vec), 12))
    theirs = KeyedVectors(ours.dim)
    theirs.add_vectors(ours.words, ours.matrix)
    return ours, theirs


def test_similarity_agrees_with_gensim(both, tmp_path):
    ours, theirs = both
    random, path = np.random.RandomState(0), tmp_path / "pairs.tsv"
    pairs = [random.choice([*ours.words[:20], "unknown", "missing"], 2, replace=False) for _ in range(200)]
    pairs = {tuple(sorted(pair)) for pair in pairs}
    path.write_text("".join(f"{a.upper()}\t{b}\t{random.randint(9)}\n" for a, b in sorted(pairs)), encoding="utf-8")
    test = read_test_set(path)
    cosines = [theirs.similarity(a.lower(), b) if a.lower() in ours and b in ours else 0 for a, b in test.pairs]
    np.testing.assert_allclose(test.score(ours).with_zeros().values, cosines, atol=1e-6)
    table = subwords.evaluate(ours, path, missing="zero").set_index("subset")
    for subset in "all", "known":
        _, spearman, _ = theirs.evaluate_word_pairs(path, dummy4unknown=subset == "all")
        assert table.score[subset] == pytest.approx(spearman.statistic, abs=1e-6)
    assert table.coverage["all"] == pytest.approx(table["items"]["known"] / len(pairs))


def test_a_pair_with_no_vector_ranks_in_the_middle():
    vectors = Vectors.from_matrix(list("abcde"), [[1, 0], [3, 4], [4, 3], [24, 7], [1, 0]])
    pairs = [("a", "b"), ("a", "c"), ("a", "missing"), ("a", "d"), ("a", "e")]
    test = SimilaritySet("test", pairs, [1, 2, 3, 4, 5])
    assert test.score(vectors).values == pytest.approx([0.6, 0.8, 0.88, 0.96, 1])
    assert subwords.evaluate(vectors, test).score[0] == pytest.approx(1)
    # With a zero the ranks are 2, 3, 1, 4, 5, so the correlation is 1 - 6 * 6 / 120.
    assert subwords.evaluate(vectors, test, missing="zero").score[0] == pytest.approx(0.7)


def test_test_words_are_respelled_as_the_corpus_was():
    vectors = Vectors(Model(["flu", "fever"], np.array([[1, 0], [3, 4]], np.float32), tokenizer="lowercase"))
    assert SimilaritySet("test", [("#Flu", "fever")], [1]).score(vectors).values == pytest.approx([0.6])
    assert not SimilaritySet("test", [("flu-fever", "fever")], [1]).score(vectors).covered.any()


def test_analogies_agree_with_gensim(both, tmp_path):
    ours, theirs = both
    random, path, text = np.random.RandomState(0), tmp_path / "questions.txt", ""
    for section in "family", "gram1":
        text += f": {section}\n"
        for _ in range(100):
            a, b, c = random.choice(ours.words[:130], 3, replace=False)
            text += f"{a} {b} {c} {ours.analogy(a, b, c, 3)[random.randint(3)][0]}\n"
    path.write_text(text, encoding="utf-8")
    test = read_test_set(path)
    table = subwords.evaluate(ours, AnalogySet("test", test.questions, test.sections, 120)).set_index(
        ["section", "subset"]
    )
    for subset in "all", "known":
        overall, sections = theirs.evaluate_word_analogies(path, restrict_vocab=120, dummy4unknown=subset == "all")
        assert 0 < overall < 1
        if subset == "known":
            assert table.score["overall", subset] == pytest.approx(overall)
            assert table["items"]["syntactic", subset] == len(sections[1]["correct"] + sections[1]["incorrect"])
        else:
            # gensim also gives up when a question word is known but outside the candidates; we attempt those.
            assert table.score["overall", subset] >= overall


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(0, 3)), max_size=12))
def test_a_resampled_correlation_equals_that_of_the_repeated_items(items):
    values, ratings, repeats = np.array([(0, 0, 1), (1, 1, 1), *items]).T
    angles = np.arccos(values / 3)
    words = [f"w{at}" for at in range(len(values))]
    vectors = Vectors.from_matrix([*words, "x"], [*np.c_[np.cos(angles), np.sin(angles)], [1, 0]])
    scores = SimilaritySet("test", [(word, "x") for word in words], ratings).score(vectors)
    expected = spearmanr(np.repeat(values, repeats), np.repeat(ratings, repeats)).statistic
    assert scores.resampled(repeats[None].astype(float))[0] == pytest.approx(expected)


def test_inflections_are_sorted_by_what_spelling_says():
    words = ["walk", "walked", "go", "went", "stand", "standing", "stands", "standings"]
    forms = [("walked", "walk"), ("went", "go"), ("standing", "stand"), ("stands", "stand"), ("standings", "standings")]
    vectors = Vectors.from_matrix(words, np.eye(4)[[0, 0, 1, 1, 2, 2, 2, 3]] + 0.01)
    table = subwords.evaluate(vectors, InflectionSet("forms", forms)).query("subset == 'all'").set_index("section")
    assert table["items"].to_dict() == {"overall": 7, "regular": 4, "irregular": 2, "look-alike": 1}
    assert table.score.tolist() == pytest.approx([1] * 4)


def test_misspellings_need_ngrams(fasttext, word2vec):
    test = MisspellingSet("typos", [(word + word[-1], word) for word in fasttext.words[:12]] + [("xx", "absent")])
    assert len(test.score(fasttext)) == 12
    assert test.score(fasttext).score > 0.2
    assert (test.score(word2vec).score, test.score(word2vec).covered.any()) == (0, False)


def test_sets_whose_words_the_model_lacks_get_no_score(fasttext):
    foreign = [word + "ov" for word in fasttext.words[:40]]
    pairs = [*zip(foreign[::2], foreign[1::2], strict=True), tuple(fasttext.words[:2])]
    tests = [
        SimilaritySet("a", pairs, range(len(pairs))),
        AnalogySet("b", [pair + pair for pair in pairs], [""] * len(pairs)),
        MisspellingSet("c", pairs),
        InflectionSet("d", pairs),
    ]
    with pytest.warns(UnscoredWarning, match="is not scored: the model knows [12] of its (21|42) words") as warnings:
        table = subwords.evaluate(fasttext, [*tests, SimilaritySet("fit", pairs[-3:], [1, 2, 3])])
    assert [warning.filename for warning in warnings] == [__file__] * 4
    assert set(table.dropna(subset="score").task) == {"fit"}
