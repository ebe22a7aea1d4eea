"""Precision, recall and F1 of the conflict class, and the cutoff that a ROC curve suggests."""

from collections.abc import Sequence
from statistics import fmean, pstdev
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reqlint.evaluation.dataset import Flags

CUTOFFS = np.arange(1, 101) / 100
MEASURES = ("precision", "recall", "f1")

Numbers = NDArray[np.float64]


class Confusion(NamedTuple):
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int = 0

    @property
    def precision(self) -> float:
        return self.true_positives / max(1, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float:
        return self.true_positives / max(1, self.true_positives + self.false_negatives)

    @property
    def f1(self) -> float:
        return self.f_score(1)

    def f_score(self, beta: float) -> float:
        """A beta under 1 weighs precision above recall."""
        right = (1 + beta**2) * self.true_positives
        return right / (right + beta**2 * self.false_negatives + self.false_positives or 1)


class Spread(NamedTuple):
    mean: float
    deviation: float

    def __str__(self) -> str:
        return f"{self.mean:.2f} ± {self.deviation:.2f}"


class Roc(NamedTuple):
    false_positive_rates: Numbers
    true_positive_rates: Numbers

    @property
    def area(self) -> float:
        heights = (self.true_positive_rates[1:] + self.true_positive_rates[:-1]) / 2
        return float(-np.diff(self.false_positive_rates) @ heights)


def confusion(truth: Flags, flagged: Flags) -> Confusion:
    cases = (truth & flagged, ~truth & flagged, truth & ~flagged, ~truth & ~flagged)
    return Confusion(*(int(case.sum()) for case in cases))


def pooled(confusions: Sequence[Confusion]) -> Confusion:
    return Confusion(*map(sum, zip(*confusions, strict=True)))


def spread(values: Sequence[float]) -> Spread:
    return Spread(fmean(values), pstdev(values))


def measures(confusions: Sequence[Confusion]) -> dict[str, Spread]:
    return {name: spread([getattr(each, name) for each in confusions]) for name in MEASURES}


def roc(truth: Flags, scores: Numbers) -> Roc:
    """The whole curve, from flagging everything to flagging nothing."""
    return _rates(truth, scores, np.append(np.unique(scores), np.inf))


def choose_cutoff(truth: Flags, scores: Numbers, criterion: str) -> float:
    """Where sensitivity and specificity are closest, or where Youden's J is greatest."""
    false_rates, true_rates = _rates(truth, scores, CUTOFFS)
    if criterion == "youden":
        merit = true_rates - false_rates
    else:
        merit = -np.abs(true_rates - (1 - false_rates))
    # The middle of a level stretch is the least likely to fail on other data.
    best = CUTOFFS[np.isclose(merit, merit.max())]
    return float(best[len(best) // 2])


def _rates(truth: Flags, scores: Numbers, cutoffs: Numbers) -> Roc:
    def flagged_share(group: Numbers) -> Numbers:
        return 1 - np.searchsorted(np.sort(group), cutoffs) / len(group)

    return Roc(flagged_share(scores[~truth]), flagged_share(scores[truth]))
