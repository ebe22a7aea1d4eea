"""Turns labelled pairs and consistent specifications into what the verifier is trained on."""

import random
import re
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
EXTRAS_PER_PASS = {"derived": 1000, "written": 2500, "mined": 3000, "public": 1000}
MOVED_SHARE = 0.55
LEANS_ON_CONTEXT = re.compile(r"(?:it|this|these|they|the (?:component|module|method))\b", re.I)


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
        yield from neighbours(domain, list(map(placeless, anchors)))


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
        examples = labelled(specs)
        known = {example.key for example in examples}
        public = list(public_neighbours(specs)) if specs else []
        written = [each for each in written_neighbours() if each.source not in DEVELOPMENT]
        self.labelled = [each for each in examples if (each.kind, each.label) != ("mined", "N")]
        self.extras = {
            "derived": list(derived(examples)),
            "written": written,
            "mined": [each for each in examples if (each.kind, each.label) == ("mined", "N")],
            "public": [each for each in public if each.key not in known],
        }
        self.near: dict[Statement, list[Statement]] = defaultdict(list)
        for each in (*written, *public):
            if each.anchor.context != each.partner.context:
                self.near[each.anchor].append(each.partner)
                self.near[each.partner].append(each.anchor)

    def one_pass(self, shuffler: random.Random) -> list[Example]:
        """Every written pair, and a fresh draw of the others."""
        examples = list(self.labelled)
        for name, extras in self.extras.items():
            examples += shuffler.sample(extras, min(len(extras), EXTRAS_PER_PASS[name]))
        return [self.moved(each, shuffler) for each in shuffler.sample(examples, len(examples))]

    def moved(self, example: Example, shuffler: random.Random) -> Example:
        """Often with the partner put under the headings of one of the anchor's neighbours.

        Neighbours are compatible and mostly stand under other headings, while written partners
        mostly share the anchor's. Unmoved, they teach that other headings mean no conflict.
        """
        anchor, partner = example.anchor, example.partner
        if (
            example.kind in ("heading", "mined", "neighbour")
            or anchor.context != partner.context
            or anchor not in self.near
            or LEANS_ON_CONTEXT.match(anchor.text)
            or LEANS_ON_CONTEXT.match(partner.text)
            or shuffler.random() > MOVED_SHARE
        ):
            return example
        neighbour = shuffler.choice(self.near[anchor])
        return example._replace(partner=neighbour._replace(text=partner.text))


def placeless(statement: Statement) -> Requirement:
    return Requirement("", 1, 1, 1, 1, statement.text, context=statement.context)
