"""The same requirement stands twice in one scope.

Sooner or later someone edits one copy and not the other. Remove one, and refer to the other.

Reported:
    The kettle shall beep when the water boils.
    When the water boils, the kettle must beep.

Not reported:
    The portal shall export invoices as PDF.
    The portal shall export invoices as CSV.
"""

from reqlint.model import Rule, Verdict
from reqlint.rules.pair import Opinion, Pair
from reqlint.settings import Thresholds


def prove(pair: Pair) -> Verdict | None:
    if pair.provable and pair.same_amounts and pair.same_polarity and pair.same_strength:
        return _whole(pair, "both make the same demand")
    return None


def believe(pair: Pair, opinion: Opinion, thresholds: Thresholds) -> Verdict | None:
    if opinion.duplicate >= thresholds.duplicate and pair.one_scope:
        return _whole(pair, "both make the same demand, in other words")
    return None


def _whole(pair: Pair, reason: str) -> Verdict:
    marks = ((0, len(pair.first.text)),), ((0, len(pair.second.text)),)
    return Verdict(Rule.DUPLICATE, reason, marks)
