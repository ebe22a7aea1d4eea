"""Tags the entities of a statement with a CRF."""

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import pycrfsuite

from reqlint.entities.features import features
from reqlint.errors import ReqlintError

SHIPPED_MODEL = Path(__file__).parents[1] / "models" / "entities.crfsuite"
SIGNATURE = b"reqlint-ner"
FORMAT_VERSION = 1
"""Of a team's own model. Raise it whenever the features change."""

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


class CrfTagger:
    def __init__(self, model: bytes) -> None:
        self._model = model  # CRFsuite reads from this buffer without owning it.
        self._crf = pycrfsuite.Tagger()
        self._crf.open_inmemory(model)

    def __call__(self, words: Sequence[str]) -> list[str]:
        return list(self._crf.tag(features(words)))


def shipped_tagger() -> Tagger:
    return CrfTagger(SHIPPED_MODEL.read_bytes())


def load_tagger(ner_model: str) -> Tagger:
    """The model that the setting names, or else the shipped one."""
    return CrfTagger(_stored_model(ner_model)) if ner_model else shipped_tagger()


def tagger_version(ner_model: str) -> str:
    return _checksum(_stored_model(ner_model) if ner_model else SHIPPED_MODEL.read_bytes()).decode()


def packed_model(model: bytes) -> bytes:
    """What `reqlint train-ner` stores. CRFsuite crashes on a damaged model, hence the checksum."""
    return b"%b %d %b\n%b" % (SIGNATURE, FORMAT_VERSION, _checksum(model), model)


def _stored_model(path: str) -> bytes:
    try:
        header, _, model = Path(path).read_bytes().partition(b"\n")
    except OSError as error:
        raise ReqlintError(f"cannot read the ner-model {path}: {error.strerror}") from None
    fields = header.split()
    if fields[:1] != [SIGNATURE]:
        cause = "is not an entity model"
    elif fields[1:2] != [b"%d" % FORMAT_VERSION]:
        cause = f"is not in format {FORMAT_VERSION}, which this reqlint reads"
    elif fields[2:] != [_checksum(model)]:
        cause = "is damaged"
    else:
        return model
    raise ReqlintError(f"the ner-model {path} {cause}; make it again with `reqlint train-ner`")


def _checksum(model: bytes) -> bytes:
    return b"%x-%x" % (len(model), zlib.crc32(model))
