import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subwords import tokenize
from subwords.errors import CorpusError
from subwords.text.tokens import infer_tokenizer


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("हिंदी भाषा।", ["हिंदी", "भाषा"]),
        ("İstanbul'da", ["istanbul'da"]),
        ("don't don’t ‘don’t’", ["don't"] * 3),
        ("«\u00a0mot\u00a0» „Wort“ a\u202fb", ["mot", "wort", "a", "b"]),
        ("Sil\u00adben ﬁne", ["silben", "fine"]),
        ("ΟΔΟΣ. Ένα", ["οδος", "ένα"]),
        ("می\u200cخواهم", ["می\u200cخواهم"]),
        ("mp3 well-known _new_york_", ["mp3", "well", "known", "new_york"]),
        ("мʼяч м’яч", ["м'яч"] * 2),
    ],
)
def test_words_come_out_whole(text, words):
    assert tokenize(text) == words


def test_other_tokenizers():
    assert tokenize("Don’t, Paris", "cased") == ["Don't", "Paris"]
    assert tokenize("Don’t,\tParis\u00a0!", "whitespace") == ["Don’t,", "Paris\u00a0!"]


@given(st.text(st.characters(max_codepoint=0x24F) | st.sampled_from("한글йἄ")))
def test_decomposed_text_gives_the_same_words(text):
    assert tokenize(unicodedata.normalize("NFD", text)) == tokenize(text)


@pytest.mark.parametrize(
    "clause", ["我们今天一起去图书馆看书学习", "わたしは今日図書館で本を読みました", "วันนี้ฉันไปห้องสมุดเพื่ออ่านหนังสือกับเพื่อน"]
)
def test_text_without_spaces_is_refused(quick, clause):
    with pytest.raises(CorpusError, match="Segment"):
        quick([f"{clause}。{clause[1:]}"] * 5)


def test_segmented_text_and_a_quotation_are_fine(quick, lines):
    assert "图书馆" in quick(["我们 今天 一起 去 图书馆"] * 5)
    assert len(quick([*lines, "我们今天一起去图书馆看书学习"])) > 100


@given(st.text(), st.sampled_from(["lowercase", "cased"]))
def test_a_vocabulary_shows_a_tokeniser_that_could_have_made_it(text, tokenizer):
    assert infer_tokenizer(tokenize(f"Some {text}", tokenizer)) == tokenizer


@pytest.mark.parametrize("word", ["</s>", "cat,", "new york", "e-mail", "don’t", "e\u0301", "km²", "ʼa", ""])
def test_a_word_that_only_splitting_at_spaces_makes(word):
    assert infer_tokenizer(["cat"] * 5000 + [word]) == "whitespace"
