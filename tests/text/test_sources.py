import bz2
import glob
import gzip
import io
import lzma
import tarfile
import unicodedata

import numpy as np
import pandas as pd
import pytest

import subwords
from subwords.errors import CorpusError, SettingsError

SAVED = {
    "utf-8 mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "line separator": lambda text: text.replace("\n", "\u2028").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n\n") + "\n").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "capitals": lambda text: text.upper().encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz of utf-16": lambda text: lzma.compress(text.encode("utf-16")),
}


@pytest.fixture(scope="module")
def assert_same(lines, quick):
    expected = quick(lines)

    def check(vectors):
        assert vectors.words == expected.words
        np.testing.assert_array_equal(vectors.matrix, expected.matrix)

    return check


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms_give_the_same_model(form, tmp_path, lines, quick, assert_same, monkeypatch):
    monkeypatch.setattr("subwords.text.files.BLOCK_BYTES", 4099)
    (tmp_path / "text").write_bytes(SAVED[form]("\n".join(lines)))
    assert_same(quick(tmp_path / "text"))


def test_kinds_of_corpus_give_the_same_model(tmp_path, lines, quick, assert_same):
    (tmp_path / "b").mkdir()
    files = tmp_path / "a.txt", tmp_path / "b" / "c.txt"
    files[0].write_text("\n".join(lines[:700]), encoding="utf-8")
    files[1].write_text("\n".join(lines[700:]), encoding="utf-16")
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    token_lists = (line.split() for line in lines)
    for corpus in tmp_path, str(tmp_path), files, list(map(str, files)), iter(lines), pd.Series(lines), token_lists:
        assert_same(quick(corpus))


def test_token_lists_are_taken_as_given(quick):
    vectors = quick([["New York", "a\nb", "\n", "É"]] * 3)
    assert vectors.words == ["New York", "a\nb", "\n", "É"]
    assert "é" not in vectors


def test_another_encoding_must_be_named(tmp_path, quick):
    path = tmp_path / "old.txt"
    path.write_bytes("un deux\r\ntrois\r\nun café".encode("cp1252"))
    with pytest.raises(CorpusError, match=r"old.txt, line 3: .*--encoding"):
        quick(path)
    assert "café" in quick(path, encoding="cp1252")
    with pytest.raises(SettingsError, match="unknown encoding"):
        quick(path, encoding="klingon")


def test_the_longest_run_is_a_million_bytes_wherever_it_lies(quick):
    def around(size):
        return ["a b c " * 20 + "x" * size + " a b"]

    assert sorted(quick(around(1_000_000), min_count=2).words) == ["a", "b", "c"]
    with pytest.raises(CorpusError, match="no space or line end"):
        quick(around(1_000_001), min_count=2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7 text", "PDF"),
        (b"PK\x03\x04word", "Word file"),
        (b"\x7fELF\0\0\xff", "binary"),
        ("plain words".encode("utf-16-le"), "utf-16-le"),
        (gzip.compress(b"a b c\n" * 999)[:-9], "cut or damaged"),
        (b" \n... \n", "empty"),
        (b"x" * 3_000_000, "no space or line end"),
    ],
    ids=range(7),
)
def test_bad_files_are_refused_by_name(tmp_path, quick, content, cause):
    (tmp_path / "input").write_bytes(content)
    with pytest.raises(CorpusError, match=f"input: .*{cause}"):
        quick(tmp_path / "input")


@pytest.mark.parametrize(
    ("corpus", "cause"),
    [
        ("missing.txt", "no such file"),
        ([], "empty"),
        (["a b", float("nan")], "item 2"),
        ([["a", "b"], "c d"], "item 2"),
        ([[1, 2]], "must be strings"),
        ([[["a"]]], "must be strings"),
        (pd.DataFrame({"text": ["a b"]}), "one column"),
        (["one", "word", "each"], "no line holds two words"),
        (["the", "well-known", "cat", "sat"] * 9, "few lines hold two words"),
        ([["the"], ["cat"], ["sat"], ["on", "it"]], "few lines hold two words"),
        ([(f"this is text number {number}", "news", "short") for number in range(9)], "whole texts"),
        ([["a", "b"], {"text": "a b"}], "item 2"),
        ([{"id": 1, "text": "a b"}], "columns are 'id', 'text'"),
        (["first file.txt", "second.txt"], "first file.txt: no such file"),
        (["mistyped", __file__], "mistyped: no such file"),
    ],
)
def test_bad_corpora(quick, corpus, cause):
    with pytest.raises(CorpusError, match=cause):
        quick(corpus)


def test_names_of_files_are_read_as_files_in_any_iterable(tmp_path, lines, quick, assert_same, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wiki_00").write_text("\n".join(lines), encoding="utf-8")
    for corpus in glob.iglob("*"), glob.iglob(f"{tmp_path}/*"), pd.Series(["wiki_00"]), tmp_path.iterdir():
        assert_same(quick(corpus))
    assert "read" in quick(["wiki_00", "read more", "read it at https://example.org/a.html"])


def test_a_file_is_read_once_however_many_links_lead_to_it(tmp_path, lines, quick, assert_same):
    (tmp_path / "v1").mkdir()
    (tmp_path / "v1/a.txt").write_text("\n".join(lines), encoding="utf-8")
    (tmp_path / "v1/a.txt~").write_text("an editor's backup")
    (tmp_path / "latest").symlink_to("v1")
    (tmp_path / "v1/loop").symlink_to("..")
    (tmp_path / "hard.txt").hardlink_to(tmp_path / "v1/a.txt")
    assert_same(quick([tmp_path, tmp_path / "v1/a.txt"]))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.conllu", "1\tThe\tthe\tDET", "token on each line"),
        ("A.HTML.gz", "<p>some words</p>", "Extract its text"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nHello you", "subtitle"),
        ("a.vec", "1 2\na 1 2", "a model"),
        ("page.txt", "\n<!DOCTYPE html><p>some words</p>", "HTML"),
        ("wiki_00", '{"id": "1", "text": "some words"}', "--column"),
        ("train.txt", "__label__good some words", "labels would become words"),
    ],
)
def test_marked_up_files_are_refused(tmp_path, quick, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(CorpusError, match=f"{name}: .*{cause}"):
        quick(tmp_path / name)


@pytest.mark.parametrize("dialect", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_a_tar_archive_is_named(tmp_path, quick, dialect):
    with tarfile.open(tmp_path / "texts.tgz", "w:gz", format=dialect) as archive:
        archive.addfile(tarfile.TarInfo("a.txt"), io.BytesIO())
    for read in quick, subwords.load:
        with pytest.raises(ValueError, match="tar archive. Unpack"):
            read(tmp_path / "texts.tgz")
