"""Vector files as other tools write them, and what only looks like one."""

import struct

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

import subwords
from subwords.errors import FormatError

ROWS = np.random.RandomState(0).normal(0, 0.3, (40, 10)).astype(np.float32)
TABLE = pd.DataFrame(ROWS, [f"w{at}" for at in range(len(ROWS))])


def loaded(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return subwords.load(path)


@pytest.mark.parametrize(
    "content",
    [
        "2 2\né 1 2 \nb 3 4 \n",
        "\ufeff2 2\r\né 1 2\r\n\r\nb  3\t4",
        "2 2\né 1 2\nb 3 4\n".encode("utf-16"),
        "é 1 2\nb 3 4\né 5 6\n",
        "2 2\né ".encode() + struct.pack("<2f", 1, 2) + b"b " + struct.pack("<2f", 3, 4),
    ],
    ids=["fastText", "Windows", "UTF-16", "GloVe with a repeat", "gensim binary"],
)
def test_vector_files_as_tools_write_them(tmp_path, content):
    vectors = loaded(tmp_path / "model", content)
    assert (vectors.words, vectors.matrix.tolist()) == (["é", "b"], [[1, 2], [3, 4]])


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("place", [0, 7, 39])
@pytest.mark.parametrize(
    "word",
    [
        "new york",
        "new car x",
        "são paulo é",
        ". . .",
        "windows 7",
        "web 2.0",
        "0,0 km²",
        "\t",
        " ",
        "",
        "\xa0",
        "\x85",
        "\u2028",
    ],
)
def test_odd_words_as_gensim_writes_them(tmp_path, word, place, binary):
    words, theirs = list(TABLE.index), KeyedVectors(10)
    words[place] = word
    theirs.add_vectors(words, ROWS)
    theirs.save_word2vec_format(str(tmp_path / "model"), binary=binary)
    ours = subwords.load(tmp_path / "model")
    assert ours.words == words
    np.testing.assert_array_equal(ours.matrix, ROWS)


@given(st.lists(st.text("aé1 ", max_size=12), min_size=1, max_size=40, unique=True), st.sampled_from([b"", b"\n"]))
def test_phrases_in_a_binary_file(tmp_path, words, end):
    records = (word.encode() + b" " + row.tobytes() + end for word, row in zip(words, ROWS, strict=False))
    vectors = loaded(tmp_path / "model", b"%d 10\n" % len(words) + b"".join(records))
    assert vectors.words == words
    np.testing.assert_array_equal(vectors.matrix, ROWS[: len(words)])


def test_a_tab_after_the_word_and_a_header_of_column_numbers(tmp_path):
    assert loaded(tmp_path / "model", "a\t1 2\nNew York 1\t3 4\n").words == ["a", "New York 1"]
    for label in "word", None:
        vectors = loaded(tmp_path / "model", TABLE.to_csv(sep="\t", index_label=label))
        assert vectors.words == list(TABLE.index)
        np.testing.assert_array_equal(vectors.matrix, ROWS)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TABLE.to_csv(sep="\t", header=False, index=False), "no words"),
        (TABLE.reset_index().to_csv(sep=" ", header=False), "an index or a count"),
        (TABLE.assign(count=range(100, 140)).to_csv(sep=" ", header=False), "an index or a count"),
        ("3 2\na 90 0.1 0.2\nb 80 0.3 0.4\nc 70 0.5 0.6\n", "an index or a count"),
        ("the 1234\nof 567\n", "not a model"),
        ("cat dog 7.5\nsun moon 3\n", "not a model"),
        ("2 2\na 0.1 0.2\n1990 0.3\n", "line 3"),
        ("2 2\na 0.1 0.2\nb 0.3 0.4 0.5\n", "line 3"),
        (b"1 2\na " + struct.pack(">2f", 0.7, 0.9), "little-endian"),
        ("100 2 3 6 2 2166136261 < >\n0 0.1 0.2\n", "floret"),
        (
            struct.pack("<16id3i2q", 793712314, 12, 2, 5, 5, 5, 5, 1, 2, 2, 9, 3, 6, 2, 2, 100, 1e-4, 1, 1, 0, 1, -1),
            "floret",
        ),
        (b"\x93NUMPY\x01\x00", "from_matrix"),
        ("<!DOCTYPE html><title>Not found</title>", "download"),
    ],
    ids=range(13),
)
def test_what_only_looks_like_vectors(tmp_path, content, cause):
    with pytest.raises(FormatError, match=cause):
        loaded(tmp_path / "model", content)
