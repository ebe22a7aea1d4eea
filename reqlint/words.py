"""Splitting a statement into words, the same way for both phases."""

import re
from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

import Stemmer

# Names such as max_size, config.xml, --dry-run and 1.2.3 stay whole.
WORD = re.compile(
    r"(?:(?<!\S)(?:--?|\.?/|\.)(?=\w))?\w+(?:(?:[-./']|::?|(?<=\d),(?=\d))\w+)*|[<>!=]=|\S"
)
FILLERS = frozenset(
    """a an the be is are been being that which its their it's of then also both able
    . , ; : ( ) [ ] " ' ` ! ? - – —""".split()
)
FUNCTION_WORDS = FILLERS | frozenset(
    """about after against all and any as at before between but by can cannot do does during each
    either every for from has have if in into is it least less may might more most must neither
    never no nor not on once only onto or other over own per shall should so such than them there
    these they this those through to under unless until up upon via was were when whenever where
    whether while who whose will with within without would""".split()
)


class Word(NamedTuple):
    text: str
    lower: str
    stem: str
    start: int
    end: int

    @property
    def is_content(self) -> bool:
        return self.lower not in FUNCTION_WORDS and any(map(str.isalnum, self.lower))


@lru_cache(maxsize=1 << 16)
def stem(lower: str) -> str:
    # A stemmer holds state, so threads cannot share one.
    return str(Stemmer.Stemmer("english", 0).stemWord(lower)) if lower.isalpha() else lower


def split(text: str) -> list[Word]:
    return [
        Word(match[0], lower := match[0].lower(), stem(lower.removesuffix("'s")), *match.span())
        for match in WORD.finditer(text)
    ]


def content_stems(text: str) -> frozenset[str]:
    return frozenset(word.stem for word in split(text) if word.is_content)


def are_alike(some: Set[str], others: Set[str]) -> bool:
    """Whether at least half of all their words are shared."""
    return 2 * len(some & others) >= len(some | others)
