"""Rebuilds the entity tagger: `python -m training.tagger [BIO_FILE]`.

Prints its scores on the held-out groups, and on the file if one is given.
"""

import re
import sys
from pathlib import Path

from reqlint.entities.tagger import SHIPPED_MODEL, shipped_tagger
from reqlint.evaluation import crf, entity_report
from reqlint.evaluation.bio import Sentence, load_sentences
from reqlint.words import split

SENTENCES = Path(__file__).parent / "entities"
HELD_OUT = ("education", "automotive", "databases")
KINDS = {
    "A": "Actor", "V": "Action", "O": "Object", "P": "Property",
    "M": "Metric", "R": "Operator", "C": "Condition",
}  # fmt: skip
SPAN = re.compile(r"\{([^{}]+)\|([A-Z])\}")


def plain(line: str) -> str:
    return SPAN.sub(r"\1", line)


def tagged(line: str) -> Sentence:
    words = split(plain(line))
    tags = ["O"] * len(words)
    for span in SPAN.finditer(line):
        start = len(plain(line[: span.start()]))
        within = [at for at, word in enumerate(words) if start <= word.start < start + len(span[1])]
        for at in within:
            tags[at] = f"{'B' if at == within[0] else 'I'}-{KINDS[span[2]]}"
    return Sentence([word.text for word in words], tags)


def lines(held_out: bool) -> list[str]:
    files = [
        file for file in sorted(SENTENCES.glob("*.txt")) if (file.stem in HELD_OUT) == held_out
    ]
    return [line for file in files for line in file.read_text("utf-8").splitlines() if line]


def main() -> None:
    sentences = [tagged(line) for line in lines(held_out=False)]
    SHIPPED_MODEL.write_bytes(crf.train(sentences, crf.Penalties()))
    tests = {"held out": [tagged(line) for line in lines(held_out=True)]}
    tests |= {name: load_sentences(Path(name)) for name in sys.argv[1:]}
    for name, test in tests.items():
        print(f"{name}:\n{entity_report.table(crf.score(shipped_tagger(), test))}\n")


if __name__ == "__main__":
    main()
