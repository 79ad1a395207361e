import csv
import gzip
import io
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from subwords.errors import CorpusError, SettingsError
from subwords.text.sources import open_corpus

TEXTS = ["für alle, oder?", 'he said "no"; twice', "two\nlines"]
FRAME = pd.DataFrame({"id": [1, 2, 3, 4], "Text": [*TEXTS, None], "label": list("abcd")})


def read(corpus, column="text"):
    return [line for line in "".join(open_corpus(corpus, column=column).blocks).split("\n") if line]


def saved(path, text):
    path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", FRAME.to_csv()),
        ("a.CSV.gz", FRAME.to_csv(index=False, quoting=csv.QUOTE_ALL)),
        ("excel.csv", "\ufeffsep=;\r\nTickets;;\r\n;;\r\n" + FRAME.to_csv(sep=";", index=False, lineterminator="\r\n")),
        ("joined.csv", FRAME[:1].to_csv() + FRAME[1:].to_csv()),
        ("one.csv", FRAME[["Text"]].to_csv(index=False)),
        ("a.tsv", FRAME.to_csv(sep="\t")),
        ("export.txt", FRAME.to_csv(sep="|")),
        ("a.jsonl", FRAME.to_json(orient="records", lines=True)),
        ("a.json.gz", '{"other": 1}\n\n' + FRAME.to_json(orient="records", lines=True)),
        ("from-r.tsv", FRAME.to_csv(sep="\t", quoting=csv.QUOTE_ALL, index_label=False)),
        ("copy.tsv", "id\ttext\n" + "".join(f"1\t{text}\n".replace("o\nl", "o\\nl") for text in [*TEXTS, "\\N"])),
        ("wiki_00", FRAME.to_json(orient="records", lines=True)),
    ],
    ids=lambda value: value[:12],
)
def test_tables_give_their_texts_and_nothing_else(tmp_path, name, content):
    assert read(saved(tmp_path / name, content)) == "\n".join(TEXTS).split("\n")


def test_tables_in_python():
    for corpus in FRAME, FRAME.convert_dtypes(), FRAME.to_dict("records"), iter(FRAME.to_dict("records")):
        assert read(corpus) == "\n".join(TEXTS).split("\n")
    assert read(io.StringIO(FRAME.to_json(orient="records", lines=True))) == "\n".join(TEXTS).split("\n")
    assert read([{"text": ["some", "words"]}]) == ["some words"]


@given(st.lists(st.text('a ,;"\t\n', max_size=9).map("x{}x".format), min_size=1, max_size=5), st.sampled_from(",;"))
def test_what_the_csv_module_writes_comes_back(tmp_path, texts, delimiter):
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert read(saved(tmp_path / "a.csv", content.getvalue())) == read(texts, None)


@pytest.mark.parametrize("row", ["{}\t{}\n", "{1}\t{0}\n"])
def test_quotes_in_an_unquoted_tsv_are_text(tmp_path, row):
    texts = ['"Cut off here', "plain", 'five feet ten"', '"Quoted" at the start', '"last']
    content = "".join(row.format(*cells) for cells in [("id", "text"), *enumerate(texts)])
    assert read(saved(tmp_path / "a.tsv", content)) == texts


def test_a_folder_may_mix_tables_and_text_and_a_cell_may_be_long(tmp_path):
    saved(tmp_path / "a.csv", f"id,text\n1,{'long ' * 99_999}\n")
    saved(tmp_path / "b.txt", "plain, with text")
    saved(tmp_path / "c.txt", "id\tText\n1\tfrom C:\\new\\Excel\n")
    assert read(tmp_path) == ["long " * 99_999, "plain, with text", "from C:\\new\\Excel"]


def test_a_file_without_a_header_takes_a_number(tmp_path):
    assert read(saved(tmp_path / "a.csv", "2,one text\n1,another\n"), 2) == ["one text", "another"]
    assert read(saved(tmp_path / "a.csv", "1,a &amp; b,x\n2,c &amp; d,y\n"), 2) == ["a &amp; b", "c &amp; d"]
    assert read(saved(tmp_path / "a.tsv", "well, one\nand, another\n"), 1) == ["well, one", "and, another"]


@pytest.mark.parametrize("first", ["Text", "Comment, please", "Review: a fine film, in parts", "a,b,c", "{braces}"])
def test_prose_is_not_taken_for_a_table(first):
    assert read([first, "more words"], None) == [first, "more words"]


@pytest.mark.parametrize(
    ("name", "content", "column", "cause"),
    [
        ("a.csv", "Title;\nid;body\n1;a b\n2;c d\n", None, "--column.*'id', 'body'"),
        ("a.jsonl", '{"id": 1, "body": "a b"}', None, "--column.*'id', 'body'"),
        ("export.txt", ",user name,body\n0,x,a b\n", None, "--column.*'user name', 'body'"),
        ("a.csv", "id,body\n1,a b\n", "boddy", "did you mean 'body'"),
        ("a.jsonl", '{"id": 1}\n{"body": "a b"}', "text", "no column 'text'.*'id', 'body'"),
        ("a.csv", "id,body\n1,a b\n", 0, "no column 0"),
        ("a.csv", "text,text\na,b\n", "text", "several columns"),
        ("a.csv", "id,text\n1,a b\n2,c, d\n", "text", "line 3: expected 2 cells"),
        ("a.csv", 'id,text\n1,"a\nb"\n2,"c d\n3,e f\n', "text", "line 4: a quoted cell"),
        ("a.jsonl", '{"text": "a b"}\n{"text": "cut', "text", "line 2"),
        ("a.jsonl", '{"text": {"en": "a b"}}', "text", "line 1: expected text"),
        ("a.json", json.dumps([{"text": "a b"}]), "text", "json.load"),
    ],
)
def test_doubtful_tables_name_the_cause(tmp_path, name, content, column, cause):
    with pytest.raises(CorpusError, match=f"{name}.*{cause}"):
        read(saved(tmp_path / name, content), column)


def test_other_mistakes(tmp_path):
    with saved(tmp_path / "a.csv", "text\na b\n").open() as file, pytest.raises(CorpusError, match="pass its path"):
        read(file, None)
    with pytest.raises(CorpusError, match="no columns"):
        read(["a sentence"])
    with pytest.raises(SettingsError, match="one column's name"):
        read(FRAME, ["Text", "label"])
