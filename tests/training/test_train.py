import _thread
import math
import re
import shutil
import threading
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import subwords
from subwords import datasets
from subwords.errors import CorpusError, DivergenceError, FormatError, SettingsError
from subwords.quantization import unit_rows
from subwords.settings import choose_epochs
from subwords.training.epochs import Trainer, Worker


@pytest.mark.parametrize("model", ["fasttext", "word2vec"])
@pytest.mark.parametrize("objective", ["skipgram", "cbow"])
def test_it_learns_the_topics_on_two_threads(lines, quick, model, objective):
    vectors = quick(lines, model=model, objective=objective, epochs=15, sample=0, threads=2)
    together = {(first, second) for line in lines for first in line.split() for second in line.split()}
    assert all((word, vectors.most_similar(word, 1)[0][0]) in together for word in vectors.words[:12])
    assert len(vectors.losses) == 15
    assert vectors.losses[-1] < vectors.losses[0] < 6 * math.log(2)


def test_vocabulary(lines, quick):
    counts = Counter(" ".join(lines).split())
    vectors = quick(lines, min_count=9)
    assert list(zip(vectors.words, vectors.counts, strict=True)) == [(w, n) for w, n in counts.most_common() if n >= 9]


def test_the_seed_decides_everything(lines, quick):
    np.testing.assert_array_equal(quick(lines, seed=3).matrix, quick(lines, seed=3).matrix)
    assert not np.allclose(quick(lines, seed=3).matrix, quick(lines, seed=4).matrix)


def test_the_start_does_not_depend_on_threads_and_the_loss_is_a_true_mean(lines, quick):
    one, three = (quick(lines, learning_rate=1e-12, threads=threads) for threads in (1, 3))
    np.testing.assert_allclose(one.matrix, three.matrix, atol=1e-8)
    assert three.losses == pytest.approx([6 * math.log(2)] * 2, rel=1e-3)


def test_every_token_of_one_long_line_is_trained_on(lines, quick, monkeypatch):
    sizes, update = [], Worker.update
    monkeypatch.setattr(Worker, "update", lambda self, kept, *rates: sizes.append(kept) or update(self, kept, *rates))
    quick([" ".join(lines * 5)], sample=0, epochs=1, threads=2)
    assert sum(sizes) == 100_000
    assert max(sizes) < 20_000


def test_a_small_text_gives_a_small_model(fasttext, tmp_path):
    fasttext.save(tmp_path / "model.bin")
    assert (tmp_path / "model.bin").stat().st_size < 2_000_000


@pytest.mark.parametrize("window", [5, 15])
@pytest.mark.parametrize("spell", ["{:012d}", "{:040d}", "customeraccountreference{}", "a" * 400 + "{}"], ids=range(4))
def test_rows_that_crowd_a_window_do_not_blow_up(lines, quick, spell, window):
    ids = [" ".join(map(spell.format, row)) for row in np.random.RandomState(0).randint(200, size=(100, 40))]
    plain, mixed = (quick(text, sample=0, window=window, epochs=5) for text in (lines, lines + ids))
    assert mixed.losses[-1] < 3
    assert np.abs(mixed.matrix).max() < 3 * np.abs(plain.matrix).max()


