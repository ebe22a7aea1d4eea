"""The training loop."""

import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from reqlint.rules.question import Question, Tokens, tokens_of
from training.verifier.network import Network

BATCH = 24
SORTED_TOGETHER = 40 * BATCH
FRESH_RATE = 7e-4
SCREEN_WEIGHT = 0.3
WARM_UP = 0.05
SMOOTHING = 0.01
CHECKPOINT_STEPS = 200


class Lesson(NamedTuple):
    question: Question
    target: tuple[float, ...]
    """A probability for each class."""


def scored(network: Network, batch: Sequence[Tokens]) -> tuple[Tensor, Tensor]:
    def padded(rows: Sequence[list[int]]) -> Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True)

    ids, shared = padded([each.ids for each in batch]), padded([each.shared for each in batch])
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        suspicion, logits = network(ids, shared, padded([[1] * len(each.ids) for each in batch]))
    return suspicion.float(), logits.float()


def batches(
    lessons: Sequence[Lesson], tokenizer: Tokenizer, shuffler: random.Random
) -> Iterator[list[tuple[Tokens, tuple[float, ...]]]]:
    """Of like length, so that little is padding, and with either side first."""
    for start in range(0, len(lessons), SORTED_TOGETHER):
        rows = [
            (tokens_of(shuffler.choice([question, question.swapped()]), tokenizer), target)
            for question, target in lessons[start : start + SORTED_TOGETHER]
        ]
        rows.sort(key=lambda row: len(row[0].ids))
        cut = [rows[at : at + BATCH] for at in range(0, len(rows), BATCH)]
        yield from shuffler.sample(cut, len(cut))


def fit(
    network: Network, lessons: Sequence[Lesson], tokenizer: Tokenizer, rate: float, checkpoint: Path
) -> None:
    """One pass over the lessons in their order, resumed from the checkpoint if there is one."""
    steps = -(-len(lessons) // BATCH)
    weights = [each for each in network.parameters() if each.requires_grad]
    fresh = {network.sharing.weight, *network.screen.parameters()}
    groups: list[dict[str, Any]] = [
        {"params": [each for each in weights if each not in fresh]},
        {"params": [each for each in weights if each in fresh], "lr": FRESH_RATE},
    ]
    optimiser = torch.optim.AdamW(groups, rate, betas=(0.9, 0.99), eps=1e-6, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), (1 - step / steps) / 0.8, 1)
    )
    if checkpoint.exists():
        for part, state in zip((network, optimiser, schedule), torch.load(checkpoint), strict=True):
            part.load_state_dict(state)
    network.train()
    started, losses = time.monotonic(), []
    for step, batch in enumerate(batches(lessons, tokenizer, random.Random(0)), 1):
        if step <= schedule.last_epoch:
            continue
        suspicion, logits = scored(network, [tokens for tokens, _ in batch])
        targets = torch.tensor([target for _, target in batch])
        loss = functional.cross_entropy(logits, targets, label_smoothing=SMOOTHING)
        screening = functional.binary_cross_entropy_with_logits(suspicion, 1 - targets[:, -1])
        (loss + SCREEN_WEIGHT * screening).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save([part.state_dict() for part in (network, optimiser, schedule)], partial)
            partial.replace(checkpoint)
            seconds = time.monotonic() - started
            print(
                f"{step}/{steps} loss {sum(losses) / len(losses):.3f} {seconds:.0f} s", flush=True
            )
            losses = []
    network.eval()
