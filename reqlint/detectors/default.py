"""The default detector: neighbours by similarity, then entities, proofs and the verifier."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import TypeVar

from reqlint.cache import Cache
from reqlint.detectors.evidence import evidence_lines
from reqlint.detectors.judge import Judge, Statements
from reqlint.entities.labels import template_of
from reqlint.entities.modality import FORMAL, read_modality
from reqlint.model import Clash, Requirement, Statement, Verdict, statement_of
from reqlint.progress import Progress
from reqlint.rules import kinship
from reqlint.settings import Settings
from reqlint.similarity.encoder import Encoder, similarity
from reqlint.similarity.index import Index
from reqlint.versions import code_version

# Past this many pairs between the copies of two sentences, each copy meets only one other.
MAX_COPY_PAIRS = 100

Copy = TypeVar("Copy", Requirement, Statement)


class DefaultDetector:
    def __init__(self, settings: Settings, cache: Cache, progress: Progress, project: str) -> None:
        encoder = Encoder(settings.encoder_folder, progress)
        version = encoder.version + code_version("entities", "detectors/default.py")
        self.index = Index(encoder, settings.thresholds, _traits, version, cache, progress)
        self.phase_two = Judge(settings, self.similarities, version, cache, progress)
        self._project = project
        self._places: dict[Statement, list[Requirement]] = {}
        self._statements: dict[str, list[Statement]] = {}

    def find(
        self, requirements: Sequence[Requirement], focus: Collection[Requirement] | None = None
    ) -> list[Clash]:
        pairs = self.candidates(requirements, focus)
        verdicts = self.phase_two.verdicts(pairs)
        if focus is None:
            self.phase_two.forget_all_but(pairs)
        clashes = (
            _clash(first, second, verdict)
            for (one, other), verdict in verdicts.items()
            for first, second in _between(self._places[one], self._places[other])
            if focus is None or first in focus or second in focus
        )
        return [clash for clash in clashes if clash]

    def candidates(
        self, requirements: Sequence[Requirement], focus: Collection[Requirement] | None = None
    ) -> list[Statements]:
        """Phase I."""
        places: dict[Statement, list[Requirement]] = {}
        for requirement in requirements:
            places.setdefault(statement_of(requirement), []).append(requirement)
        statements: dict[str, list[Statement]] = {}
        for statement in places:
            statements.setdefault(statement.text, []).append(statement)
        self.index.update(statements, self._project)
        self._places, self._statements = places, statements

        texts = statements if focus is None else {each.text for each in focus}
        repeats = [(text, text) for text in texts if len(statements[text]) > 1]
        pairs = [
            (first, second) if first <= second else (second, first)
            for one, other in self.index.table.candidates(None if focus is None else texts)
            + repeats
            for first, second in _between(statements[one], statements[other])
        ]
        pairs += [
            (each, each) for text in texts for each in statements[text] if len(places[each]) > 1
        ]
        if focus is None:
            return pairs
        changed = set(map(statement_of, focus))
        return [pair for pair in pairs if not changed.isdisjoint(pair)]

    def judge(self, pairs: Sequence[tuple[Requirement, Requirement]]) -> list[Clash | None]:
        ordered = [sorted(pair, key=statement_of) for pair in pairs]
        statements = [(statement_of(first), statement_of(second)) for first, second in ordered]
        verdicts = self.phase_two.verdicts(statements)
        return [
            _clash(first, second, verdicts[key]) if key in verdicts else None
            for (first, second), key in zip(ordered, statements, strict=True)
        ]

    def similar(self, requirement: Requirement) -> list[tuple[Requirement, float]]:
        if requirement.text not in self._statements:
            return []
        return [
            (other, score)
            for text, score in [
                (requirement.text, 1.0),
                *self.index.table.nearest(requirement.text),
            ]
            for statement in self._statements[text]
            for other in self._places[statement]
            if other != requirement
        ]

    def evidence(self, first: Requirement, second: Requirement) -> list[tuple[str, str]]:
        statements = statement_of(first), statement_of(second)
        return evidence_lines(self.phase_two, statements, self.similarities([statements])[0])

    def similarities(self, pairs: Sequence[Statements]) -> list[float]:
        vectors = self.index.vectors([statement.text for pair in pairs for statement in pair])
        return list(map(similarity, vectors[::2], vectors[1::2]))


def _traits(text: str) -> tuple[str, bool, bool]:
    scenario = ", then " in text and not FORMAL.search(text)
    return template_of(text), read_modality(text).negated, scenario


def _between(some: list[Copy], others: list[Copy]) -> Iterable[tuple[Copy, Copy]]:
    if len(some) * len(others) > MAX_COPY_PAIRS:
        return _sparsely_between(some, others)
    return combinations(some, 2) if some is others else product(some, others)


def _sparsely_between(some: list[Copy], others: list[Copy]) -> Iterator[tuple[Copy, Copy]]:
    yield from ((some[0], other) for other in others if other is not some[0])
    if some is not others:
        yield from ((one, others[0]) for one in some[1:])


def _clash(first: Requirement, second: Requirement, verdict: Verdict) -> Clash | None:
    adjusted = kinship.adjusted(verdict, first, second)
    return Clash(first, second, adjusted) if adjusted else None
