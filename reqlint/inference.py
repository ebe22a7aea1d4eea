"""Runs ONNX models so that an answer never depends on what else was asked."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from reqlint.errors import ReqlintError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

MAX_THREADS = 8
# On a processor this fused step takes several times as long as its parts.
SLOWER_FUSIONS = ["SkipLayerNormFusion"]
Input = TypeVar("Input")
Output = TypeVar("Output")


def load_session(file: Path, remedy: str) -> "InferenceSession":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(
            str(file), options, ["CPUExecutionProvider"], disabled_optimizers=SLOWER_FUSIONS
        )
    except Exception as error:  # ONNX Runtime's errors have no narrower base class.
        raise ReqlintError(f"cannot load the model {file}; {remedy}") from error


def load_tokenizer(file: Path, remedy: str) -> "Tokenizer":
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(str(file))
    except Exception as error:  # Nor have those of tokenizers.
        raise ReqlintError(f"cannot load the tokenizer {file}; {remedy}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def each_alone(run: Callable[[Input], Output], inputs: Sequence[Input]) -> Iterator[Output]:
    """One input to a pass, and a pass to a core.

    An int8 model scales its numbers by the whole batch, so batch-mates would change an answer.
    """
    if len(inputs) < 2:
        yield from map(run, inputs)
        return
    from concurrent.futures import ThreadPoolExecutor

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(min(cores or 1, MAX_THREADS))
    try:
        yield from pool.map(run, inputs)
    finally:
        pool.shutdown(cancel_futures=True)
