"""Which part of the system a statement speaks of."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from reqlint.entities.analysis import Analysis
from reqlint.words import content_stems

PRONOUN = re.compile(r"(?:(?:when|if|while|once) )?(?:it|they|this|these|such|its|their)\b", re.I)
POINTS_OUTSIDE = re.compile(
    r"^(?:however|thus|therefore|otherwise|also|then|additionally|furthermore|in addition)\b"
    r"|\b(?:this|these|such an?|the following|(?:shown|\w+ed) (?:above|below)(?! \d))\b",
    re.I,
)
STAND_INS = (
    "api|call|callback|class|command|component|driver|endpoint|field|function|implementation"
    "|interface|method|module|operation|option|parameter|plugin|screen|page|directive"
    "|device|unit"
)
STAND_IN = re.compile(rf"\b(?:the|this) (?:{STAND_INS})\b|^(?:{STAND_INS})s?\b", re.I)
WHOLE_PRODUCT = re.compile(r"(?:the )?(?:system|software|application|app|product|tool)$", re.I)
BARE_NAME = re.compile(r"(?:[A-Z][a-z]+)*[A-Z][a-z]*[a-rt-z](?:\(\))?|[a-z]\w*(?:\(\))?")
CONDITION_HEADING = re.compile(
    r"^(?:when|if|while|unless|during|on|for|in|with|without|as an?|i want)\b|\bconditions?\b"
    r"|\b(?:mode|tier|edition|variant|plan|profile|only)$"
    r"|\b(?:linux|windows|macos|android|ios|offline|online)\b",
    re.I,
)
ALTERNATIVES_HEADING = re.compile(
    r"\b(?:modes|platforms|tiers|plans|editions|variants|profiles|markets|regions|channels"
    r"|classes|states|environments)$",
    re.I,
)


class Subject(Enum):
    NAMED = auto()
    PRODUCT = auto()
    """The system as a whole, or the component that the file is about."""
    FROM_CONTEXT = auto()


def subject_of(analysis: Analysis, context: Sequence[str]) -> Subject:
    spans = analysis.modality.spans
    lead = analysis.text[: spans[0][0]] if spans else analysis.text
    subject = re.split(r"(?i), (?:then )?|\bthen ", lead)[-1].strip()
    if not subject or PRONOUN.match(lead) or STAND_IN.search(lead):
        return Subject.FROM_CONTEXT
    if WHOLE_PRODUCT.match(subject):
        return Subject.PRODUCT
    # "The probe" under "Liveness probe".
    noun = re.fullmatch(r"the( \w+)", subject.lower())
    if noun and context and context[-1].lower().endswith(noun[1]):
        return Subject.FROM_CONTEXT
    return Subject.FROM_CONTEXT if BARE_NAME.fullmatch(subject) else Subject.NAMED


def points_outside(text: str) -> bool:
    return bool(POINTS_OUTSIDE.search(text))


def are_parallel(one: Sequence[str], other: Sequence[str]) -> bool:
    """Sections that say the like of two parts: "Logs SDK" and "Metrics SDK"."""

    def stems(context: Sequence[str], beside: Sequence[str]) -> frozenset[str]:
        headings = [*context[-1:], *(heading for heading in context if heading not in beside)]
        return content_stems(" ".join(headings))

    nested = all(heading in other for heading in one) or all(heading in one for heading in other)
    return not (nested or stems(one, other).isdisjoint(stems(other, one)))


def conditions_of(context: Sequence[str]) -> frozenset[str]:
    """The headings that narrow what stands under them."""
    return frozenset(
        heading.lower()
        for above, heading in pairwise(["", *context])
        if CONDITION_HEADING.search(heading) or ALTERNATIVES_HEADING.search(above)
    )
