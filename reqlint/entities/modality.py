"""How strongly a statement demands, and whether it demands or forbids."""

import re
from enum import IntEnum
from typing import NamedTuple

from reqlint.model import Span


class Strength(IntEnum):
    PERMITS = 1
    RECOMMENDS = 2
    REQUIRES = 3


class Modality(NamedTuple):
    strength: Strength
    negated: bool
    spans: tuple[Span, ...]
    """The modal verb first, then the other words that negate it; none in the plain present."""


NOT = r"(?:,? \w+ly,?)? (?:not|never|no longer|at no time|under no circumstances)(?! only\b)"
BE = r"(?:is|are|shall be|must be|will be)"
BARRED = r"(?:prohibited|forbidden|prevented|barred) (?:from|to)"
# The first form that matches at a place wins, so longer forms come first.
FORMS = (
    (r"may or may not", Strength.PERMITS, False),
    (
        rf"need not|needn't|do(?:es)? not (?:need|have) to|{BE} not required to",
        Strength.PERMITS,
        True,
    ),
    (rf"{BE} {BARRED}|{BE} (?:not allowed|not permitted|unable) to", Strength.REQUIRES, True),
    (rf"(?:shall|must|will|may|can){NOT}|cannot|(?:can|won|shan|mustn)'t", Strength.REQUIRES, True),
    (rf"(?:should|ought){NOT}|shouldn't", Strength.RECOMMENDS, True),
    (rf"shall|must|will|{BE} required to|(?:has|have|needs?) to", Strength.REQUIRES, False),
    (rf"should|ought to|{BE} (?:recommended|advised|encouraged) to", Strength.RECOMMENDS, False),
    (rf"may|can|{BE} (?:allowed|permitted) to", Strength.PERMITS, False),
)
MODAL = re.compile(r"\b(?:" + "|".join(f"({form})" for form, _, _ in FORMS) + r")\b", re.I)
FORMAL = re.compile(r"shall|must|should|(?-i:MAY)", re.I)
PLAIN_NEGATION = re.compile(r"\b(?:(?:do|does|is|are)(?: not|n't)|never)\b", re.I)
NO_SUBJECT = re.compile(
    r"(?:^|, |\bthen )(no)\b(?! (?:more|less|fewer|later|earlier|longer)\b)", re.I
)
CONDITION_OPENING = re.compile(r"(?:when|whenever|if|while|where|unless|once|given)\b[^,]*,", re.I)


def read_modality(text: str) -> Modality:
    modals = list(MODAL.finditer(text))
    opening = CONDITION_OPENING.match(text)
    start = opening.end() if opening else 0
    # "Users who can log in shall ...": the formal word is the demand.
    main = next((modal for modal in modals if FORMAL.match(modal[0])), None) or next(
        (modal for modal in modals if modal.start() >= start), None
    )
    if main is None:
        negation = PLAIN_NEGATION.search(text, start)
        return Modality(Strength.REQUIRES, bool(negation), (negation.span(),) if negation else ())
    _, strength, negated = FORMS[(main.lastindex or 1) - 1]
    nobody = NO_SUBJECT.search(text, 0, main.start())
    if nobody and "," not in text[nobody.end() : main.start()]:
        return Modality(
            Strength.REQUIRES if strength is Strength.PERMITS else strength,
            not negated,
            (main.span(), nobody.span(1)),
        )
    return Modality(strength, negated, (main.span(),))


def exclude_each_other(first: Modality, second: Modality) -> bool:
    """Whether one act cannot be under both. "May" and "need not" can go together."""
    both_permit = first.strength is second.strength is Strength.PERMITS
    return first.negated != second.negated and not both_permit
