"""Each text's nearest neighbours, kept up to date as texts come and go.

The table after any series of updates equals the one built from nothing: scores are exact, and
ties are broken by a hash of the text, never by position.
"""

import marshal
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations_with_replacement, compress, product

import numpy as np
from numpy.typing import NDArray

from reqlint.progress import Progress
from reqlint.settings import MAX_NEIGHBOURS, Thresholds
from reqlint.similarity.encoder import SCALE, Vectors

TRAITS = np.dtype([("series", "<i8"), ("tiebreak", "<u4"), ("negated", "?"), ("scenario", "?")])
"""Texts of one series are never neighbours, so they cannot crowd out the one that matters."""

Rows = NDArray[np.intp]
Ranks = NDArray[np.int64]
Embed = Callable[[Sequence[str]], tuple[Vectors, NDArray[np.void]]]

# A rank packs, from its high bits down: close and of opposite polarity; the score; the tiebreak.
SCORE_SHIFT, SCORE_MASK, OPPOSED = 32, (1 << 20) - 1, 1 << 52
NOBODY = -1
LATER_MARGIN = 0.2
BLOCK = 2048


class NeighbourTable:
    def __init__(self, thresholds: Thresholds) -> None:
        self._thresholds = thresholds
        self.texts: list[str] = []
        self.rows: dict[str, int] = {}
        self.vectors: Vectors = np.empty((0, 0), np.int8)
        self._traits = np.empty(0, TRAITS)
        self._ranks: Ranks = np.empty((0, MAX_NEIGHBOURS), np.int64)
        self._neighbours: NDArray[np.int32] = np.empty((0, MAX_NEIGHBOURS), np.int32)

    def dumps(self) -> bytes:
        arrays = (self.vectors, self._traits, self._ranks, self._neighbours)
        return marshal.dumps((self.texts, *(array.tobytes() for array in arrays)))

    def loads(self, content: bytes) -> None:
        self.texts, vectors, traits, ranks, neighbours = marshal.loads(content)
        self.rows = dict(zip(self.texts, range(len(self.texts)), strict=True))
        self.vectors = np.frombuffer(vectors, np.int8).reshape(len(self.texts), -1)
        self._traits = np.frombuffer(traits, TRAITS)
        self._ranks = np.frombuffer(ranks, np.int64).reshape(-1, MAX_NEIGHBOURS)
        self._neighbours = np.frombuffer(neighbours, np.int32).reshape(-1, MAX_NEIGHBOURS)

    def update(self, texts: Collection[str], embed: Embed, progress: Progress) -> int:
        """Hold exactly these texts; return how many came or went. An error changes nothing."""
        added = [text for text in texts if text not in self.rows]
        removed = len(self.texts) + len(added) - len(texts)
        if not (added or removed):
            return 0
        kept = np.fromiter((text in texts for text in self.texts), bool, len(self.texts))
        vectors, traits = self.vectors[kept] if removed else self.vectors, self._traits[kept]
        if added:
            new_vectors, new_traits = embed(added)
            vectors = np.concatenate([vectors, new_vectors]) if len(vectors) else new_vectors
            traits = np.concatenate([traits, new_traits])

        old_ranks, old_neighbours = self._ranks[kept], self._neighbours[kept]
        bereft = (~kept[old_neighbours] & (old_ranks != NOBODY)).any(axis=1)
        empty = np.full((len(added), MAX_NEIGHBOURS), NOBODY)
        ranks = np.concatenate([old_ranks, empty])
        moved_to = np.cumsum(kept) - 1
        neighbours = np.concatenate([moved_to[old_neighbours], empty]).astype(np.int32)

        ranks[np.flatnonzero(bereft)] = NOBODY
        newcomers = np.arange(len(old_ranks), len(vectors))
        meetings = list(_meetings(newcomers, np.flatnonzero(bereft), np.flatnonzero(~bereft)))
        for done, (rows, columns, mutual) in enumerate(meetings):
            progress("Finding neighbours", done, len(meetings))
            scores = vectors[rows].astype(np.float32) @ vectors[columns].astype(np.float32).T
            self._offer(rows, columns, scores, traits, ranks, neighbours)
            if mutual:
                self._offer(columns, rows, scores.T, traits, ranks, neighbours)

        self.texts = [*compress(self.texts, kept.tolist()), *added]
        self.rows = dict(zip(self.texts, range(len(self.texts)), strict=True))
        self.vectors, self._traits, self._ranks, self._neighbours = (
            vectors,
            traits,
            ranks,
            neighbours,
        )
        return len(added) + removed

    def _offer(
        self,
        rows: Rows,
        columns: Rows,
        scores: NDArray[np.float32],
        traits: NDArray[np.void],
        ranks: Ranks,
        neighbours: NDArray[np.int32],
    ) -> None:
        """Let the columns into the lists of the rows, where they outrank what is there."""
        floor = max(1.0, self._thresholds.floor * SCALE**2)
        last = ranks[rows, -1]
        weakest = np.where(last == NOBODY, 0, last >> SCORE_SHIFT & SCORE_MASK)
        # A full list takes only what beats its last entry, as a close and opposed text may.
        needed = np.minimum(weakest, self._thresholds.close * SCALE**2).clip(floor)
        found = np.flatnonzero(scores >= np.ceil(needed).astype(np.float32)[:, None])
        found_rows, found_columns = np.divmod(found, len(columns))
        score = scores[found_rows, found_columns].astype(np.int64)
        row, column = rows[found_rows], columns[found_columns]
        close = score >= self._thresholds.close * SCALE**2
        opposed = close & (traits["negated"][row] != traits["negated"][column])
        rank = opposed * OPPOSED | score << SCORE_SHIFT | traits["tiebreak"][column]
        enters = (rank > ranks[row, -1]) & (traits["series"][row] != traits["series"][column])
        row, column, rank = row[enters], column[enters], rank[enters]
        targets, starts = np.unique(row, return_index=True)
        for target, start, end in zip(targets, starts, [*starts[1:], len(row)], strict=False):
            all_ranks = np.concatenate([ranks[target], rank[start:end]])
            all_neighbours = np.concatenate([neighbours[target], column[start:end]])
            best = np.argsort(-all_ranks)[:MAX_NEIGHBOURS]
            ranks[target], neighbours[target] = all_ranks[best], all_neighbours[best]

    def candidates(self, focus: Collection[str] | None = None) -> list[tuple[str, str]]:
        """The pairs worth judging, each once; with a focus, those with a side in it."""
        scores = self._ranks >> SCORE_SHIFT & SCORE_MASK
        chosen = scores >= self._thresholds.close * SCALE**2
        # Scenarios outnumber requirements and echo them, so they take no requirement's place.
        scenario = self._traits["scenario"]
        wanted = self._thresholds.neighbours
        is_requirement = ~scenario[self._neighbours]
        turn = np.cumsum(is_requirement, axis=1)
        nearest = (wanted + 1) // 2
        # In a large project chance alone fills the later places, so those need more than the floor.
        near = scores >= (self._thresholds.floor + LATER_MARGIN) * SCALE**2
        placed = (turn <= nearest) | (turn <= wanted) & near
        chosen |= placed & is_requirement & ~scenario[:, None]
        chosen[:, :nearest] = True
        rows, places = np.nonzero(chosen & (self._ranks != NOBODY))
        others = self._neighbours[rows, places]
        if focus is not None:
            focused = np.zeros(len(self.texts), bool)
            focused[[self.rows[text] for text in focus]] = True
            touched = focused[rows] | focused[others]
            rows, others = rows[touched], others[touched]
        size = len(self.texts)
        packed = sorted(set((np.minimum(rows, others) * size + np.maximum(rows, others)).tolist()))
        return [(self.texts[pair // size], self.texts[pair % size]) for pair in packed]

    def nearest(self, text: str) -> list[tuple[str, float]]:
        row = self.rows[text]
        found = [
            (self.texts[neighbour], min(1.0, (rank >> SCORE_SHIFT & SCORE_MASK) / SCALE**2))
            for rank, neighbour in zip(
                self._ranks[row].tolist(), self._neighbours[row], strict=True
            )
            if rank != NOBODY
        ]
        return sorted(found, key=lambda entry: -entry[1])


def _meetings(newcomers: Rows, bereft: Rows, settled: Rows) -> Iterator[tuple[Rows, Rows, bool]]:
    """The blocks to compare, each with whether its columns have yet to meet its rows too."""
    afresh = _blocks(np.concatenate([bereft, newcomers]))
    for rows, columns in combinations_with_replacement(afresh, 2):
        yield rows, columns, rows is not columns
    for some, mutual in ((newcomers, True), (bereft, False)):
        for rows, columns in product(_blocks(some), _blocks(settled)):
            yield rows, columns, mutual


def _blocks(rows: Rows) -> list[Rows]:
    return [rows[start : start + BLOCK] for start in range(0, len(rows), BLOCK)]
