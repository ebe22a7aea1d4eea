"""Writes a trained network as two int8 ONNX models: the screen, and the layers above it."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer

from reqlint.inference import SLOWER_FUSIONS
from reqlint.verifier import FORMAT_FILE, FORMAT_VERSION, SCREEN_FILE, TOKENIZER_FILE, UPPER_FILE
from training.verifier.network import Network


class Part(torch.nn.Module):
    def __init__(self, network: Network, method: Callable[..., Any]) -> None:
        super().__init__()
        self.network = network
        self.method = method

    def forward(self, *inputs: torch.Tensor) -> Any:
        return self.method(*inputs)


def export(network: Network, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    (folder / FORMAT_FILE).write_bytes(FORMAT_VERSION + b"\n")
    network.fix_distances()
    words = {name: torch.ones(1, 40, dtype=torch.long) for name in ("tokens", "shared")}
    states = {"states": network.lower(*words.values())[1].detach()}
    _write(Part(network, network.lower), words, folder / SCREEN_FILE)
    _write(Part(network, network.upper), states, folder / UPPER_FILE)


def _write(part: Part, example: dict[str, torch.Tensor], file: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        exact, quantised = Path(scratch, "exact.onnx"), Path(scratch, "quantised.onnx")
        torch.onnx.export(
            part.eval(),
            tuple(example.values()),
            exact,
            input_names=list(example),
            dynamic_axes={name: {1: "length"} for name in example},
            opset_version=20,
            dynamo=False,
        )
        quantize_dynamic(
            exact,
            quantised,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            # Full-range weights overflow on processors without VNNI, which would judge otherwise.
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
        # Fused here, at a level that suits any processor, and not on every commit.
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(file)
        onnxruntime.InferenceSession(
            str(quantised), options, ["CPUExecutionProvider"], disabled_optimizers=SLOWER_FUSIONS
        )
