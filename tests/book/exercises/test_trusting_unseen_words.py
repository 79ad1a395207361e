from types import SimpleNamespace

from subwords.book.exercises.trusting_unseen_words import check_common_share, check_correct, check_plausible


def test_common_share(verdict):
    shares = [("<va", 0.25), ("acc", 0.125), ("ing>", 0.375)]
    vectors = SimpleNamespace(explain=lambda *_: shares, similarity=lambda *_: 0.75)
    for answer, hint in (0.125, "Remember the boundary"), (0.75, "That is the whole"), (0.5, "That is a fraction"):
        said = verdict(check_common_share, lambda *_, answer=answer: answer, vectors)
        assert f"should give 0.375, but yours is {answer}.\n{hint}" in said


def test_plausible(verdict):
    real = ["carnation", "courtesan", "warthogs", "vaccinating"]

    def said(answer):
        return verdict(check_plausible, answer, {"known"}, [*real, "known", "cat", "r2d2s"])

    assert said(lambda word: word in real[1:]) == "Correct."
    assert "accept 75% of 4 real words, but accepts 2" in said(lambda word: word in real[2:])
    assert "\nNone of these words is in the vocabulary" in said(lambda _: False)
    assert "refuse 75% of 4 scrambled words, but refuses 0" in said(lambda _: True)
    assert "True or False, but gave 0.3" in said(lambda _: 0.3)


def test_correct(verdict):
    pairs = [("teh", "the"), ("adn", "and")]
    assert verdict(check_correct, dict(pairs).get, pairs) == "Correct."
    assert "corrects 1.\ncorrect('adn') should give 'and', but" in verdict(check_correct, lambda _: "the", pairs)
    assert "out of the list" in verdict(check_correct, lambda _: ["the"], pairs)
