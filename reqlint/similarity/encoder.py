"""A sentence embedding joined with TF-IDF, as small integers."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reqlint.errors import ReqlintError
from reqlint.inference import each_alone, load_session, load_tokenizer
from reqlint.progress import Progress
from reqlint.similarity import download, terms
from reqlint.versions import code_version, file_version

MAX_TOKENS = 128
TERM_SHARE = 0.35
SCALE = 400
"""A vector's length. Its products are whole numbers that float32 adds exactly, in any order."""

Vectors = NDArray[np.int8]


def similarity(first: Vectors, second: Vectors) -> float:
    return min(1.0, int(first.astype(np.int32) @ second.astype(np.int32)) / SCALE**2)


class Encoder:
    def __init__(self, folder: str, progress: Progress) -> None:
        self._folder = folder
        self._progress = progress

    @cached_property
    def version(self) -> str:
        model = "".join(map(file_version, self._files)) if self._folder else download.REVISION
        return model + code_version("similarity", "words.py", "models/term-weights.json")

    def encode(self, texts: Sequence[str]) -> Iterator[Vectors]:
        if not texts:
            return
        tokenizer, session = self._model
        names = [given.name for given in session.get_inputs()]

        def vector(text: str) -> Vectors:
            ids = np.array([tokenizer.encode(text).ids], np.int64)
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            meaning = session.run(None, {name: inputs[name] for name in names})[0][0].mean(axis=0)
            meaning *= math.sqrt(1 - TERM_SHARE) / np.linalg.norm(meaning)
            joined = np.concatenate([meaning, math.sqrt(TERM_SHARE) * terms.term_vector(text)])
            scaled: Vectors = np.rint(joined * SCALE).clip(-127, 127).astype(np.int8)
            return scaled

        yield from each_alone(vector, texts)

    @cached_property
    def _files(self) -> list[Path]:
        folder = Path(self._folder) if self._folder else download.pinned_folder(self._progress)
        files = [folder / name for name in download.FILES]
        if missing := next((file for file in files if not file.is_file()), None):
            raise ReqlintError(
                f"{missing} is missing; encoder-folder must hold {' and '.join(download.FILES)}"
                f" of {download.REPOSITORY}"
            )
        return files

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        tokenizer_file, model_file = self._files
        remedy = (
            "copy it again into encoder-folder"
            if self._folder
            else f"delete {tokenizer_file.parents[2]} and run again to download it"
        )
        tokenizer = load_tokenizer(tokenizer_file, remedy)
        tokenizer.enable_truncation(MAX_TOKENS)
        return tokenizer, load_session(model_file, remedy)
