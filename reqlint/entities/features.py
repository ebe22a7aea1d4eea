"""What the CRF sees of each word: the paper's features, and its place around the modal verb."""

import re
from collections.abc import Sequence
from functools import lru_cache

from reqlint.entities.labels import MODALS
from reqlint.entities.numbers import VALUES
from reqlint.entities.units import unit_named
from reqlint.words import FUNCTION_WORDS

OPENERS = frozenset(
    """when whenever if while where unless during after before once until upon given
    except so , then to that which""".split()
)


@lru_cache(maxsize=1 << 14)
def shape(word: str) -> str:
    """Capitals, letters and digits, each run as one sign: "HttpClient2" is "AaAa0"."""
    if word.lower() in FUNCTION_WORDS:
        return word.lower()
    if word.lower() in VALUES or word[:1].isdigit():
        return "0"
    if unit_named(word):
        return "unit"
    runs = re.sub(r"\d+", "0", re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", word)))[:5]
    ending = re.search("(?:ed|ing|ly|s)$", word)
    return f"{runs}+{ending[0]}" if ending else runs


def features(words: Sequence[str]) -> list[list[str]]:
    lower = ["<", "<", *(word.lower() for word in words), ">", ">"]
    shapes = ["<", "<", *map(shape, words), ">", ">"]
    modal = next((at for at, word in enumerate(lower) if word in MODALS), None)
    passive = modal is not None and "be" in lower[modal + 1 : modal + 3]
    opener, rows = "", []
    for at in range(2, len(words) + 2):
        word = lower[at]
        opener = word if word in OPENERS else "modal" if word in MODALS else opener
        distance = "none" if modal is None else max(-4, min(4, at - modal))
        side = "none" if modal is None else at > modal
        rows.append(
            [
                "bias",
                f"word={word}",
                f"end={word[-3:]}",
                f"start={word[:4]}",
                f"shape={shapes[at]}",
                f"word-1={lower[at - 1]}",
                f"word+1={lower[at + 1]}",
                f"word-2={lower[at - 2]}",
                f"shape+2={shapes[at + 2]}",
                f"shapes-={shapes[at - 1]} {shapes[at]}",
                f"shapes+={shapes[at]} {shapes[at + 1]}",
                f"shapes--={shapes[at - 2]} {shapes[at - 1]}",
                f"shapes++={shapes[at]} {shapes[at + 1]} {shapes[at + 2]}",
                f"modal={distance} {passive}",
                f"clause={opener} {side}",
                f"clause shape={opener} {side} {shapes[at]}",
            ]
        )
    return rows
