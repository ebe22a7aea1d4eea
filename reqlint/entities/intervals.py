"""How the amounts of two statements stand to each other."""

import math
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from reqlint.entities.quantities import Quantity
from reqlint.entities.units import conversion, tolerance


class Relation(StrEnum):
    """From the most telling to the least. The verifier reads these words."""

    DISJOINT = "impossible"
    OTHER_LIMIT = "tighter"
    OTHER_CASES = "separate"
    SATISFIABLE = "fits"
    EQUAL = "equal"


class AmountComparison(NamedTuple):
    relation: Relation
    first: Quantity
    second: Quantity


def relation(first: Quantity, second: Quantity) -> Relation | None:
    """None if they measure different things."""
    if first.unit > second.unit:
        return relation(second, first)
    if first.counted and second.counted and first.counted.isdisjoint(second.counted):
        return None
    first, second = _closed(first), _closed(second)
    converted = conversion(second.unit, first.unit)
    if converted is None:
        return None
    factor, offset = converted
    share = tolerance(first.unit, second.unit)

    def snapped(bound: float) -> float:
        value = bound * factor + offset
        near = (own for own in first[:2] if math.isclose(own, value, rel_tol=share, abs_tol=1e-12))
        return next(near, value)

    low, high = snapped(second.low), snapped(second.high)
    if (low, high) == first[:2]:
        return Relation.EQUAL
    start, end = max(low, first.low), min(high, first.high)
    if start > end or (start == end and (first.open_ended or second.open_ended)):
        return Relation.OTHER_CASES if first.selects or second.selects else Relation.DISJOINT
    same_shape = math.isinf(low) == math.isinf(first.low) and math.isinf(high) == math.isinf(
        first.high
    )
    one_is_a_point = low == high or first.low == first.high
    return Relation.OTHER_LIMIT if same_shape and not one_is_a_point else Relation.SATISFIABLE


def _closed(quantity: Quantity) -> Quantity:
    """Of things that are counted, "more than 5" is "at least 6"."""
    whole = all(math.isinf(end) or end == int(end) for end in quantity[:2])
    if quantity.unit or not (quantity.open_ended and quantity.counted and whole):
        return quantity
    return quantity._replace(low=quantity.low + 1, high=quantity.high - 1, open_ended=False)


def is_tighter(first: Quantity, second: Quantity) -> bool:
    """Of two limits on one thing: it allows fewer values, or covers more cases."""
    first, second = _closed(first), _closed(second)
    factor, offset = conversion(second.unit, first.unit) or (1, 0)
    within = (
        second.low * factor + offset <= first.low and first.high <= second.high * factor + offset
    )
    return within != first.selects


def compare_amounts(
    first: Sequence[Quantity], second: Sequence[Quantity]
) -> AmountComparison | None:
    """The most telling comparison, once the amounts that both statements have are set aside."""
    comparisons = [
        AmountComparison(found, mine, theirs)
        for mine in first
        for theirs in second
        if (found := relation(mine, theirs))
    ]
    equal = [comparison for comparison in comparisons if comparison.relation is Relation.EQUAL]
    mine_shared, theirs_shared = {each.first for each in equal}, {each.second for each in equal}
    differing = [
        comparison
        for comparison in comparisons
        if comparison.first not in mine_shared and comparison.second not in theirs_shared
    ]
    order = list(Relation)
    return min(differing or equal, key=lambda each: order.index(each.relation), default=None)
