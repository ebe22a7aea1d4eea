"""Both requirements cannot hold.

It finds negation, amounts with no value in common, exclusive values, opposites, "only", order,
and two reactions to one trigger. Change or remove one side, or state the exception in it.

Reported:
    Passwords shall be at least 12 characters long.
    Passwords shall be at most 8 characters long.

Not reported:
    Passwords shall be at least 12 characters long.
    Passwords shall be at most 64 characters long.
"""

import re

from reqlint.entities.intervals import Relation
from reqlint.entities.modality import Strength, exclude_each_other
from reqlint.model import Rule, Span, Verdict
from reqlint.rules.pair import Opinion, Pair
from reqlint.rules.wording import amount_spans, differing_spans, modal_spans, pointing
from reqlint.settings import Thresholds

REASON = "{} cannot hold together with {}"
PARTIAL = re.compile(r"\b(?:some|certain|other|either)\b", re.I)
# A product can support 9600 baud and 115200 baud, or beep at 80 % and at 100 %.
ADDS_A_CASE = re.compile(
    r"\b(?:support|accept|offer|provid|allow|handl|able|option|preset|includ|at|after|before"
    r"|sell|ship|stock|remind|notify|warn|alert)(?:e|s|ed|er|ing)?\b",
    re.I,
)


def prove(pair: Pair) -> Verdict | None:
    if not pair.provable or PARTIAL.search(pair.first.text):
        return None
    if pair.same_amounts and exclude_each_other(pair.first.modality, pair.second.modality):
        return pointing(Rule.CONTRADICTION, pair, modal_spans(pair), REASON)
    if pair.relation is Relation.DISJOINT and _both_demand_amounts(pair):
        return pointing(Rule.CONTRADICTION, pair, amount_spans(pair), REASON)
    return None


def believe(pair: Pair, opinion: Opinion, thresholds: Thresholds) -> Verdict | None:
    if opinion.conflict < thresholds.error:
        return None
    return pointing(Rule.CONTRADICTION, pair, clashing_spans(pair), REASON)


def clashing_spans(pair: Pair) -> tuple[Span, Span]:
    return amount_spans(pair) if pair.amounts_clash else differing_spans(pair)


def _both_demand_amounts(pair: Pair) -> bool:
    assert pair.amounts
    modalities = pair.first.modality, pair.second.modality
    if any(modality.negated for modality in modalities) or not pair.one_amount_differs:
        return False
    if pair.amounts.first.is_bound or pair.amounts.second.is_bound:
        return True
    permitted = any(modality.strength is Strength.PERMITS for modality in modalities)
    return not (permitted or ADDS_A_CASE.search(pair.first.text[: pair.amounts.first.span[0]]))
