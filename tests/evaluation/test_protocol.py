from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reqlint.errors import ReqlintError
from reqlint.evaluation.dataset import Dataset
from reqlint.evaluation.folds import make_folds, splits
from reqlint.evaluation.metrics import Confusion, choose_cutoff, confusion, roc
from reqlint.evaluation.plots import normalised
from reqlint.model import Requirement

LABELLED_SCORES = st.lists(st.tuples(st.booleans(), st.integers(0, 20)), max_size=30).map(
    lambda rows: [(True, 10), (False, 10), *rows]
)


def dataset(size, pairs):
    requirements = tuple(Requirement("", at, 1, at, 2, str(at)) for at in range(size))
    return Dataset(Path("data"), requirements, tuple(pairs))


@given(st.integers())
def test_folds_keep_pairs_together_and_share_out_both_classes(seed):
    data = dataset(20, [(0, 1), (1, 2), (2, 3), (4, 5), (6, 7), (8, 9), (10, 11)])
    folds = make_folds(data, seed)
    assert all(any(set(pair) <= set(fold) for fold in folds) for pair in data.pairs)
    assert [data.in_conflict[fold].sum() for fold in folds] == [4, 4, 4]
    assert sorted(map(len, folds)) == [6, 7, 7]
    for training, test in splits(folds):
        assert sorted([*training, *test]) == list(range(20))


def test_the_seed_decides_the_folds():
    data = dataset(30, [(at, at + 1) for at in range(0, 12, 2)])
    first, again, other = ([list(fold) for fold in make_folds(data, seed)] for seed in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize(
    ("size", "pairs", "message"),
    [
        (9, [], "too few pairs.* there are 0"),
        (9, [(0, 1), (1, 2), (3, 4)], "too few pairs.* there are 2"),
        (8, [(0, 1), (2, 3), (4, 5)], "3 requirements without a conflict, and there are 2"),
    ],
)
def test_too_little_data_for_the_folds(size, pairs, message):
    with pytest.raises(ReqlintError, match=message):
        make_folds(dataset(size, pairs), 0)


@given(LABELLED_SCORES)
def test_the_measures_agree_with_scikit_learn(needs_module, rows):
    needs_module("sklearn")
    from sklearn import metrics

    truth, scores = map(np.array, zip(*rows, strict=True))
    counts = confusion(truth, scores > 10)
    expected = metrics.precision_recall_fscore_support(
        truth, scores > 10, average="binary", zero_division=0
    )
    assert (counts.precision, counts.recall, counts.f1) == pytest.approx(expected[:3])
    assert roc(truth, scores / 20).area == pytest.approx(metrics.roc_auc_score(truth, scores))


def test_the_cutoff_lies_in_the_middle_of_a_gap():
    truth, scores = np.array([False, False, True, True]), np.array([0.1, 0.4, 0.61, 0.9])
    assert choose_cutoff(truth, scores, "balance") == 0.51


def test_the_two_criteria_can_differ():
    truth = np.array([True] * 4 + [False] * 4)
    scores = np.array([0.9, 0.9, 0.9, 0.2, 0.6, 0.3, 0.3, 0.3])
    assert 0.3 < choose_cutoff(truth, scores, "balance") <= 0.6
    assert 0.6 < choose_cutoff(truth, scores, "youden") <= 0.9


def test_a_confusion_matrix_is_normalised_by_true_class():
    assert normalised(Confusion(3, 1, 1, 9)) == [[0.9, 0.1], [0.25, 0.75]]
