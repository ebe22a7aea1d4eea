"""UMAP, the last step of BERT-TFIDF."""

import warnings
from typing import Any

import numpy as np

from reqlint.errors import ReqlintError
from reqlint.paper.encoders import Dense
from reqlint.paper.extras import from_extra
from reqlint.settings import PaperSettings

FEWEST_TEXTS = 4


def texts_needed(paper: PaperSettings) -> int:
    return max(FEWEST_TEXTS, paper.umap_neighbours + 1)


def check_enough(count: int, paper: PaperSettings) -> None:
    if count < texts_needed(paper):
        raise ReqlintError(
            f"UMAP with {paper.umap_neighbours} neighbours needs {texts_needed(paper)} different"
            f" requirements, and there are {count}; set umap = false under [paper], or use"
            " --embedding tfidf"
        )


def parameters(paper: PaperSettings, count: int) -> dict[str, Any]:
    return {
        "n_neighbors": paper.umap_neighbours,
        # Its starting layouts need more points than dimensions.
        "n_components": min(paper.umap_dimensions, count - 2),
        "min_dist": paper.umap_min_distance,
        "init": paper.umap_start,
        "n_epochs": paper.umap_epochs,
        "learning_rate": paper.umap_learning_rate,
        "metric": paper.umap_metric,
        "random_state": paper.umap_seed,
        "n_jobs": 1,  # More would undo the seed.
    }


def reduced(vectors: Dense, paper: PaperSettings) -> Dense:
    """Centred: UMAP puts its layout far from the origin, where every cosine is nearly 1."""
    with warnings.catch_warnings(action="ignore"):  # Of small or unconnected graphs.
        umap = from_extra("umap.umap_").UMAP(**parameters(paper, len(vectors)))
        layout = umap.fit_transform(vectors)
    centred: Dense = np.nan_to_num(layout - np.nanmean(layout, axis=0)).astype(np.float32)
    return centred
