"""The cross-encoder that judges what cannot be proved."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reqlint.cache import file_version
from reqlint.errors import ReqlintError
from reqlint.inference import each_alone, load_session, load_tokenizer
from reqlint.rules.pair import Opinion
from reqlint.rules.question import Question, tokens_of

SHIPPED_FOLDER = Path(__file__).parent / "models" / "verifier"
TOKENIZER_FILE = "tokenizer.json"
MODEL_FILE = "model.onnx"
# Most pairs are plainly compatible, and for those one order is enough.
SURELY_COMPATIBLE = 0.8


class Verifier:
    def __init__(self, folder: str = "") -> None:
        self._folder = Path(folder) if folder else SHIPPED_FOLDER
        self._remedy = (
            f"verifier-folder must hold {MODEL_FILE} and {TOKENIZER_FILE}, as training/ builds them"
            if folder
            else "install reqlint again"
        )

    @cached_property
    def version(self) -> str:
        try:
            return "".join(
                file_version(self._folder / name) for name in (MODEL_FILE, TOKENIZER_FILE)
            )
        except OSError as error:
            raise ReqlintError(f"cannot read {error.filename}; {self._remedy}") from None

    def answer(self, questions: Sequence[Question]) -> Iterator[Opinion]:
        if not questions:
            return
        tokenizer, session = self._model

        def logits(question: Question) -> NDArray[np.float32]:
            tokens = tokens_of(question, tokenizer)
            inputs = {"tokens": [tokens.ids], "shared": [tokens.shared]}
            feed = {name: np.array(values, np.int64) for name, values in inputs.items()}
            scores: NDArray[np.float32] = session.run(None, feed)[0][0]
            if not tokens.whole:
                # What was cut off may be all that tells them apart.
                scores[Opinion._fields.index("duplicate")] = -np.inf
            return scores

        def opinion(question: Question) -> Opinion:
            one_way, other_way = sorted((question, question.swapped()))
            first = logits(one_way)
            if _opinion(first).compatible >= SURELY_COMPATIBLE:
                return _opinion(first)
            return _opinion((first + logits(other_way)) / 2)

        yield from each_alone(opinion, questions)

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        return (
            load_tokenizer(self._folder / TOKENIZER_FILE, self._remedy),
            load_session(self._folder / MODEL_FILE, self._remedy),
        )


def _opinion(logits: NDArray[np.float32]) -> Opinion:
    odds = np.exp(logits - logits.max())
    return Opinion(*(odds / odds.sum()).tolist())
