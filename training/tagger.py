"""Rebuilds the entity tagger: `python -m training.tagger [BIO_JSONL]`.

Prints its scores on the held-out groups, and on the file if one is given.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import sklearn_crfsuite

from reqlint.entities.features import features
from reqlint.entities.tagger import SHIPPED_MODEL, Tagger, entities_of, shipped_tagger
from reqlint.words import split

SENTENCES = Path(__file__).parent / "entities"
HELD_OUT = ("education", "automotive", "databases")
KINDS = {
    "A": "Actor", "V": "Action", "O": "Object", "P": "Property",
    "M": "Metric", "R": "Operator", "C": "Condition",
}  # fmt: skip
SPAN = re.compile(r"\{([^{}]+)\|([A-Z])\}")

Tagged = tuple[list[str], list[str]]


def plain(line: str) -> str:
    return SPAN.sub(r"\1", line)


def tagged(line: str) -> Tagged:
    words = split(plain(line))
    tags = ["O"] * len(words)
    for span in SPAN.finditer(line):
        start = len(plain(line[: span.start()]))
        within = [at for at, word in enumerate(words) if start <= word.start < start + len(span[1])]
        for at in within:
            tags[at] = f"{'B' if at == within[0] else 'I'}-{KINDS[span[2]]}"
    return [word.text for word in words], tags


def lines(held_out: bool) -> list[str]:
    files = [
        file for file in sorted(SENTENCES.glob("*.txt")) if (file.stem in HELD_OUT) == held_out
    ]
    return [line for file in files for line in file.read_text("utf-8").splitlines() if line]


def train(sentences: list[Tagged], file: Path) -> None:
    crf = sklearn_crfsuite.CRF(
        c1=0.1, c2=0.1, max_iterations=100, all_possible_transitions=True, model_filename=str(file)
    )
    crf.fit([features(words) for words, _ in sentences], [tags for _, tags in sentences])


def scores(tag: Tagger, sentences: Iterable[Tagged]) -> dict[str, dict[str, float]]:
    """F1 over whole spans and over words, for the kinds that the sentences are labelled with."""
    sentences = list(sentences)
    kinds = {label[2:] for _, labels in sentences for label in labels if label != "O"}
    counts: Counter[tuple[str, str, str]] = Counter()
    for words, labels in sentences:
        spans = [set(entities_of(tags)) for tags in (labels, tag(words))]
        by_word = [{(kind, at) for kind, *run in each for at in range(*run)} for each in spans]
        for unit, (expected, found) in (("spans", spans), ("words", by_word)):
            for tally, items in (("all", [*expected, *found]), ("right", [*expected & found])):
                for kind in (item[0] for item in items if item[0] in kinds):
                    counts.update([(unit, kind, tally), (unit, "micro", tally)])
    return {
        unit: {
            kind: round(2 * counts[unit, kind, "right"] / counts[unit, kind, "all"], 2)
            for kind in ("micro", *sorted(kinds))
        }
        for unit in ("spans", "words")
    }


def main() -> None:
    train([tagged(line) for line in lines(held_out=False)], SHIPPED_MODEL)
    tag = shipped_tagger()
    print("held out:", scores(tag, map(tagged, lines(held_out=True))))
    for name in sys.argv[1:]:
        rows = map(json.loads, Path(name).read_text("utf-8").splitlines())
        print(f"{name}:", scores(tag, ((row["tokens"], row["labels"]) for row in rows)))


if __name__ == "__main__":
    main()
