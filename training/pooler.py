"""Rebuilds the pooler: `python -m training.pooler [--specs FOLDER]`.

The mean of MiniLM's tokens puts a requirement near those that are worded like it. The pooler
learns to weigh and shift the tokens, so that each written partner lies nearest to its own anchor.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from reqlint.inference import each_alone
from reqlint.progress import silent
from reqlint.similarity.encoder import POOLER_FILE, TERM_SHARE, Encoder
from reqlint.similarity.terms import term_vector
from training.onnx_files import write_onnx
from training.pairs import Example
from training.verifier.lessons import labelled

WIDTH, HIDDEN = 384, 512
SHIFT, DROPOUT = 0.3, 0.1
PASSES, RATE, DECAY = 2, 1e-3, 0.1
BATCH, PADDED_TOGETHER = 256, 64
SHARPNESS = 20


class Pooler(nn.Module):
    """It starts as the mean."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.token = nn.Linear(WIDTH, HIDDEN)
        self.sentence = nn.Linear(WIDTH, HIDDEN)
        self.weight_and_shift = nn.Linear(HIDDEN, 1 + WIDTH)
        for part in self.weight_and_shift.parameters():
            nn.init.zeros_(part)

    def forward(self, states: Tensor) -> Tensor:
        """Padding is all zeros."""
        present = (states.abs().sum(-1, keepdim=True) > 0).float()
        mean = states.sum(1, keepdim=True) / present.sum(1, keepdim=True)
        tokens = functional.dropout(self.norm(states), DROPOUT, self.training)
        learnt = self.weight_and_shift(functional.gelu(self.token(tokens) + self.sentence(mean)))
        pooled: Tensor = (states + SHIFT * learnt[..., 1:]) * learnt[..., :1].sigmoid() * present
        return pooled.sum(1)


class Texts:
    """MiniLM is not trained, so it reads each text once."""

    def __init__(self, texts: Sequence[str]) -> None:
        states = each_alone(Encoder("", silent).token_reader, texts)
        self._states = {
            text: torch.tensor(each).half() for text, each in zip(texts, states, strict=True)
        }
        self._terms = {text: torch.tensor(term_vector(text)).float() for text in texts}

    def vectors(self, texts: Sequence[str], pooler: Pooler) -> Tensor:
        order = sorted(range(len(texts)), key=lambda at: len(self._states[texts[at]]))
        pooled = []
        for start in range(0, len(order), PADDED_TOGETHER):
            rows = [self._states[texts[at]] for at in order[start : start + PADDED_TOGETHER]]
            pooled.append(pooler(nn.utils.rnn.pad_sequence(rows, batch_first=True).float()))
        meanings = functional.normalize(torch.cat(pooled)[torch.tensor(order).argsort()])
        terms = torch.stack([self._terms[text] for text in texts])
        return torch.cat([meanings * (1 - TERM_SHARE) ** 0.5, terms * TERM_SHARE**0.5], 1)


def batches(examples: Sequence[Example]) -> Iterator[list[Example]]:
    """In their written order, so that an anchor's rivals are its own siblings."""
    by_source = defaultdict(list)
    for example in examples:
        by_source[example.source].append(example)
    for group in by_source.values():
        yield from (group[start : start + BATCH] for start in range(0, len(group), BATCH))


def fitted(examples: Sequence[Example]) -> Pooler:
    texts = Texts(sorted({side.text for each in examples for side in (each.anchor, each.partner)}))
    pooler, shuffler, one_pass = Pooler(), random.Random(0), list(batches(examples))
    steps = [batch for _ in range(PASSES) for batch in shuffler.sample(one_pass, len(one_pass))]
    optimiser = torch.optim.AdamW(pooler.parameters(), weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, len(steps), pct_start=0.1, anneal_strategy="linear"
    )
    for batch in steps:
        anchors = sorted({each.anchor.text for each in batch})
        partners = texts.vectors([each.partner.text for each in batch], pooler)
        scores = SHARPNESS * partners @ texts.vectors(anchors, pooler).T
        own = torch.tensor([anchors.index(each.anchor.text) for each in batch])
        functional.cross_entropy(scores, own).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return pooler


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.pooler", description=__doc__)
    parser.add_argument("--specs", type=Path, help="holds a folder for each row of specs.csv")
    torch.manual_seed(0)
    examples = labelled(parser.parse_args().specs)
    written = [each for each in examples if each.label in "CD" and each.kind != "mined"]
    write_onnx(fitted(written), {"states": torch.ones(1, 20, WIDTH)}, POOLER_FILE)


if __name__ == "__main__":
    main()
