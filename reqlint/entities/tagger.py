"""Tags the entities of a statement with a CRF."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import pycrfsuite

from reqlint.entities.features import features

SHIPPED_MODEL = Path(__file__).parents[1] / "models" / "entities.crfsuite"

Tagger = Callable[[Sequence[str]], list[str]]
"""Takes words and gives a BIO tag for each."""


class Entity(NamedTuple):
    kind: str
    """Actor, Action, Object, Property, Metric, Operator or Condition."""
    first: int
    end: int
    """In words; exclusive."""


def entities_of(tags: Sequence[str]) -> list[Entity]:
    entities: list[Entity] = []
    for at, tag in enumerate(tags):
        if tag == "O":
            continue
        if tag[0] == "I" and entities and entities[-1][::2] == (tag[2:], at):
            entities[-1] = entities[-1]._replace(end=at + 1)
        else:
            entities.append(Entity(tag[2:], at, at + 1))
    return entities


def shipped_tagger() -> Tagger:
    crf = pycrfsuite.Tagger()
    crf.open(str(SHIPPED_MODEL))
    return lambda words: list(crf.tag(features(words)))
