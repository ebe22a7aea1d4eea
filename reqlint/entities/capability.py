"""Statements that add something a product can do, and rule nothing out."""

import math
import re

from reqlint.entities.analysis import Analysis

OFFERS = re.compile(
    r" (?:support|offer|allow|let|be (?:able|possible) to|be capable of"
    r"|provide (?:an?|the) (?:mechanism|interface|way|means|option|ability|capability))\b",
    re.I,
)
RESTRICTS = re.compile(
    r"\b(?:only|not?|never|without|solely|exclusively|alone|single|exactly|default|instead"
    r"|regardless|unless|except|always|even|mandatory)\b",
    re.I,
)


def only_adds_a_capability(analysis: Analysis) -> bool:
    spans = analysis.modality.spans
    offers = bool(spans and OFFERS.match(analysis.text, spans[0][1]))
    capped = any(each.is_bound and math.isfinite(each.high) for each in analysis.quantities)
    return offers and not (capped or analysis.modality.negated or RESTRICTS.search(analysis.text))
