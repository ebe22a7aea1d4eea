"""The paper's three folds, with both requirements of a pair in one."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from reqlint.errors import ReqlintError
from reqlint.evaluation.dataset import Dataset, Pair

FOLDS = 3

Rows = NDArray[np.intp]


def make_folds(dataset: Dataset, seed: int) -> list[Rows]:
    """Shuffled, each with its share of the conflicts and of the other requirements."""
    groups = _joined(dataset.pairs)
    alone = [[row] for row in np.flatnonzero(~dataset.in_conflict).tolist()]
    if len(groups) < FOLDS:
        raise ReqlintError(
            f"{dataset.path}: too few pairs; {FOLDS} folds need {FOLDS} conflicting pairs that"
            f" share no requirement, and there are {len(groups)}"
        )
    if len(alone) < FOLDS:
        raise ReqlintError(
            f"{dataset.path}: {FOLDS} folds need {FOLDS} requirements without a conflict, and"
            f" there are {len(alone)}"
        )
    shuffler = random.Random(seed)
    return [
        np.array(sorted(conflicting + others))
        for conflicting, others in zip(
            _dealt(groups, shuffler), _dealt(alone, shuffler)[::-1], strict=True
        )
    ]


def splits(folds: Sequence[Rows]) -> Iterator[tuple[Rows, Rows]]:
    """The training rows and the test rows of each turn."""
    for test in folds:
        yield np.concatenate([fold for fold in folds if fold is not test]), test


def _joined(pairs: Sequence[Pair]) -> list[list[int]]:
    """The groups that pairs with a requirement in common make."""
    groups: dict[int, frozenset[int]] = {}
    for pair in pairs:
        group = frozenset(pair).union(*(groups.get(row, ()) for row in pair))
        groups |= dict.fromkeys(group, group)
    return sorted(map(sorted, set(groups.values())))


def _dealt(groups: list[list[int]], shuffler: random.Random) -> list[list[int]]:
    hands: list[list[int]] = [[] for _ in range(FOLDS)]
    for group in sorted(shuffler.sample(groups, len(groups)), key=len, reverse=True):
        min(hands, key=len).extend(group)
    return hands
