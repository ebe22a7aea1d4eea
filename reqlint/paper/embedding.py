"""The paper's three embeddings. TF-IDF and UMAP are fitted on the texts that they are given."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reqlint.cache import Cache, key_of
from reqlint.paper import reduction
from reqlint.paper.encoders import Dense, SentenceTransformer, UniversalSentenceEncoder
from reqlint.paper.extras import from_extra
from reqlint.progress import Progress
from reqlint.settings import PaperSettings, Settings
from reqlint.versions import code_version

DEFAULT_EMBEDDING = "bert-tfidf"
# Chosen on the paper's four public sets; that of USE is the mean of the paper's own four.
CUTOFFS = {"tfidf": 0.67, "use": 0.81, "bert-tfidf": 0.91}
CUTOFF_WITHOUT_UMAP = 0.72

Matrix = Any
"""A row for each text: a NumPy array, or a SciPy sparse matrix."""


class Embedding:
    def __init__(self, settings: Settings, cache: Cache, progress: Progress) -> None:
        self.name = settings.embedding or DEFAULT_EMBEDDING
        self._cache = cache
        self._progress = progress
        self._encoder = (
            UniversalSentenceEncoder(settings.paper.use_model, cache, progress)
            if self.name == "use"
            else SentenceTransformer(settings.paper.model, cache, progress)
        )

    def reduces(self, paper: PaperSettings) -> bool:
        return self.name == "bert-tfidf" and paper.umap

    def cutoff(self, paper: PaperSettings) -> float:
        unreduced = self.name == "bert-tfidf" and not paper.umap
        return paper.cutoff or (CUTOFF_WITHOUT_UMAP if unreduced else CUTOFFS[self.name])

    def vectors(self, texts: Sequence[str], paper: PaperSettings) -> Matrix:
        """Each different text is fitted once, and their order does not matter."""
        rows = {text: row for row, text in enumerate(sorted(set(texts)))}
        return self._fitted(list(rows), paper)[[rows[text] for text in texts]]

    def _fitted(self, texts: list[str], paper: PaperSettings) -> Matrix:
        if self.name == "tfidf":
            return _tfidf(texts)
        if self.name == "use":
            return self._encoder.encode(texts)
        return self._reduced(texts, paper) if paper.umap else self._joined(texts)

    def _joined(self, texts: list[str]) -> Dense:
        terms = _tfidf(texts).toarray()
        return np.hstack([self._encoder.encode(texts), terms])

    def _reduced(self, texts: list[str], paper: PaperSettings) -> Dense:
        """Remembered, so that an unchanged revision loads neither the encoder nor UMAP."""
        reduction.check_enough(len(texts), paper)
        shape = repr(reduction.parameters(paper, len(texts)))
        key = key_of("paper layout", code_version("paper"), self._encoder.version, shape, *texts)
        if saved := self._cache.get([key]):
            return np.frombuffer(saved[key], np.float32).reshape(len(texts), -1)
        joined = self._joined(texts)
        self._progress("Fitting UMAP", 0, len(texts))
        layout = reduction.reduced(joined, paper)
        self._cache.put({key: layout.tobytes()})
        return layout


def _tfidf(texts: list[str]) -> Matrix:
    vectorizer = from_extra("sklearn.feature_extraction.text").TfidfVectorizer(dtype=np.float32)
    if not any(map(vectorizer.build_analyzer(), texts)):
        return from_extra("scipy.sparse").csr_matrix((len(texts), 1), dtype=np.float32)
    return vectorizer.fit_transform(texts)