def test_ctrl_c_stops_every_thread(lines, quick, monkeypatch):
    jobs, draw, before = [], Worker.draw, threading.active_count()

    def interrupt_once(self, *arguments):
        jobs.append(1)
        if len(jobs) == 3:
            _thread.interrupt_main()
        threading.Event().wait(0.1)
        return draw(self, *arguments)

    monkeypatch.setattr(Worker, "draw", interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        quick(lines * 60, threads=2, epochs=1)
    assert len(jobs) < 40  # Of more than 80.
    assert threading.active_count() <= before + 1  # tqdm may have started its monitor.


@pytest.mark.parametrize("model", ["fasttext", "word2vec"])
def test_a_killed_run_resumes_exactly(lines, quick, tmp_path, monkeypatch, model):
    checkpoint, ran, run_epoch = tmp_path / "run.checkpoint", [], Trainer.run_epoch
    unbroken = quick(lines, epochs=4, model=model)

    def die_once(self, epoch, bar):
        ran.append(epoch)
        loss = run_epoch(self, epoch, bar)
        if ran == [0, 1, 2]:
            raise KeyboardInterrupt
        return loss

    monkeypatch.setattr(Trainer, "run_epoch", die_once)
    with pytest.raises(KeyboardInterrupt):
        quick(lines, epochs=4, model=model, checkpoint=checkpoint)
    resumed = quick(lines, epochs=4, model=model, checkpoint=checkpoint)
    assert ran == [0, 1, 2, 2, 3]
    assert resumed.losses == unbroken.losses
    np.testing.assert_array_equal(resumed.matrix, unbroken.matrix)

    saved = checkpoint.read_bytes()
    for corpus, epochs in (lines[1:], 4), (lines, 5):
        with pytest.raises(SettingsError, match="not a checkpoint of the same"):
            quick(corpus, epochs=epochs, model=model, checkpoint=checkpoint)
    assert checkpoint.read_bytes() == saved


@pytest.mark.parametrize("suffix", ["safetensors", "bin"])
def test_training_goes_on(fasttext, make_lines, tmp_path, suffix):
    fasttext.save(tmp_path / f"model.{suffix}")
    start, more = subwords.load(tmp_path / f"model.{suffix}"), make_lines(3000, topics=40)
    idle = subwords.continue_training(start, more, learning_rate=1e-12, epochs=1)
    assert idle.model.ngrams.buckets > start.model.ngrams.buckets
    np.testing.assert_allclose(idle[start.words], start.matrix, atol=1e-6)

    later = subwords.continue_training(start, more, epochs=3)
    assert set(later.words) == set(start.words) | set(" ".join(more).split())
    assert later.losses[:-3] == start.losses
    assert later.losses[-1] < idle.losses[-1]
    np.testing.assert_allclose(start.matrix, fasttext.matrix, atol=1e-6)


def test_what_cannot_go_on(fasttext, lines):
    with pytest.raises(SettingsError, match="dim cannot change"):
        subwords.continue_training(fasttext, lines, dim=50)
    with pytest.raises(SettingsError, match="cannot be trained further"):
        subwords.continue_training(subwords.compress(fasttext), lines)


def test_divergence_names_the_step_size_and_saves_nothing(lines, quick, tmp_path):
    with pytest.raises(DivergenceError, match="learning_rate=50"):
        quick(lines, learning_rate=50, checkpoint=tmp_path / "run")
    assert not list(tmp_path.iterdir())


def test_too_few_words(quick):
    with pytest.raises(CorpusError, match="no word is seen min_count=5"):
        quick(["a b c"], min_count=5)
    with pytest.raises(CorpusError, match="only one word"):
        quick(["a a a"])


@pytest.mark.parametrize(
    "setting",
    [
        {"dim": 0},
        {"dim": 2.5},
        {"window": -1},
        {"epochs": 0},
        {"min_n": 7},
        {"model": "glove"},
        {"learning_rate": math.nan},
        {"threads": 0},
        {"buckets": 10**12},
        {"tokenizer": "bpe"},
        {"checkpoint": "no/such/folder"},
    ],
)
def test_bad_settings_fail_before_the_corpus_is_read(quick, setting):
    corpus = iter(["first line", "second line"])
    with pytest.raises((SettingsError, FormatError), match=f"{next(iter(setting))}|folder"):
        quick(corpus, **setting)
    assert "second line" in list(corpus)


def test_a_table_too_large_for_memory(lines, quick, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"available": 1000}))
    with pytest.raises(SettingsError, match="more memory than is free"):
        quick(lines)


def test_progress_shows_rate_and_time_left(lines, quick, capsys):
    quick(lines)
    assert capsys.readouterr().err == ""
    quick(lines, progress=True)
    assert re.search(r"training: .*\[00:00<.* tokens/s", capsys.readouterr().err)


@pytest.mark.parametrize(("tokens", "epochs"), [(1, 30), (500_000, 30), (1_000_000, 15), (3_000_000, 5), (10**9, 5)])
def test_the_rule_for_epochs(tokens, epochs):
    assert choose_epochs(tokens) == epochs


def test_the_defaults_spread_the_vectors_of_a_small_text(capsys):
    vectors = subwords.train([text for text, _ in datasets.load("health-tweets")[:5000]], progress=True)
    assert "Training for 30 epochs" in capsys.readouterr().err
    assert vectors.settings.epochs == len(vectors.losses) == 30
    mean_cosine = (unit_rows(vectors.matrix).mean(axis=0) ** 2).sum()
    assert mean_cosine < 0.3


def test_a_checkpoint_of_release_0_2_resumes_with_its_default_epochs(tmp_path):
    checkpoint = shutil.copy(Path(__file__).parents[1] / "fixtures/v1-checkpoint.safetensors", tmp_path)
    stopped = subwords.load(checkpoint).losses
    resumed = subwords.train(datasets.load("morphological"), dim=4, min_count=1, buckets=20, checkpoint=checkpoint)
    assert (len(stopped), len(resumed.losses), resumed.losses[:2]) == (2, 5, stopped)


def test_a_checkpoint_resumes_with_the_chosen_epochs(lines, quick, tmp_path):
    first, again = (quick(lines[:99], epochs=None, checkpoint=tmp_path / "run", threads=2) for _ in range(2))
    assert (len(first.losses), first.losses) == (30, again.losses)
