import pytest

from subwords.book.exercises.what_it_learned import check_impostor, check_removed, check_shuffle_within


def test_shuffle_within(verdict):
    def in_place(sentences, random):
        for sentence in sentences:
            random.shuffle(sentence)
        return sentences

    assert "have changed" in verdict(check_shuffle_within, in_place)
    assert "but 0 have" in verdict(check_shuffle_within, lambda sentences, _: sentences)
    assert "two seeds give the same" in verdict(check_shuffle_within, lambda lists, _: [each[::-1] for each in lists])


@pytest.mark.parametrize(
    ("word", "cause"),
    [("runt", "has 'run'"), ("fast", "in the corpus"), ("zoom", "none of its"), ("slow", "by accident")],
)
def test_impostor(verdict, word, cause):
    assert cause in verdict(check_impostor, word)


def test_removed(verdict):
    assert "relatives meet" in verdict(check_removed, [12, 13, 14, 15])
    assert "from 0 to 15" in verdict(check_removed, [16])
