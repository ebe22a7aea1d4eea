"""ROC curves for each fold, and confusion matrices whose rows add up to 1."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from reqlint.errors import ReqlintError
from reqlint.evaluation.metrics import Confusion, pooled
from reqlint.evaluation.results import Evaluation
from reqlint.evaluation.summaries import STAGE_NAMES
from reqlint.paper.extras import from_extra

PANEL_INCHES = 3.4
CLASSES = ("No conflict", "Conflict")


class Plots:
    def __init__(self, folder: Path, prefix: str = "") -> None:
        """Fails at once if it could not draw later."""
        self._figures = from_extra("matplotlib.figure")
        self._folder = folder
        self._prefix = prefix
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ReqlintError(f"cannot make the folder {folder}: {error.strerror}") from None

    def draw(self, evaluations: Mapping[str, Evaluation]) -> None:
        """A column for each evaluation, under its title."""
        figure, panels = self._figure(1, len(evaluations))
        for panel, (title, evaluation) in zip(panels[0], evaluations.items(), strict=True):
            _draw_curves(panel, title, evaluation)
        self._save(figure, "roc.png")

        figure, panels = self._figure(2, len(evaluations))
        for row, stage in zip(panels, ("phase1", "phase2"), strict=True):
            for panel, (title, evaluation) in zip(row, evaluations.items(), strict=True):
                matrix = pooled(evaluation.stages[stage])
                _draw_matrix(panel, f"{title}, {STAGE_NAMES[stage]}", matrix)
        self._save(figure, "confusion.png")

    def _figure(self, rows: int, columns: int) -> tuple[Any, Any]:
        size = PANEL_INCHES * columns + 0.6, PANEL_INCHES * rows
        figure = self._figures.Figure(size, layout="constrained")
        return figure, figure.subplots(rows, columns, squeeze=False)

    def _save(self, figure: Any, name: str) -> None:
        file = self._folder / f"{self._prefix}{name}"
        try:
            figure.savefig(file, dpi=100, metadata={"Software": None})
        except OSError as error:
            raise ReqlintError(f"cannot write {file}: {error.strerror}") from None


def normalised(counts: Confusion) -> list[list[float]]:
    """A row for each true class."""
    rows = np.array(
        [
            [counts.true_negatives, counts.false_positives],
            [counts.false_negatives, counts.true_positives],
        ]
    )
    shares: list[list[float]] = (rows / rows.sum(axis=1, keepdims=True)).tolist()
    return shares


def _draw_curves(panel: Any, title: str, evaluation: Evaluation) -> None:
    panel.plot([0, 1], [0, 1], color="lightgrey", linestyle=":")
    for number, fold in enumerate(evaluation.folds, 1):
        panel.plot(*fold.roc, label=f"Fold {number}: AUC {fold.roc.area:.2f}, δ {fold.cutoff:.2f}")
    panel.set(xlabel="False positive rate", ylabel="True positive rate")
    panel.set_title(title, parse_math=False)
    panel.legend(loc="lower right", fontsize="small")


def _draw_matrix(panel: Any, title: str, counts: Confusion) -> None:
    shares = normalised(counts)
    panel.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), share in np.ndenumerate(shares):
        colour = "white" if share > 0.5 else "black"
        panel.text(column, row, f"{share:.2f}", ha="center", va="center", color=colour)
    panel.set_xticks([0, 1], CLASSES)
    panel.set_yticks([0, 1], CLASSES, rotation=90, va="center")
    panel.set(xlabel="Predicted", ylabel="Labelled")
    panel.set_title(title, parse_math=False)
