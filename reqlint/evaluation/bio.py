"""Reads BIO-tagged sentences: JSON Lines, or a token and its tag on each line."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from reqlint.errors import ReqlintError
from reqlint.evaluation.sheets import read_text
from reqlint.words import split

KINDS = ("Actor", "Action", "Object", "Property", "Metric", "Operator", "Condition")
TAGS = {"o": "O"} | {f"{at}-{kind}".lower(): f"{at}-{kind}" for at in "BI" for kind in KINDS}
PUNCTUATION = frozenset(".,;:!?()[]\"'“”‘’")
SURROGATE = re.compile("[\ud800-\udfff]")


class Sentence(NamedTuple):
    words: Sequence[str]
    tags: Sequence[str]


def load_sentences(path: Path) -> list[Sentence]:
    """Split into words as the detectors split them. A repeat would leak between folds, and goes."""
    lines = list(enumerate(read_text(path).split("\n"), 1))
    is_json = next((line.lstrip() for _, line in lines if line.strip()), "").startswith("{")
    sentences: dict[Sequence[str], Sentence] = {}
    for given in (_json_lines if is_json else _columns)(path, lines):
        if (sentence := _split_again(given)).words:
            sentences.setdefault(sentence.words, sentence)
    if all(tag == "O" for sentence in sentences.values() for tag in sentence.tags):
        raise ReqlintError(f"{path} has no tagged entity")
    return sorted(sentences.values())


def _json_lines(path: Path, lines: list[tuple[int, str]]) -> Iterator[Sentence]:
    for number, line in lines:
        if not line.strip():
            continue
        place = f"{path}:{number}"
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            raise ReqlintError(f"{place}: not valid JSON; write one object on each line") from None
        fields = row if isinstance(row, dict) else {}
        tokens, labels = fields.get("tokens"), fields.get("labels", fields.get("tags"))
        if not (isinstance(tokens, list) and isinstance(labels, list)):
            raise ReqlintError(f'{place}: each line needs the lists "tokens" and "labels"')
        if len(tokens) != len(labels):
            raise ReqlintError(f"{place}: {len(tokens)} tokens, but {len(labels)} labels")
        if not all(isinstance(token, str) and not SURROGATE.search(token) for token in tokens):
            raise ReqlintError(f"{place}: every token must be text")
        yield Sentence(tokens, [_tag(place, str(label)) for label in labels])


def _columns(path: Path, lines: list[tuple[int, str]]) -> Iterator[Sentence]:
    """As in CoNLL: the token first, the tag last, and an empty line after each sentence."""
    rows = [(number, line.split()) for number, line in lines if not line.startswith("-DOCSTART-")]
    for filled, group in groupby(rows, key=lambda row: bool(row[1])):
        if not filled:
            continue
        tokens, tags = [], []
        for number, cells in group:
            if len(cells) < 2:
                raise ReqlintError(
                    f"{path}:{number}: expected a token and its tag with a space or tab between"
                    ' them, or JSON Lines with "tokens" and "labels"'
                )
            tokens.append(cells[0])
            tags.append(_tag(f"{path}:{number}", cells[-1]))
        yield Sentence(tokens, tags)


def _tag(place: str, label: str) -> str:
    if tag := TAGS.get(label.strip().lower()):
        return tag
    raise ReqlintError(
        f"{place}: unknown tag '{label}'; use O, or B- or I- before one of {', '.join(KINDS)}"
    )


def _split_again(given: Sentence) -> Sentence:
    """The token "file." becomes two words, and its full stop leaves the entity."""
    words: list[str] = []
    tags: list[str] = []
    for token, tag, next_tag in zip(*given, [*given.tags[1:], "O"], strict=False):
        parts = [word.text for word in split(token)]
        inner = [at for at, part in enumerate(parts) if part not in PUNCTUATION] or [0]
        first = inner[0] if tag[0] == "B" else 0
        last = len(parts) if next_tag == f"I{tag[1:]}" else inner[-1]
        words += parts
        tags += [
            "O" if tag == "O" or not first <= at <= last else tag if at == first else f"I{tag[1:]}"
            for at in range(len(parts))
        ]
    return Sentence(tuple(words), tuple(tags))
