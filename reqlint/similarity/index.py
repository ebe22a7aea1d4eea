"""The neighbour table of one project, with its vectors, backed by the cache."""

from collections.abc import Callable, Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from reqlint.cache import Cache, key_of
from reqlint.progress import Progress
from reqlint.settings import Thresholds
from reqlint.similarity.encoder import Encoder, Vectors
from reqlint.similarity.neighbours import TRAITS, NeighbourTable

SAVE_EVERY = 500
# Catching up with a few changed texts costs less than writing the table after each.
STALE_TEXTS_ALLOWED = 20

Traits = Callable[[str], tuple[str, bool, bool]]
"""Gives the series of a text, whether it is negated, and whether it is a scenario."""


class Index:
    def __init__(
        self,
        encoder: Encoder,
        thresholds: Thresholds,
        traits: Traits,
        version: str,
        cache: Cache,
        progress: Progress,
    ) -> None:
        """The version covers the encoder and the traits."""
        self.table = NeighbourTable(thresholds)
        self.embedded = 0
        """How many texts went through the encoder."""
        self._encoder = encoder
        self._traits = traits
        self._version = version
        self._shape = repr((thresholds.floor, thresholds.close))
        self._cache = cache
        self._progress = progress
        self._unsaved = 0

    def update(self, texts: Collection[str], project: str) -> None:
        key = key_of("table", self._version, self._shape, project)
        if not self.table.texts and (saved := self._cache.get([key])):
            self.table.loads(saved.pop(key))
        self._unsaved += self.table.update(texts, self.embed, self._progress)
        if self._unsaved > STALE_TEXTS_ALLOWED and self.table.texts:
            self._cache.put({key: self.table.dumps()})
            self._unsaved = 0

    def vectors(self, texts: Sequence[str]) -> list[Vectors]:
        rows = self.table.rows
        others = list(dict.fromkeys(text for text in texts if text not in rows))
        embedded = dict(zip(others, self.embed(others)[0], strict=True)) if others else {}
        return [
            self.table.vectors[rows[text]] if text in rows else embedded[text] for text in texts
        ]

    def embed(self, texts: Sequence[str]) -> tuple[Vectors, NDArray[np.void]]:
        keys = {text: key_of("vector", self._version, text) for text in texts}
        records = self._cache.get(list(keys.values()))
        missing = [text for text in texts if keys[text] not in records]
        for start in range(0, len(missing), SAVE_EVERY):
            chunk, fresh = missing[start : start + SAVE_EVERY], {}
            for done, (text, vector) in enumerate(
                zip(chunk, self._encoder.encode(chunk), strict=True)
            ):
                self._progress("Embedding", start + done, len(missing))
                fresh[keys[text]] = self._packed_traits(text) + vector.tobytes()
            self._cache.put(fresh)
            records |= fresh
            self.embedded += len(chunk)
        joined = b"".join(records[keys[text]] for text in texts)
        table = np.frombuffer(joined, np.int8).reshape(len(texts), -1)
        traits = table[:, : TRAITS.itemsize].copy().view(TRAITS)[:, 0]
        return table[:, TRAITS.itemsize :].copy(), traits

    def _packed_traits(self, text: str) -> bytes:
        series, *flags = self._traits(text)
        return key_of(series)[:8] + key_of(text)[:4] + bytes(flags)
