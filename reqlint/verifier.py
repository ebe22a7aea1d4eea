"""The cross-encoder that judges what cannot be proved."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reqlint.errors import ReqlintError
from reqlint.inference import each_alone, load_session, load_tokenizer
from reqlint.rules.pair import Opinion
from reqlint.rules.question import Question
from reqlint.rules.tokens import tokens_of
from reqlint.versions import file_version

SHIPPED_FOLDER = Path(__file__).parent / "models" / "verifier"
TOKENIZER_FILE, SCREEN_FILE, UPPER_FILE = "tokenizer.json", "screen.onnx", "upper.onnx"
FORMAT_FILE = "format-version"
FILES = TOKENIZER_FILE, SCREEN_FILE, UPPER_FILE, FORMAT_FILE
ADAPTER_FILE = "adapter.onnx"
"""Optional: a layer between the two parts, which then screens in the first one's place."""
FORMAT_VERSION = b"1"
"""Raise it whenever a question is put to the model otherwise."""
# Many pairs are plainly compatible. The first layers, the screen, dismiss those under these log
# odds; and where all the layers find a pair this likely to be compatible, one order is enough.
DISMISSED = -3.0
SURELY_COMPATIBLE = 0.8
# The screen loses a few conflicts, which is not worth the little that it saves on a short pair.
SCREENED_FROM_TOKENS = 48
COMPATIBLE = Opinion(0.0, 0.0, 0.0, 0.0, 1.0)

Logits = NDArray[np.float32]


class Verifier:
    def __init__(self, folder: str = "") -> None:
        self._folder = Path(folder) if folder else SHIPPED_FOLDER
        self._remedy = (
            f"verifier-folder must hold {', '.join(FILES)}, as training/ builds them"
            if folder
            else "install reqlint again"
        )

    @cached_property
    def version(self) -> str:
        try:
            if (self._folder / FORMAT_FILE).read_bytes().strip() != FORMAT_VERSION:
                raise ReqlintError(f"{self._folder} holds a later verifier; upgrade reqlint")
            files = [*(self._folder / name for name in FILES), *self._folder.glob(ADAPTER_FILE)]
            return "".join(map(file_version, files))
        except OSError as error:
            raise ReqlintError(f"cannot read {error.filename}; {self._remedy}") from None

    def answer(self, questions: Sequence[Question]) -> Iterator[Opinion]:
        if questions:
            yield from each_alone(self._model.opinion, questions)

    @cached_property
    def _model(self) -> "_Model":
        return _Model(self._folder, self._remedy)


class _Model:
    def __init__(self, folder: Path, remedy: str) -> None:
        self._tokenizer = load_tokenizer(folder / TOKENIZER_FILE, remedy)
        self._screen = load_session(folder / SCREEN_FILE, remedy)
        self._upper = load_session(folder / UPPER_FILE, remedy)
        adapter = folder / ADAPTER_FILE
        self._adapter = load_session(adapter, remedy) if adapter.exists() else None

    def opinion(self, question: Question) -> Opinion:
        one_way, other_way = sorted((question, question.swapped()))
        first = self._logits(one_way, DISMISSED)
        if first is None:
            return COMPATIBLE
        if (opinion := _probabilities(first)).compatible >= SURELY_COMPATIBLE:
            return opinion
        return _probabilities((first + self._logits(other_way, -np.inf)) / 2)

    def _logits(self, question: Question, dismissed: float) -> Any:
        """None if the screen dismisses the pair."""
        tokens = tokens_of(question, self._tokenizer)
        ids, shared = np.array([[tokens.ids], [tokens.shared]], np.int64)
        suspicion, states = self._screen.run(None, {"tokens": ids, "shared": shared})
        if self._adapter:
            suspicion, states = self._adapter.run(None, {"states": states})
        if suspicion[0] < dismissed and len(tokens.ids) >= SCREENED_FROM_TOKENS:
            return None
        logits = self._upper.run(None, {"states": states})[0][0]
        if not tokens.whole:
            # What was cut off may be all that tells them apart.
            logits[Opinion._fields.index("duplicate")] = -np.inf
        return logits


def _probabilities(logits: Logits) -> Opinion:
    odds = np.exp(logits - logits.max())
    return Opinion(*(odds / odds.sum()).tolist())
