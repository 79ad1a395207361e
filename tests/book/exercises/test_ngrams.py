from subwords import ngrams
from subwords.book.exercises.ngrams import check_correct, check_lost, check_twins


def test_lost(verdict):
    assert "should give 12, but yours is 7.\nThe longest" in verdict(
        check_lost, lambda low, high: sum(range(low, high))
    )


def test_twins(verdict):
    assert "'stop' has 1 of '<st' and 'pots' has 0.\nThe letters agree" in verdict(check_twins, ("stop", "pots"))
    assert "\n" not in verdict(check_twins, ("cat", "dog"))
    assert "two strings" in verdict(check_twins, "ab")
    assert "both are" in verdict(check_twins, ("a", "a"))


def test_correct(verdict):
    def most_shared(typo, words):
        return max(words, key=lambda word: len(set(ngrams(typo, 3, 5)) & set(ngrams(word, 3, 5))))

    assert "but yours is 'healthier'.\nA longer word" in verdict(check_correct, most_shared)
