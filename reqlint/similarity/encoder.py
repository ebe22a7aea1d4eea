"""A sentence embedding joined with TF-IDF, as small integers."""

import math
from collections.abc import Callable, Iterator, Sequence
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

POOLER_FILE = Path(__file__).parents[1] / "models" / "pooler.onnx"
"""It sums a text's tokens so that a requirement lies near what conflicts with it."""
MAX_TOKENS = 128
TERM_SHARE = 0.2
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
        own = "similarity", "words.py", "models/term-weights.json", "models/pooler.onnx"
        return model + code_version(*own)

    def encode(self, texts: Sequence[str]) -> Iterator[Vectors]:
        if not texts:
            return
        read, pooler = self.token_reader, self._pooler

        def vector(text: str) -> Vectors:
            meaning = pooler.run(None, {"states": read(text)[None]})[0][0]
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
    def _pooler(self) -> Any:
        return load_session(POOLER_FILE, "install reqlint again")

    @cached_property
    def token_reader(self) -> Callable[[str], NDArray[np.float32]]:
        """Gives MiniLM's state for each token of a text."""
        tokenizer_file, model_file = self._files
        remedy = (
            "copy it again into encoder-folder"
            if self._folder
            else f"delete {tokenizer_file.parents[2]} and run again to download it"
        )
        tokenizer = load_tokenizer(tokenizer_file, remedy)
        tokenizer.enable_truncation(MAX_TOKENS)
        session = load_session(model_file, remedy)
        names = [given.name for given in session.get_inputs()]

        def read(text: str) -> Any:
            ids = np.array([tokenizer.encode(text).ids], np.int64)
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            return session.run(None, {name: inputs[name] for name in names})[0][0]

        return read
