"""Rebuilds the verifier: `python -m training.verifier [--specs FOLDER] [--output FOLDER]`.

It resumes from training/work after an interruption; remove that folder to start afresh.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoModelForSequenceClassification

from reqlint.rules.question import question_about
from reqlint.verifier import SHIPPED_FOLDER
from training.pairs import FOLDER, LABELS, Example
from training.verifier import vocabulary
from training.verifier.adapter import Adapted
from training.verifier.dense import DenseMaterial
from training.verifier.export import export, export_adapter
from training.verifier.fitting import Lesson, Trainer
from training.verifier.lessons import Material, detector
from training.verifier.network import Network

BASE = "cross-encoder/nli-deberta-v3-xsmall"
REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"
# For each of our labels, the stock class that it starts from: contradiction, entailment, neutral.
NLI_ROWS = [0, 0, 1, 1, 2]
PASSES, ADAPTER_PASSES = 5, 3


def lessons_of(examples: Sequence[Example]) -> list[Lesson]:
    judge = detector().phase_two
    questions = {
        each: question_about(judge.pair((each.anchor, each.partner)))
        for each in sorted(set(examples), key=lambda example: example.anchor)
    }
    return [
        Lesson(questions[each], tuple(float(each.label == label) for label in LABELS))
        for each in examples
    ]


def starting_point(lessons: Sequence[Lesson]) -> tuple[Network, Tokenizer]:
    texts = {text for lesson in lessons for text in lesson.question.texts}
    tokenizer, kept = vocabulary.pruned(BASE, REVISION, texts)
    stock = AutoModelForSequenceClassification.from_pretrained(BASE, revision=REVISION)
    return Network(stock, kept, NLI_ROWS), tokenizer


def train(
    network: Network | Adapted, tokenizer: Tokenizer, passes: Sequence[list[Lesson]], name: str
) -> None:
    (FOLDER / "work").mkdir(exist_ok=True)
    trainer = Trainer(network, tokenizer, FOLDER / "work" / name)
    for number, lessons in enumerate(passes):
        trainer.fit(lessons, number / len(passes), (number + 1) / len(passes))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.verifier", description=__doc__)
    parser.add_argument("--specs", type=Path, help="holds a folder for each row of specs.csv")
    parser.add_argument("--output", type=Path, default=SHIPPED_FOLDER)
    options = parser.parse_args()
    torch.manual_seed(0)
    shuffler, material = random.Random(0), Material(options.specs)
    passes = [lessons_of(material.one_pass(shuffler)) for _ in range(PASSES)]
    network, tokenizer = starting_point(passes[0])
    train(network, tokenizer, passes, "network.pt")
    export(network, tokenizer, options.output)

    dense, adapted = DenseMaterial(options.specs), Adapted(network)
    passes = [lessons_of(dense.one_pass(shuffler)) for _ in range(ADAPTER_PASSES)]
    train(adapted, tokenizer, passes, "adapter.pt")
    export_adapter(adapted, options.output)


if __name__ == "__main__":
    main()
