"""Turns labelled pairs and consistent specifications into what the verifier is trained on."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from reqlint.cache import Cache, cache_folder
from reqlint.detectors.default import DefaultDetector
from reqlint.model import Requirement, Statement
from reqlint.progress import silent
from reqlint.rules.judging import proof, worth_asking
from reqlint.settings import Settings
from training.blind import readings
from training.pairs import Example, mined_pairs, reworded_pairs, written_anchors, written_pairs
from training.specs import by_place, training_names

# Thresholds are set on these domains, so they are never trained on.
DEVELOPMENT = (
    "calendar-sync", "etl-pipeline", "home-alarm", "music-player",
    "rover-flight-software", "rpc-gateway",
)  # fmt: skip
SCENARIO_SHARE = 0.12
EXTRAS_PER_PASS = {"derived": 2000, "written": 3500, "public": 2000}


def detector() -> DefaultDetector:
    return DefaultDetector(Settings(), Cache(cache_folder()), silent, "")


def agreed(examples: Iterable[Example]) -> list[Example]:
    second = readings()
    return [example for example in examples if second.get(example.key) == example.label]


def labelled(specs: Path | None) -> list[Example]:
    public = [*agreed(reworded_pairs(specs)), *mined_pairs(specs)] if specs else []
    return [each for each in (*agreed(written_pairs()), *public) if each.source not in DEVELOPMENT]


def derived(examples: Iterable[Example]) -> Iterator[Example]:
    """What clashes with an anchor, or does not, does the same with its paraphrase."""
    groups = defaultdict(list)
    for example in examples:
        groups[example.anchor].append(example)
    for anchor, group in groups.items():
        for paraphrase in (each.partner for each in group if each.label == "D"):
            for example in group:
                if example.label in "CN" and example.kind not in ("heading", "exception", "mined"):
                    yield example._replace(anchor=anchor._replace(text=paraphrase.text))


def neighbours(source: str, requirements: Sequence[Requirement]) -> Iterator[Example]:
    """The pairs that the verifier would be asked about, presumed compatible."""
    finder = detector()
    pairs = finder.candidates(requirements)
    for statements, similarity in zip(pairs, finder.similarities(pairs), strict=True):
        pair = finder.phase_two.pair(statements)
        if not (pair.same_claim or proof(pair)) and worth_asking(pair, similarity):
            yield Example("N", "neighbour", source, *statements)


def written_neighbours() -> Iterator[Example]:
    """Each domain's anchors were written as one consistent specification."""
    for domain, anchors in written_anchors().items():
        yield from neighbours(domain, list(map(_placeless, anchors)))


def public_requirements(repository: Path) -> list[Requirement]:
    """With few of the scenarios, which would outnumber all else."""
    sampler = random.Random(0)
    every = by_place(repository).values()
    return [each for each in every if not each.illustrates or sampler.random() < SCENARIO_SHARE]


def public_neighbours(specs: Path) -> Iterator[Example]:
    for name in training_names():
        yield from neighbours(name, public_requirements(specs / name))


class Material:
    def __init__(self, specs: Path | None) -> None:
        self.labelled = labelled(specs)
        known = {example.key for example in self.labelled}
        public = public_neighbours(specs) if specs else ()
        self.extras = {
            "derived": list(derived(self.labelled)),
            "written": [each for each in written_neighbours() if each.source not in DEVELOPMENT],
            "public": [each for each in public if each.key not in known],
        }

    def one_pass(self, shuffler: random.Random) -> list[Example]:
        """Every labelled pair, and a fresh draw of the others."""
        examples = list(self.labelled)
        for name, extras in self.extras.items():
            examples += shuffler.sample(extras, min(len(extras), EXTRAS_PER_PASS[name]))
        return shuffler.sample(examples, len(examples))


def _placeless(statement: Statement) -> Requirement:
    return Requirement("", 1, 1, 1, 1, statement.text, context=statement.context)
