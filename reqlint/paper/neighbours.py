"""Phase I: each requirement's most similar others, by cosine."""

from typing import NamedTuple

from reqlint.paper.embedding import Matrix
from reqlint.paper.extras import from_extra

WORKING_MEGABYTES = 64
DIGITS = 5
"""Enough to hide float32's noise, so that equal texts reach a cutoff of 1."""


class Neighbour(NamedTuple):
    row: int
    similarity: float


def nearest(vectors: Matrix, count: int) -> list[list[Neighbour]]:
    """For each of two or more rows, nearest first."""
    search = from_extra("sklearn.neighbors").NearestNeighbors(
        n_neighbors=min(count, vectors.shape[0] - 1), metric="cosine", algorithm="brute"
    )
    with from_extra("sklearn").config_context(working_memory=WORKING_MEGABYTES):
        distances, rows = search.fit(vectors).kneighbors()
    return [
        [Neighbour(row, round(1 - distance, DIGITS)) for row, distance in zip(*each, strict=True)]
        for each in zip(rows.tolist(), distances.tolist(), strict=True)
    ]


def cosine(vectors: Matrix, first: int, second: int) -> float:
    return nearest(vectors[[first, second]], 1)[0][0].similarity
