"""Writes a trained network as int8 ONNX models: the screen, the adapter and the upper layers."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from reqlint.verifier import (
    ADAPTER_FILE,
    FORMAT_FILE,
    FORMAT_VERSION,
    SCREEN_FILE,
    TOKENIZER_FILE,
    UPPER_FILE,
)
from training.onnx_files import write_onnx
from training.verifier.adapter import Adapted
from training.verifier.network import Network


class Part(torch.nn.Module):
    def __init__(self, network: torch.nn.Module, method: Callable[..., Any]) -> None:
        super().__init__()
        self.network = network
        self.method = method

    def forward(self, *inputs: torch.Tensor) -> Any:
        return self.method(*inputs)


def export(network: Network, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    (folder / FORMAT_FILE).write_bytes(FORMAT_VERSION + b"\n")
    (folder / ADAPTER_FILE).unlink(missing_ok=True)  # It fits only the network that it learnt on.
    network.fix_distances()
    words = {name: torch.ones(1, 40, dtype=torch.long) for name in ("tokens", "shared")}
    states = {"states": network.lower(*words.values())[1].detach()}
    write_onnx(Part(network, network.lower), words, folder / SCREEN_FILE)
    write_onnx(Part(network, network.upper), states, folder / UPPER_FILE)


def export_adapter(adapted: Adapted, folder: Path) -> None:
    states = {"states": torch.ones(1, 40, adapted.change.in_features)}
    write_onnx(Part(adapted.fix_distances(), adapted.middle), states, folder / ADAPTER_FILE)
