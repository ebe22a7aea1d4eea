"""The UMAP settings that are tried on the training folds."""

from typing import Any

from reqlint.evaluation.results import Values
from reqlint.paper.reduction import texts_needed
from reqlint.settings import PaperSettings

FIELDS = (
    "umap_neighbours", "umap_dimensions", "umap_min_distance", "umap_start", "umap_epochs",
    "umap_learning_rate", "umap_metric",
)  # fmt: skip
USUAL = (15, 2, 0.1, "spectral", 500, 1.0, "euclidean")
"""What umap-learn does unless told otherwise."""
SEARCHED = (
    # A few small steps away from PCA, which keep most of the cosines.
    *((5, size, 0.1, "pca", 11, rate, "cosine") for size in (32, 16, 64) for rate in (0.01, 0.1)),
    (5, 32, 0.1, "pca", 50, 0.1, "cosine"),
    # Whole runs.
    *((neighbours, 16, 0.1, "spectral", 200, 1.0, "cosine") for neighbours in (2, 3, 5, 15)),
    USUAL,
)
MODES = ("search", "usual", "configured", "off")


def trials(paper: PaperSettings, mode: str, texts: int) -> list[PaperSettings]:
    if mode == "configured":
        return [paper._replace(umap=True)]
    if mode == "off":
        return [paper._replace(umap=False)]
    if mode == "usual":
        return [_with(paper, USUAL)]
    searched = [_with(paper, values) for values in SEARCHED]
    return [each for each in searched if texts_needed(each) <= texts] or searched


def values_of(paper: PaperSettings) -> Values:
    return {field.replace("_", "-"): getattr(paper, field) for field in FIELDS}


def _with(paper: PaperSettings, values: tuple[Any, ...]) -> PaperSettings:
    return paper._replace(umap=True, **dict(zip(FIELDS, values, strict=True)))
