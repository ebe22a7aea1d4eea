"""The training loop."""

import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from reqlint.rules.question import Question
from reqlint.rules.tokens import Tokens, tokens_of
from training.verifier.adapter import Adapted
from training.verifier.network import Network

BATCH = 24
SORTED_TOGETHER = 40 * BATCH
SCREEN_WEIGHT = 0.3
WARM_UP = 0.02
COOL_DOWN = 0.6
SMOOTHING = 0.01
CHECKPOINT_STEPS = 200

Batch = list[tuple[Tokens, tuple[float, ...]]]


class Lesson(NamedTuple):
    question: Question
    target: tuple[float, ...]
    """A probability for each class."""


def scored(network: Network | Adapted, batch: Sequence[Tokens]) -> tuple[Tensor, Tensor]:
    def padded(rows: Sequence[list[int]]) -> Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True)

    ids, shared = padded([each.ids for each in batch]), padded([each.shared for each in batch])
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        suspicion, logits = network(ids, shared, padded([[1] * len(each.ids) for each in batch]))
    return suspicion.float(), logits.float()


def batches(
    lessons: Sequence[Lesson], tokenizer: Tokenizer, shuffler: random.Random
) -> Iterator[Batch]:
    """Of like length, so that little is padding, and with either side first."""
    for start in range(0, len(lessons), SORTED_TOGETHER):
        rows = [
            (tokens_of(shuffler.choice([question, question.swapped()]), tokenizer), target)
            for question, target in lessons[start : start + SORTED_TOGETHER]
        ]
        rows.sort(key=lambda row: len(row[0].ids))
        cut = [rows[at : at + BATCH] for at in range(0, len(rows), BATCH)]
        yield from shuffler.sample(cut, len(cut))


def rate_at(done: float) -> float:
    """The share of the full learning rate, when this share of the training is done."""
    return max(0.0, min(done / WARM_UP, (1 - done) / COOL_DOWN, 1))


class Trainer:
    """It resumes from the checkpoint if there is one."""

    def __init__(self, network: Network | Adapted, tokenizer: Tokenizer, checkpoint: Path) -> None:
        self.network, self.tokenizer, self.checkpoint = network, tokenizer, checkpoint
        self.weights = [each for group, _ in network.rates() for each in group]
        groups = [{"params": group, "peak": peak} for group, peak in network.rates()]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-6, fused=True)
        self.done = 0.0
        if checkpoint.exists():
            weights, moments, self.done = torch.load(checkpoint)
            network.load_state_dict(weights)
            self.optimiser.load_state_dict(moments)

    def fit(self, lessons: Sequence[Lesson], start: float, end: float) -> None:
        """One pass over the lessons, which takes the training from one share to the other."""
        steps = -(-len(lessons) // BATCH)
        self.network.train()
        started, losses = time.monotonic(), []
        for step, batch in enumerate(batches(lessons, self.tokenizer, random.Random(0)), 1):
            done = start + (end - start) * step / steps
            if done <= self.done:
                continue
            self.done = done
            losses.append(self._learn(batch))
            if step % CHECKPOINT_STEPS == 0 or step == steps:
                self._save()
                loss, seconds = sum(losses) / len(losses), time.monotonic() - started
                print(f"{done:.0%} step {step}/{steps} loss {loss:.3f} {seconds:.0f} s", flush=True)
                losses = []
        self.network.eval()

    def _learn(self, batch: Batch) -> float:
        suspicion, logits = scored(self.network, [tokens for tokens, _ in batch])
        targets = torch.tensor([target for _, target in batch])
        loss = functional.cross_entropy(logits, targets, label_smoothing=SMOOTHING)
        screening = functional.binary_cross_entropy_with_logits(suspicion, 1 - targets[:, -1])
        (loss + SCREEN_WEIGHT * screening).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.weights, 1.0)
        for group in self.optimiser.param_groups:
            group["lr"] = group["peak"] * rate_at(self.done)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return loss.item()

    def _save(self) -> None:
        partial = self.checkpoint.with_suffix(".partial")
        torch.save([self.network.state_dict(), self.optimiser.state_dict(), self.done], partial)
        partial.replace(self.checkpoint)
