"""Phase II: the words inside a requirement's entities, and the share that another has too."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from reqlint.entities.numbers import VALUES
from reqlint.entities.tagger import Entity, Tagger, entities_of, load_tagger
from reqlint.entities.units import unit_named
from reqlint.errors import ReqlintError
from reqlint.paper.extras import from_extra
from reqlint.settings import Settings
from reqlint.words import Word, split

DEFAULT_NER = "software"
GENERAL_KINDS = {"NN": "Noun", "VB": "Verb"}
NLTK_TAGGER = "averaged_perceptron_tagger_eng"
REMEMBERED_TEXTS = 16384


class Tagged(NamedTuple):
    text: str
    words: Sequence[Word]
    entities: Sequence[Entity]

    def quote(self, entity: Entity) -> str:
        return self.text[self.words[entity.first].start : self.words[entity.end - 1].end]

    @property
    def counted_words(self) -> list[Word]:
        """Without units: the paper finds "20 kilometers" and "20 miles" to overlap in full."""
        return [
            self.words[at]
            for entity in self.entities
            for at in range(entity.first, entity.end)
            if any(map(str.isalnum, self.words[at].text)) and not self._is_unit(at)
        ]

    @property
    def tokens(self) -> frozenset[str]:
        return frozenset(word.lower for word in self.counted_words)

    def _is_unit(self, at: int) -> bool:
        before = self.words[at - 1].lower if at else ""
        return (before[:1].isdigit() or before in VALUES) and bool(unit_named(self.words[at].text))


def tagged(text: str, tag: Tagger) -> Tagged:
    words = split(text)
    entities = entities_of(tag([word.text for word in words])) if words else []
    # The shipped CRF also marks conditions, which the paper does not know.
    return Tagged(text, words, [entity for entity in entities if entity.kind != "Condition"])


def overlap_ratio(candidate: Tagged, other: Tagged) -> float:
    tokens = candidate.tokens
    return len(tokens & other.tokens) / len(tokens) if tokens else 0.0


def general_tagger() -> Tagger:
    try:
        tagger = from_extra("nltk.tag.perceptron").PerceptronTagger()
    except (LookupError, OSError, ValueError):
        raise ReqlintError(
            "--ner general needs NLTK's part-of-speech tagger; run:"
            f" python -m nltk.downloader {NLTK_TAGGER}"
        ) from None
    return lambda words: [
        f"B-{GENERAL_KINDS[part[:2]]}" if part[:2] in GENERAL_KINDS else "O"
        for _, part in tagger.tag(list(words))
    ]


class EntityFilter:
    def __init__(self, settings: Settings) -> None:
        self.name = settings.ner or DEFAULT_NER
        self._ner_model = settings.ner_model

    @cached_property
    def read(self) -> Callable[[str], Tagged]:
        tag = self._tagger()
        return lru_cache(REMEMBERED_TEXTS)(lambda text: tagged(text, tag))

    def best_match(self, candidate: str, others: Sequence[str]) -> tuple[int, float]:
        """The first of the others with the greatest overlap, and that overlap."""
        if self.name == "none":
            return 0, 1.0
        ratios = [overlap_ratio(self.read(candidate), self.read(other)) for other in others]
        return ratios.index(max(ratios)), max(ratios)

    def _tagger(self) -> Tagger:
        if self.name == "none":
            return lambda words: ["O"] * len(words)
        return general_tagger() if self.name == "general" else load_tagger(self._ner_model)
