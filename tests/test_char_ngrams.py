import pytest
from hypothesis import given
from hypothesis import strategies as st

import subwords
from subwords.char_ngrams import hash_word, hash_words, ngram_hash, ngrams


def test_order_is_by_start_then_length():
    assert ngrams("cat") == ["<ca", "<cat", "<cat>", "cat", "cat>", "at>"]
    assert ngrams("ab", 1, 2) == ["<a", "a", "ab", "b", "b>"]
    assert ngrams("aaaa", 3, 3).count("aaa") == 2


@pytest.mark.parametrize(
    ("ngram", "expected"), [("<ca", 1066916747), ("<ét", 1975908133), ("<日本", 3018758587), ("<😀>", 1850870420)]
)
def test_hash_is_fasttexts(ngram, expected):
    assert ngram_hash(ngram) == expected


@given(st.lists(st.text(max_size=12), max_size=6), st.integers(1, 5), st.integers(0, 4))
def test_batch_hashes_equal_single_ones(words, min_n, extra):
    hashes, counts = hash_words(words, min_n, min_n + extra)
    pieces = [ngrams(word, min_n, min_n + extra) for word in words]
    assert counts.tolist() == [len(each) for each in pieces]
    assert hashes.tolist() == [ngram_hash(piece) for each in pieces for piece in each]
    assert hashes.tolist() == [value for word in words for value in hash_word(word, min_n, min_n + extra)]


def test_impossible_lengths():
    with pytest.raises(subwords.SubwordsError, match="min_n"):
        ngrams("cat", 4, 3)
