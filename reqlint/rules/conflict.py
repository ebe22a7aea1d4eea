"""The two are worded alike and name the same entities. Only `--profile paper` reports it.

This is the rule of Malik et al. A requirement is a candidate if its nearest neighbour is at least
as similar as `cutoff`. It is a conflict if one of its `neighbours` most similar requirements has
the share `overlap` of its entity words, by default all. Duplicates count as conflicts.

The rule does not read meaning: it misses a contradiction in other words, and reports look-alikes
that can both hold. Change or remove one side, or accept the pair.

Reported:
    The crane shall lift a load of at least 2 tonnes.
    The crane shall lift a load of at least 2 kilograms.

Not reported:
    The crane shall lift a load of at least 2 tonnes.
    The crane shall sound a horn before it moves.
"""

from reqlint.model import Rule, Span, Verdict
from reqlint.paper.entities import Tagged


def verdict(candidate: Tagged, other: Tagged, similarity: float) -> Verdict:
    message = f"both are worded alike (similarity {similarity:.2f})"
    if shared := candidate.tokens & other.tokens:
        message += (
            f", and one has {len(shared)} of the other's {len(candidate.tokens)} entity words"
        )
    return Verdict(Rule.CONFLICT, message, (_marks(candidate, other), _marks(other, candidate)))


def _marks(side: Tagged, other: Tagged) -> tuple[Span, ...]:
    """The runs of words that the other lacks; all of it if there are none."""
    said = {word.lower for word in other.words}
    runs: list[Span] = []
    continues = False
    for word in side.words:
        if word.lower not in said:
            runs.append((runs.pop()[0] if continues else word.start, word.end))
        continues = word.lower not in said
    return tuple(runs) or ((0, len(side.text)),)
