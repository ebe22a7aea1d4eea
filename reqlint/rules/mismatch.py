"""One thing has two different limits or strengths.

Both can be met, by meeting the stricter, but one of them is out of date and readers cannot tell
which. Keep one, or declare the stricter as a child of the other.

Reported:
    The search shall respond within 2 s.
    The search shall respond within 500 ms.

Not reported:
    The search shall respond within 2 s.
    The export shall finish within 30 s.
"""

from reqlint.entities.intervals import Relation, is_tighter
from reqlint.model import Rule, Verdict
from reqlint.rules.pair import Opinion, Pair
from reqlint.rules.wording import amount_spans, modal_spans, pointing
from reqlint.settings import Thresholds


def prove(pair: Pair) -> Verdict | None:
    if not (pair.provable and pair.same_polarity):
        return None
    if pair.relation is Relation.OTHER_LIMIT and pair.one_amount_differs:
        return _limits(pair)
    return _strengths(pair) if pair.same_amounts and not pair.same_strength else None


def believe(pair: Pair, opinion: Opinion, thresholds: Thresholds) -> Verdict | None:
    if pair.relation is Relation.OTHER_LIMIT and opinion.conflict >= thresholds.error:
        return _limits(pair)
    alike = opinion.mismatch + opinion.duplicate >= thresholds.error
    if alike and opinion.mismatch > opinion.duplicate and not pair.same_strength:
        return _strengths(pair)
    return None


def _limits(pair: Pair) -> Verdict:
    assert pair.amounts
    reason = "one thing has two limits, {} and {}"
    stricter = int(is_tighter(pair.amounts.second, pair.amounts.first))
    return pointing(Rule.MISMATCH, pair, amount_spans(pair), reason)._replace(stricter=stricter)


def _strengths(pair: Pair) -> Verdict:
    reason = "one thing has two strengths, {} and {}"
    stricter = int(pair.second.modality.strength > pair.first.modality.strength)
    return pointing(Rule.MISMATCH, pair, modal_spans(pair), reason)._replace(stricter=stricter)
