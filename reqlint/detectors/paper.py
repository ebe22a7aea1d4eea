"""The published detector: a similarity cutoff, then the overlap of entities."""

from collections.abc import Collection, Sequence

from reqlint.cache import Cache
from reqlint.model import Clash, Requirement
from reqlint.paper.embedding import Embedding
from reqlint.paper.entities import EntityFilter, Tagged, overlap_ratio
from reqlint.paper.neighbours import Neighbour, cosine, nearest
from reqlint.progress import Progress
from reqlint.rules import conflict
from reqlint.settings import Settings

Sides = tuple[Requirement, Requirement]


class PaperDetector:
    def __init__(self, settings: Settings, cache: Cache, progress: Progress) -> None:
        self._paper = settings.paper
        self._embedding = Embedding(settings, cache, progress)
        self._filter = EntityFilter(settings)
        self._requirements: list[Requirement] = []
        self._texts: list[str] = []
        self._neighbours: list[list[Neighbour]] = []

    def find(
        self, requirements: Sequence[Requirement], focus: Collection[Requirement] | None = None
    ) -> list[Clash]:
        self._fit(requirements)
        cutoff = self._embedding.cutoff(self._paper)
        clashes: dict[frozenset[int], Clash] = {}
        for row, neighbours in enumerate(self._neighbours):
            if neighbours[0].similarity < cutoff:
                continue
            others = [self._texts[neighbour.row] for neighbour in neighbours]
            best, ratio = self._filter.best_match(self._texts[row], others)
            partner, similarity = neighbours[best]
            sides = self._requirements[row], self._requirements[partner]
            if ratio >= self._paper.overlap and (focus is None or any(s in focus for s in sides)):
                clashes.setdefault(frozenset((row, partner)), self._clash(sides, similarity))
        return list(clashes.values())

    def judge(self, pairs: Sequence[Sides]) -> list[Clash | None]:
        similarities, cutoff = self._similarities(pairs)
        return [
            self._confirmed(pair, similarity) if similarity >= cutoff else None
            for pair, similarity in zip(pairs, similarities, strict=True)
        ]

    def similar(self, requirement: Requirement) -> list[tuple[Requirement, float]]:
        if not self._neighbours or requirement not in self._requirements:
            return []
        neighbours = self._neighbours[self._requirements.index(requirement)]
        return [(self._requirements[row], similarity) for row, similarity in neighbours]

    def evidence(self, first: Requirement, second: Requirement) -> list[tuple[str, str]]:
        (similarity,), cutoff = self._similarities([(first, second)])
        lines = [("similarity", f"{similarity:.2f} by {self._embedding.name}; cutoff {cutoff:.2f}")]
        if self._filter.name == "none":
            return lines
        one, other = self._filter.read(first.text), self._filter.read(second.text)
        shares = (
            f"{overlap_ratio(one, other):.2f} of the first, {overlap_ratio(other, one):.2f} of the"
            f" second; {self._paper.overlap:.2f} of either is enough"
        )
        entities = [("first", _listed(one)), ("second", _listed(other))]
        return [*lines, *entities, ("entity overlap", shares)]

    def _fit(self, requirements: Sequence[Requirement]) -> None:
        # In order of text, so that a requirement's place in a file breaks no tie.
        ordered = sorted(requirements, key=lambda each: (each.text, each[:3]))
        texts = [requirement.text for requirement in ordered]
        if len(texts) < 2:
            self._neighbours = []
        elif texts != self._texts:
            vectors = self._embedding.vectors(texts, self._paper)
            self._neighbours = nearest(vectors, self._paper.neighbours)
        self._requirements, self._texts = ordered, texts

    def _similarities(self, pairs: Sequence[Sides]) -> tuple[list[float], float]:
        """Among the requirements of the last `find`, with the cutoff that applies."""
        # Pairs that stand alone, as in `reqlint compare`, give UMAP nothing to fit.
        paper = self._paper if self._neighbours else self._paper._replace(umap=False)
        texts = [side.text for pair in pairs for side in pair]
        vectors = self._embedding.vectors(texts + self._texts, paper) if pairs else None
        scores = [cosine(vectors, row, row + 1) for row in range(0, len(texts), 2)]
        return scores, self._embedding.cutoff(paper)

    def _confirmed(self, pair: Sides, similarity: float) -> Clash | None:
        for candidate, other in (pair, pair[::-1]):
            if self._filter.best_match(candidate.text, [other.text])[1] >= self._paper.overlap:
                clash = self._clash((candidate, other), similarity)
                in_order = candidate is pair[0]
                return clash if in_order else Clash(*pair, clash.verdict.swapped())
        return None

    def _clash(self, sides: Sides, similarity: float) -> Clash:
        candidate, other = (self._filter.read(side.text) for side in sides)
        return Clash(*sides, conflict.verdict(candidate, other, similarity))


def _listed(tagged: Tagged) -> str:
    return "; ".join(f'{each.kind} "{tagged.quote(each)}"' for each in tagged.entities) or "none"
