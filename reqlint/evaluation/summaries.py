"""Evaluations and calibrations as text and as JSON."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from reqlint.evaluation.dataset import Dataset
from reqlint.evaluation.metrics import MEASURES, Confusion, measures, spread
from reqlint.evaluation.results import Calibration, Evaluation, FoldResult, Values
from reqlint.reports.json import document
from reqlint.reports.terminal import counted, printable

STAGE_NAMES = {"phase1": "Phase I", "phase2": "Phase II", "errors": "Errors alone"}


def evaluation_text(evaluation: Evaluation) -> str:
    stages = {STAGE_NAMES[name]: each for name, each in evaluation.stages.items()}
    cutoffs = [fold.cutoff for fold in evaluation.folds]
    if evaluation.detector["profile"] == "paper":
        cutoff = f"δ {spread(cutoffs)}, chosen on the training folds"
    else:
        cutoff = f"δ {cutoffs[0]:.2f}, the floor of the settings; nothing was fitted"
    return _lines(
        _heading(evaluation.dataset, evaluation.detector),
        "",
        *_score_table(stages),
        "",
        cutoff,
        *(_fold_line(number, fold) for number, fold in enumerate(evaluation.folds, 1)),
    )


def evaluation_json(evaluation: Evaluation) -> str:
    cutoff = spread([fold.cutoff for fold in evaluation.folds])
    folds = [
        {"delta": fold.cutoff, "auc": fold.roc.area, "umap": fold.umap}
        | {name: _counts(each) for name, each in fold.stages.items()}
        for fold in evaluation.folds
    ]
    return document(
        **_facts(evaluation.dataset, evaluation.detector),
        **{name: _scores(each) for name, each in evaluation.stages.items()},
        delta=cutoff.mean,
        delta_deviation=cutoff.deviation,
        folds=folds,
    )


def calibration_text(calibration: Calibration) -> str:
    """Valid TOML, so that it can be saved as `reqlint.toml`."""
    remarks = [
        _heading(calibration.dataset, calibration.detector),
        "Each fold is scored with settings that were chosen on the other two:",
        "",
        *_score_table(calibration.effects),
        "",
        "Chosen on all the data:",
    ]
    return _lines(
        *(f"# {remark}".rstrip() for remark in remarks),
        *_assignments(calibration.detector),
        "",
        f"[{calibration.table}]",
        *_assignments(calibration.values),
    )


def calibration_json(calibration: Calibration) -> str:
    return document(
        **_facts(calibration.dataset, calibration.detector),
        settings={calibration.table: calibration.values},
        effects={name: _scores(each) for name, each in calibration.effects.items()},
    )


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _score_table(rows: Mapping[str, Sequence[Confusion]]) -> list[str]:
    body = [[name, *map(str, measures(each).values())] for name, each in rows.items()]
    return aligned([["", "Precision", "Recall", "F1"], *body])


def _heading(dataset: Dataset, detector: Mapping[str, str]) -> str:
    return (
        f"{printable(str(dataset.path))}: {counted(len(dataset.requirements), 'requirement')},"
        f" {counted(len(dataset.pairs), 'conflicting pair')};"
        f" {', '.join(f'{name} {value}' for name, value in detector.items())}"
    )


def _fold_line(number: int, fold: FoldResult) -> str:
    umap = "".join(f", {name} {value}" for name, value in (fold.umap or {}).items())
    return f"Fold {number}: AUC {fold.roc.area:.2f}, δ {fold.cutoff:.2f}{umap}"


def _facts(dataset: Dataset, detector: Mapping[str, str]) -> dict[str, Any]:
    return {**detector, "requirements": len(dataset.requirements), "pairs": len(dataset.pairs)}


def _scores(confusions: Sequence[Confusion]) -> dict[str, Any]:
    spreads = measures(confusions)
    deviations = {name: each.deviation for name, each in spreads.items()}
    return {name: each.mean for name, each in spreads.items()} | {"deviation": deviations}


def _counts(confusion: Confusion) -> dict[str, float]:
    return {name: getattr(confusion, name) for name in MEASURES} | confusion._asdict()


def _assignments(values: Values) -> list[str]:
    return [f"{name} = {json.dumps(value)}" for name, value in values.items()]


def _lines(*lines: str) -> str:
    return "".join(f"{line}\n" for line in lines)
