import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reqlint.entities import units
from reqlint.entities.intervals import Relation, relation
from reqlint.entities.quantities import read_quantities

INF = math.inf


def only(text):
    (quantity,) = read_quantities(text)
    return quantity


@pytest.mark.parametrize(
    ("text", "low", "high", "unit"),
    [
        ("within 500ms", -INF, 500, "millisecond"),
        ("at least twenty-five users", 25, INF, ""),
        ("up to two hundred and fifty rows", -INF, 250, ""),
        ("up to 10k rows", -INF, 10_000, ""),
        ("at least 2.5 million rows", 2_500_000, INF, ""),
        ("within three (3) days", -INF, 3, "day"),
        ("within half a second", -INF, 0.5, "second"),
        ("in 1,5 s", 1.5, 1.5, "second"),
        ("in 0,125 s", 0.125, 0.125, "second"),
        ("at most 1 000 rows", -INF, 1000, ""),
        ("at most 1,000 rows", -INF, 1000, ""),
        ("between 2 and 8 °C", 2, 8, "degC"),
        ("from -5 °C to 50 °C", -5, 50, "degC"),
        ("5-10 kg", 5, 10, "kilogram"),
        ("12 V ± 10%", 10.8, 13.2, "volt"),
        ("99.9% or more", 99.9, INF, "percent"),
        ("≤ 100 Mbps", -INF, 100, "Mbit/s"),
        ("at least 30 frames per second", 30, INF, "1/second"),
        ("at least 5 MB per minute", 5, INF, "megabyte/minute"),
        ("at least once every 5 minutes", -INF, 5, "minute"),
        ("a 30-second pause", 30, 30, "second"),
        ("no more than $50", -INF, 50, "USD"),
        ("the maximum size shall be 8 MiB", -INF, 8, "mebibyte"),
        ("at most 40 pins", -INF, 40, ""),
    ],
)
def test_an_amount_becomes_an_interval(text, low, high, unit):
    quantity = only(text)
    assert (quantity.low, quantity.high, quantity.unit) == (
        pytest.approx(low),
        pytest.approx(high),
        unit,
    )


@pytest.mark.parametrize(
    "text",
    [
        "within 1.000 ms",
        "at most 1.000,5 kg",
        "use version 1.2.3 of it",
        "pins 1,2,3 shall be high",
        "at 12:30 each day",
        "on 2026-01-31 or later",
        "once it starts",
        "one of the pumps",
        "return status 404 when",
        "faster than 5 s",
        "two ten-second pulses",
        "from 500 ms to 2 s",
    ],
)
def test_what_has_no_single_reading_is_not_compared(text):
    assert list(read_quantities(text)) == []


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("within 1 month", "within 30 days", Relation.EQUAL),
        ("at most 1 GB", "at most 1024 MB", Relation.EQUAL),
        ("at most 1 MB", "at most 8 Mb", Relation.EQUAL),
        ("at most 5 MB", "at most 50 %", None),
        ("at most 5 users", "at most 9 files", None),
        ("at most $5", "at most €9", None),
        ("at most 5 kg", "at most 9 s", None),
    ],
)
def test_units_are_compared_only_with_their_like(first, second, expected):
    assert relation(only(first), only(second)) is expected


def test_pint_knows_every_unit_in_the_tables():
    for unit in {*units.NAMES.values(), *units.SYMBOLS.values()}:
        assert units.registry().Unit(unit) is not None


AMOUNTS = st.builds(
    "{} {} {}".format,
    st.sampled_from(["at least", "at most", "under", "more than", "exactly"]),
    st.integers(1, 5000),
    st.sampled_from(["ms", "s", "minutes", "kg", "g", "users"]),
)


@given(AMOUNTS, AMOUNTS)
def test_a_relation_is_symmetric(first, second):
    assert relation(only(first), only(second)) is relation(only(second), only(first))


@given(st.text("0123456789 ,.-–%°±/kMsC$<=", max_size=30))
def test_any_text_gives_ordered_intervals_inside_it(text):
    for quantity in read_quantities(text):
        assert quantity.low <= quantity.high
        assert 0 <= quantity.span[0] < quantity.span[1] <= len(text)
