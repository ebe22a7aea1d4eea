"""Writes a network that takes one text at a time as an int8 ONNX model."""

import tempfile
from pathlib import Path

import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from reqlint.inference import SLOWER_FUSIONS


def write_onnx(part: torch.nn.Module, example: dict[str, torch.Tensor], file: Path) -> None:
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
