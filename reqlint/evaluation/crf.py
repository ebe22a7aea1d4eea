"""Trains and scores the entity tagger, for `train-ner` and for the shipped model alike."""

import random
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from reqlint.entities.features import features
from reqlint.entities.tagger import CrfTagger, Tagger, entities_of
from reqlint.evaluation.bio import KINDS, Sentence
from reqlint.evaluation.metrics import Confusion, pooled
from reqlint.paper.extras import from_extra
from reqlint.progress import Progress, silent

FOLDS = 5
ITERATIONS = 100
SEARCH_FOLDS = 3


class Penalties(NamedTuple):
    """The weights of L1 and L2 regularisation; the defaults are the paper's."""

    c1: float = 0.1
    c2: float = 0.1


GRID = [Penalties(c1, c2) for c1 in (0.1, 0.01, 1.0) for c2 in (0.1, 0.01, 1.0)]


class Scores(NamedTuple):
    """For each kind of entity that the sentences are labelled with."""

    words: dict[str, Confusion]
    spans: dict[str, Confusion]
    """A span is right only if both of its ends are."""


def train(sentences: Sequence[Sentence], penalties: Penalties) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "model")
        crf = from_extra("sklearn_crfsuite").CRF(
            algorithm="lbfgs",
            max_iterations=ITERATIONS,
            all_possible_transitions=True,
            model_filename=str(file),
            **penalties._asdict(),
        )
        crf.fit([features(each.words) for each in sentences], [each.tags for each in sentences])
        return file.read_bytes()


def score(tag: Tagger, sentences: Sequence[Sentence]) -> Scores:
    return _scores(sentences, [tag(sentence.words) for sentence in sentences])


def cross_validate(
    sentences: Sequence[Sentence], search: bool, seed: int, progress: Progress = silent
) -> Scores:
    """Each sentence is tagged by a model, and by penalties, that were fitted without it."""
    held_out, predicted = [], []
    for done, (training, test) in enumerate(_splits(sentences, FOLDS, seed)):
        progress("Cross-validating", done, FOLDS)
        tag = CrfTagger(train(training, best_penalties(training, seed) if search else Penalties()))
        held_out += test
        predicted += [tag(sentence.words) for sentence in test]
    return _scores(held_out, predicted)


def best_penalties(sentences: Sequence[Sentence], seed: int) -> Penalties:
    def f1(penalties: Penalties) -> float:
        turns = _splits(sentences, SEARCH_FOLDS, seed)
        scores = [score(CrfTagger(train(training, penalties)), test) for training, test in turns]
        return micro([counts for each in scores for counts in each.words.values()]).f1

    return max(GRID, key=f1)


def micro(counts: Iterable[Confusion]) -> Confusion:
    return pooled([Confusion(0, 0, 0), *counts])


def _splits(
    sentences: Sequence[Sentence], folds: int, seed: int
) -> Iterator[tuple[list[Sentence], list[Sentence]]]:
    shuffled = random.Random(seed).sample(sentences, len(sentences))
    for fold in range(folds):
        yield (
            [each for at, each in enumerate(shuffled) if at % folds != fold],
            shuffled[fold::folds],
        )


def _scores(sentences: Sequence[Sentence], predicted: Sequence[Sequence[str]]) -> Scores:
    spans = [
        {(*entity, number) for number, tags in enumerate(taggings) for entity in entities_of(tags)}
        for taggings in ([sentence.tags for sentence in sentences], predicted)
    ]
    words = [
        {
            (kind, at, at + 1, number)
            for kind, first, end, number in each
            for at in range(first, end)
        }
        for each in spans
    ]
    return Scores(_by_kind(*words), _by_kind(*spans))


def _by_kind(
    expected: set[tuple[str, int, int, int]], found: set[tuple[str, int, int, int]]
) -> dict[str, Confusion]:
    cases = expected & found, found - expected, expected - found
    return {
        kind: Confusion(*(sum(item[0] == kind for item in case) for case in cases))
        for kind in KINDS
        if any(item[0] == kind for item in expected)
    }
