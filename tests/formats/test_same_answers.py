"""A model answers the same after any save, whatever happens to its file."""

import copy
import pickle
import random
import shutil
import tracemalloc

import numpy as np
import pytest
from gensim.models.fasttext import load_facebook_model

import subwords
from subwords import Vectors
from subwords.errors import FormatError, SettingsError

RAW = ["The cat, the NASA cat.", "Prices rose again; don’t they?"] * 3
CLEAN = ["the cat sat", "prices rose again"] * 3


def after_saving(vectors, path, **options):
    vectors.save(path)
    return subwords.load(path, **options)


@pytest.mark.parametrize("suffix", ["safetensors", "bin", "vec", "w2v"])
@pytest.mark.parametrize("tokenizer", ["lowercase", "cased", "whitespace"])
def test_the_tokeniser_survives(quick, tmp_path, suffix, tokenizer):
    vectors = quick(RAW, tokenizer=tokenizer, model="word2vec")
    back = after_saving(vectors, tmp_path / f"m.{suffix}")
    assert back.tokenizer == tokenizer
    assert ("Nasa" in back) == (tokenizer == "lowercase")
    np.testing.assert_array_equal(
        back.sentence_vector("Prices Rose Again."), vectors.sentence_vector("Prices Rose Again.")
    )
    assert subwords.load(tmp_path / f"m.{suffix}", tokenizer="cased").tokenizer == "cased"


@pytest.mark.parametrize("tokenizer", ["cased", "whitespace"])
def test_a_bin_keeps_a_tokeniser_that_its_words_do_not_show(quick, tmp_path, tokenizer):
    assert "CAT" not in after_saving(quick(CLEAN, tokenizer=tokenizer), tmp_path / "m.bin")


@pytest.mark.parametrize("suffix", ["safetensors", "bin", "vec"])
@pytest.mark.parametrize(("split", "tokenizer"), [(subwords.tokenize, "lowercase"), (str.split, "whitespace")])
def test_token_lists_show_their_tokeniser(quick, tmp_path, suffix, split, tokenizer):
    vectors = quick(list(map(split, RAW)))
    assert vectors.tokenizer == after_saving(vectors, tmp_path / f"m.{suffix}").tokenizer == tokenizer


def test_training_on_from_a_bin_adds_no_raw_words(quick, tmp_path):
    start = after_saving(quick(RAW), tmp_path / "m.bin")
    assert subwords.continue_training(start, RAW).words == start.words


def test_a_bin_without_output_weights_cannot_be_trained_on(fasttext, lines, tmp_path):
    with pytest.raises(SettingsError, match="cannot be trained further"):
        subwords.continue_training(after_saving(subwords.compress(fasttext), tmp_path / "m.bin"), lines)


@pytest.mark.parametrize("sample", [0, 1])
def test_gensim_keeps_every_token_if_we_did(quick, lines, tmp_path, sample):
    quick(lines, sample=sample).save(tmp_path / "m.bin")
    theirs, sentences = load_facebook_model(str(tmp_path / "m.bin")), list(map(str.split, lines))
    assert theirs.train(sentences, total_examples=len(lines), epochs=1) == (20_000, 20_000)


@pytest.mark.parametrize("suffix", ["safetensors", "bin", "vec", "w2v"])
def test_a_loaded_model_does_not_depend_on_its_file(fasttext, word2vec, tmp_path, suffix):
    loaded = after_saving(fasttext, tmp_path / f"m.{suffix}")
    word2vec.save(tmp_path / f"other.{suffix}")
    shutil.copyfile(tmp_path / f"other.{suffix}", tmp_path / f"m.{suffix}")
    np.testing.assert_array_equal(loaded.matrix, fasttext.matrix)


def test_a_model_too_large_to_read_can_be_mapped(fasttext, tmp_path, monkeypatch):
    monkeypatch.setattr("subwords.formats.shared.free_memory", lambda: 1000)
    assert after_saving(fasttext, tmp_path / "m.bin", mmap=True).words == fasttext.words
    with pytest.raises(FormatError, match="mmap=True"):
        subwords.load(tmp_path / "m.bin")


@pytest.mark.parametrize("suffix", ["safetensors", "bin"])
def test_saving_does_not_copy_the_weights(quick, tmp_path, suffix):
    vectors = quick([[f"w{at}" for at in range(50_000)]], dim=250, epochs=1, model="word2vec")
    tracemalloc.start()
    vectors.save(tmp_path / f"m.{suffix}")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < vectors.nbytes / 3


def test_what_a_model_hands_out_cannot_change_it(quick):
    vectors = quick(CLEAN)
    words, losses = list(vectors.words), list(vectors.losses)
    for change in vectors.words.sort, vectors.words.reverse, vectors.words.pop, lambda: random.shuffle(vectors.words):
        with pytest.raises(TypeError, match="sorted"):
            change()
    with pytest.raises(ValueError, match="read-only"):
        vectors.counts.sort()
    vectors.losses.clear()
    for own in (
        copy.copy(vectors.words),
        vectors.words.copy(),
        vectors.words[:],
        pickle.loads(pickle.dumps(vectors.words)),
    ):
        own.sort()
    assert (vectors.words, vectors.losses) == (words, losses)


def test_queries_do_not_grow_a_pickle(fasttext):
    for vectors in Vectors(copy.deepcopy(fasttext.model)), subwords.compress(fasttext):
        size, word = len(pickle.dumps(vectors)), vectors.words[0] + "ly"
        found = vectors.most_similar(word)
        assert len(pickle.dumps(vectors)) == size
        assert pickle.loads(pickle.dumps(vectors)).most_similar(word) == found
