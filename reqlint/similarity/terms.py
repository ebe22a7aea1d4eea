"""TF-IDF on fixed weights, so that a vector depends on its own sentence alone."""

import hashlib
import json
import math
import re
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reqlint.words import FUNCTION_WORDS, stem

WEIGHTS_FILE = Path(__file__).parents[1] / "models" / "term-weights.json"
DIMENSIONS = 384
PLACES_PER_TERM = 8
# The parts of HttpClient and max_size count as words, so that prose finds the identifier.
PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")


def terms_of(text: str) -> Counter[str]:
    parts = (part.lower() for part in PART.findall(text))
    return Counter(stem(part) for part in parts if part not in FUNCTION_WORDS)


@cache
def _weights() -> tuple[dict[str, float], float]:
    table = json.loads(WEIGHTS_FILE.read_bytes())
    return table["terms"], table["unseen"]


@lru_cache(maxsize=1 << 15)
def _hashed(term: str) -> tuple[NDArray[np.uint16], NDArray[np.float64]]:
    """Signed hashing keeps cosines, near enough, in a fixed number of dimensions."""
    digest = hashlib.blake2b(term.encode(), digest_size=2 * PLACES_PER_TERM).digest()
    numbers = np.frombuffer(digest, "<u2")
    return (numbers >> 1) % DIMENSIONS, (numbers & 1) * 2.0 - 1.0


def term_vector(text: str) -> NDArray[np.float64]:
    weights, unseen = _weights()
    vector = np.zeros(DIMENSIONS)
    for term, count in terms_of(text).items():
        places, signs = _hashed(term)
        np.add.at(vector, places, signs * (1 + math.log(count)) * weights.get(term, unseen))
    return vector / (np.linalg.norm(vector) or 1.0)
