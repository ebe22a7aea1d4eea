"""The pretrained sentence encoders. Each text goes through one once, and is then remembered."""

import os
import warnings
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reqlint.cache import Cache, key_of
from reqlint.errors import ReqlintError
from reqlint.paper.extras import first_line, from_extra
from reqlint.progress import Progress

BATCH = 32

Dense = NDArray[np.float32]


class SentenceEncoder(ABC):
    def __init__(self, name: str, cache: Cache, progress: Progress) -> None:
        """The name is that of a folder, or else of a hub's model."""
        self._is_folder = os.path.isdir(name)
        self._name = name
        self._cache = cache
        self._progress = progress
        self._known: dict[str, bytes] = {}

    @cached_property
    def version(self) -> str:
        if not self._is_folder:
            return self._revision()
        files = {file: file.stat() for file in Path(self._name).rglob("*") if file.is_file()}
        return repr(sorted((file, at.st_size, at.st_mtime_ns) for file, at in files.items()))

    def encode(self, texts: Sequence[str]) -> Dense:
        """A row of length 1 for each text."""
        version = key_of(type(self).__name__, self.version).hex()
        keys = {text: key_of("paper vector", version, text) for text in texts}
        known = {text: self._known[text] for text in keys if text in self._known}
        saved = self._cache.get([key for text, key in keys.items() if text not in known])
        known |= {text: saved[key] for text, key in keys.items() if key in saved}
        # Texts of one length need the least padding.
        missing = sorted((text for text in keys if text not in known), key=len)
        for start in range(0, len(missing), BATCH):
            self._progress("Embedding", start, len(missing))
            batch = missing[start : start + BATCH]
            rows = unit_rows(np.asarray(self._run(batch), np.float32))
            known |= {text: row.tobytes() for text, row in zip(batch, rows, strict=True)}
            self._cache.put({keys[text]: known[text] for text in batch})
        self._known = known
        return np.stack([np.frombuffer(known[text], np.float32) for text in texts])

    @abstractmethod
    def _revision(self) -> str:
        """What tells one state of a hub's model from another."""

    @abstractmethod
    def _run(self, texts: list[str]) -> Any:
        """The model's own vectors."""


class SentenceTransformer(SentenceEncoder):
    def _revision(self) -> str:
        if not self._downloaded():
            self._run([""])
        return self._downloaded() or self._name

    def _downloaded(self) -> str:
        """A path in the hub's cache, which names the commit."""
        from huggingface_hub import try_to_load_from_cache

        try:
            paths = [
                try_to_load_from_cache(owner + self._name, "config.json")
                for owner in ("", "sentence-transformers/")[: 1 if "/" in self._name else 2]
            ]
        except ValueError:  # Not a valid name; loading will say so.
            return ""
        return next((path for path in paths if isinstance(path, str)), "")

    def _run(self, texts: list[str]) -> Any:
        return self._model.encode(texts, batch_size=BATCH, show_progress_bar=False)

    @cached_property
    def _model(self) -> Any:
        library = from_extra("sentence_transformers")
        from_extra("transformers.utils.logging").disable_progress_bar()
        try:
            return library.SentenceTransformer(self._name)
        except Exception as error:  # The hub, torch and safetensors each raise their own.
            raise ReqlintError(
                f"cannot load the sentence-transformers model '{self._name}'"
                f" ({first_line(error)}); set model under [paper] to a model's name or folder"
            ) from error


class UniversalSentenceEncoder(SentenceEncoder):
    def _revision(self) -> str:
        return self._name  # A handle ends in its version.

    def _run(self, texts: list[str]) -> Any:
        model = self._model
        try:
            return np.asarray(model(texts), np.float32).reshape(len(texts), -1)
        except (TypeError, ValueError) as error:
            raise ReqlintError(
                f"the use-model '{self._name}' does not turn sentences into vectors"
                f" ({first_line(error)})"
            ) from error

    @cached_property
    def _model(self) -> Any:
        os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
        with warnings.catch_warnings(action="ignore"):  # It warns of its own pkg_resources.
            hub = from_extra("tensorflow_hub", "use")
        try:
            return hub.load(self._name)
        except Exception as error:  # TensorFlow, urllib and tarfile each raise their own.
            raise ReqlintError(
                f"cannot load the Universal Sentence Encoder '{self._name}' ({first_line(error)});"
                " set use-model under [paper] to a TensorFlow Hub handle or a SavedModel's folder"
            ) from error


def unit_rows(vectors: Dense) -> Dense:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (vectors / np.where(lengths > 0, lengths, 1)).astype(np.float32)
