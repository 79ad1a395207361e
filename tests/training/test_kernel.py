import numpy as np
import pytest

from subwords.reference import ReferenceModel, negative_sampling, train_windows
from subwords.settings import Settings
from subwords.training import steps
from subwords.training.epochs import Worker
from subwords.training.packing import packed
from subwords.training.sampling import build_tables
from subwords.training.weights import new_weights
from subwords.vocabulary import keep_probabilities, noise_distribution

WORDS = ["banana", "band", "bandana", "a", "anna", "nab", "été", "zzzzzz"]


def prepare(settings, stream, words=WORDS, counts=None, sample=0):
    counts = np.arange(len(words), 0, -1) if counts is None else counts
    weights = new_weights(words, settings)
    for matrix in weights.inputs, weights.outputs:
        matrix[:, : settings.dim] = np.random.RandomState(0).normal(0, settings.dim**-0.25, (len(matrix), settings.dim))
    tables = build_tables(np.arange(-1, len(words)), counts, counts.sum(), sample, 0.5)
    worker = Worker(weights, settings, len(stream))
    stream = np.frombuffer(np.array(stream, np.int32).tobytes(), np.int32)
    return weights, worker, worker.draw(stream, tables, 7)


@pytest.mark.parametrize("objective", ["skipgram", "cbow"])
@pytest.mark.parametrize("model", ["fasttext", "word2vec"])
@pytest.mark.parametrize(("dim", "window", "negatives"), [(12, 5, 5), (12, 1, 1), (12, 9, 13), (130, 3, 7)])
def test_kernel_equals_reference(objective, model, dim, window, negatives):
    settings = Settings(model, objective, dim, window, negatives=negatives, buckets=40)
    stream = [*np.random.RandomState(1).randint(1, 9, 40), 0, 3, 0, 4, 5]
    weights, worker, kept = prepare(settings, stream)
    inputs, outputs = weights.inputs.astype(float), weights.outputs.astype(float)
    rows = [weights.rows[weights.row_starts[word] : weights.row_starts[word + 1]] for word in worker.words[:kept]]
    rates = np.linspace(0.02, 0.01, kept, endpoint=False)
    losses = train_windows(inputs, outputs, rows, worker.spans, worker.targets, window, rates, objective == "cbow")

    loss, predictions = worker.update(kept, 0.02, 0.01)
    assert (loss, predictions) == (pytest.approx(sum(losses), rel=1e-5), len(losses))
    np.testing.assert_allclose(weights.inputs, inputs, rtol=2e-5, atol=2e-5)
    np.testing.assert_allclose(weights.outputs, outputs, rtol=2e-5, atol=2e-5)


@pytest.mark.parametrize(("pooling", "name"), [(steps.SUM, "sum"), (steps.DIVIDED_MEAN, "mean")])
def test_other_poolings_follow_the_true_gradient(pooling, name):
    words = ["cat", "dogs", "mouse"]
    weights, worker, kept = prepare(Settings(dim=12, window=1, buckets=9973), [1, 2], words)
    weights.pooling = pooling
    worker.spans[1] = 1  # Leaves one prediction: "dogs" predicts "cat".
    model = ReferenceModel([words], pooling=name)
    model.inputs, model.outputs = weights.inputs.astype(float), weights.outputs.astype(float)
    model.step(list(weights.rows[weights.row_starts[1] : weights.row_starts[2]]), 0, worker.targets[0, 1:], 0.1)
    worker.update(kept, 0.1, 0.1)
    np.testing.assert_allclose(weights.inputs, model.inputs, atol=1e-5)
    np.testing.assert_allclose(weights.outputs, model.outputs, atol=1e-5)


def test_draws_follow_the_settings():
    counts, size = np.array([4000, 900, 400, 100, 25, 9, 4, 1]), 200_000
    _, worker, kept = prepare(Settings(dim=12), [1] * size, counts=counts, sample=0.05)
    assert kept / size == pytest.approx(keep_probabilities(counts, 0.05, counts.sum())[0], abs=0.005)
    radii = (worker.spans[:kept, 1] - np.arange(kept))[:-5]
    np.testing.assert_allclose(np.bincount(radii) / len(radii), [0, *[0.2] * 5], atol=0.01)
    drawn = np.bincount(worker.targets[:kept, 1:].ravel()) / (5 * kept)
    np.testing.assert_allclose(drawn, noise_distribution(counts * (np.arange(8) > 0), 0.5), atol=0.004)


def test_windows_stay_on_their_line():
    _, worker, kept = prepare(Settings(dim=12, window=1), [1, 2, 0, 3, 0, 4, 5, 6])
    assert worker.spans[:kept].tolist() == [[0, 1], [0, 1], [2, 2], [3, 4], [3, 5], [4, 5]]


def test_the_reference_step_is_negative_sampling():
    random = np.random.default_rng(0)
    inputs, outputs = random.normal(size=(2, 7)), random.normal(size=(5, 7))
    expected = negative_sampling(inputs[1], outputs, 0, [2, 3, 2])
    moved_input, moved_outputs = inputs[1] - 0.1 * expected.hidden, outputs.copy()
    np.subtract.at(moved_outputs, expected.ids, 0.1 * expected.outputs)
    spans, targets = np.array([[0, 1], [1, 1]]), np.array([[0, 2, 3, 2]] * 2)
    assert train_windows(inputs, outputs, [[0], [1]], spans, targets, 1, [0.1, 0.1]) == pytest.approx([expected.loss])
    np.testing.assert_allclose(inputs[1], moved_input)
    np.testing.assert_allclose(outputs, moved_outputs)


def test_packing_moves_rows_together_and_puts_them_back():
    weights = new_weights(WORDS, Settings(dim=12, buckets=200))
    inputs, rows = weights.inputs.copy(), weights.rows.copy()
    with packed(weights):
        assert list(dict.fromkeys(weights.rows.tolist())) == list(range(len(inputs)))
        np.testing.assert_array_equal(weights.inputs[weights.rows], inputs[rows])
    np.testing.assert_array_equal(weights.inputs, inputs)
    np.testing.assert_array_equal(weights.rows, rows)
