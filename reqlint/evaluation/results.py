"""What `evaluate` and `calibrate` find, whichever the profile."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reqlint.evaluation.dataset import Dataset
from reqlint.evaluation.metrics import Confusion, Roc

Values = Mapping[str, float | str | bool]
"""Settings, by their names in `reqlint.toml`."""


class FoldResult(NamedTuple):
    cutoff: float
    roc: Roc
    stages: Mapping[str, Confusion]
    """`phase1`, `phase2` and, of the default detector, `errors`."""
    umap: Values | None = None


class Evaluation(NamedTuple):
    dataset: Dataset
    detector: Mapping[str, str]
    folds: Sequence[FoldResult]

    @property
    def stages(self) -> dict[str, list[Confusion]]:
        return {name: [fold.stages[name] for fold in self.folds] for name in self.folds[0].stages}


class Calibration(NamedTuple):
    dataset: Dataset
    detector: Mapping[str, str]
    table: str
    values: Values
    """For that table of the settings; chosen on all the data."""
    effects: Mapping[str, Sequence[Confusion]]
    """For each fold: with the present settings, and with those chosen on the other folds."""
