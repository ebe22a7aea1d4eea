"""Whether one statement is another with a slip mended, or in other words."""

import math
import re
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from typing import NamedTuple

from reqlint.entities.modality import read_modality
from reqlint.entities.numbers import NUMBER, value_of
from reqlint.entities.quantities import read_quantities
from reqlint.words import content_stems

SIMILAR = 0.5
"""Enough where the ID stayed and the other side of the pair did not change."""
CLOSE = 0.75
"""Enough where both sides changed: any less, and one conflict was swapped for another."""
ALMOST_EQUAL = 0.85
"""Enough without an ID."""

_MISSPELT_WORD = 0.8
_MISSPELT_TEXT = 0.95
_NUMBERS = re.compile(rf"(?<!\w){NUMBER}", re.IGNORECASE)


class Wording(NamedTuple):
    demand: tuple[bool, tuple[str, ...]]
    """The polarity, the numbers, and each bound's unit and side, which a rewording keeps."""
    stems: frozenset[str]


@lru_cache(maxsize=1 << 16)
def wording_of(text: str) -> Wording:
    numbers = sorted(str(value_of(found[0]) or found[0]) for found in _NUMBERS.finditer(text))
    bounds = sorted(
        f"{math.isinf(each.low)} {each.unit}" for each in read_quantities(text) if each.is_bound
    )
    return Wording((read_modality(text).negated, (*numbers, *bounds)), content_stems(text))


def likeness(first: str, second: str) -> float:
    """The share of content words that both have, misspelt or not; 0 if they demand otherwise."""
    one, other = wording_of(first), wording_of(second)
    if one.demand != other.demand:
        return 0
    spare = sorted(other.stems - one.stems)
    shared = len(one.stems & other.stems)
    for stem in sorted(one.stems - other.stems):
        for respelt in get_close_matches(stem, spare, n=1, cutoff=_MISSPELT_WORD):
            spare.remove(respelt)
            shared += 1
    words = 2 * shared / max(1, len(one.stems) + len(other.stems))
    letters = SequenceMatcher(None, first, second, autojunk=False)
    if words < ALMOST_EQUAL and letters.quick_ratio() >= _MISSPELT_TEXT:
        return ALMOST_EQUAL if letters.ratio() >= _MISSPELT_TEXT else words
    return words
