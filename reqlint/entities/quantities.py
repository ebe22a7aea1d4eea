"""Amounts in a statement, as intervals with units."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from reqlint.entities.numbers import NUMBER, value_of
from reqlint.entities.units import unit_named
from reqlint.model import Span
from reqlint.words import FUNCTION_WORDS, stem


class Quantity(NamedTuple):
    low: float
    high: float
    open_ended: bool
    """The bound itself is left out: "under 5", against "at most 5"."""
    unit: str
    """Under pint's name; empty for a count."""
    counted: frozenset[str]
    """The stems of what is counted, such as "concurrent users"."""
    span: Span
    selects: bool = False
    """It picks the cases that the statement covers, as in "files over 1 MB"."""

    @property
    def is_bound(self) -> bool:
        return math.isinf(self.low) or math.isinf(self.high)

    def complement(self) -> "Quantity":
        """What a bound leaves: "shall not exceed 5" is "at most 5"."""
        low, high = (self.high, math.inf) if math.isinf(self.low) else (-math.inf, self.low)
        return self._replace(low=low, high=high, open_ended=not self.open_ended)


MORE = (
    "more|greater|higher|longer|larger|bigger|later|older|heavier|hotter|warmer|wider|further"
    "|farther|taller|deeper|louder"
)
LESS = "less|fewer|lower|shorter|smaller|earlier|sooner|younger|lighter|colder|narrower|closer"
# Each operator gives an upper bound or a lower one, open or closed. The first match wins.
OPERATORS = (
    (
        rf"at most|up to|within|no (?:{MORE}) than|(?:{LESS}) than or equal to|not exceeding"
        r"|(?:a )?max(?:imum|\.)?(?: of)?|(?:limited|restricted) to|capped at"
        r"|at least (?:once )?every|<=|≤",
        True,
        False,
    ),
    (
        rf"at least|no (?:{LESS}) than|(?:{MORE}) than or equal to|(?:a )?min(?:imum|\.)?(?: of)?"
        r"|at most once every|>=|≥",
        False,
        False,
    ),
    (rf"(?:{LESS}) than|under|below|<", True, True),
    (rf"(?:{MORE}) than|over|above|exceed(?:s|ing)?|beyond|in excess of|>", False, True),
)
OPERATOR = "|".join(f"(?P<operator{n}>{forms})" for n, (forms, _, _) in enumerate(OPERATORS))
UNIT = (
    r"(?:degrees? (?=[CF](?:elsius|ahrenheit)?\b))?(?P<unit>%|[°º] ?[CF]\b|[^\W\d]+(?:/[a-z]+\b)?)"
)
AMOUNT = re.compile(
    rf"(?<![\w.,/:#$€£-])(?:(?:{OPERATOR}) ?|(?P<range>between |from )|exactly )?"
    rf"(?P<currency>[$€£]|(?:USD|EUR|GBP) )?(?:(?P<number>{NUMBER})|(?P<times>once|twice)\b)"
    rf"(?:(?:(?(range) ?(?P<first_unit>[^\s\d]{{1,12}})?? (?:and|to) |(?: to | ?[-–] ?)))"
    rf"[$€£]?(?P<upper>{NUMBER}))?(?![.,:/]?\d)",
    re.I,
)
AFTER_NUMBER = re.compile(rf"[ -]?{UNIT}", re.I)
COUNTED = re.compile(r"(?:[ -][^\W\d][\w-]*\b(?![:./]\w)){1,2}")
PER = re.compile(r"(?: (?:per|a|an|each|every) |/)(?P<unit>[a-z]+)\b", re.I)
TOLERANCE = re.compile(rf" ?\(?(?:±|\+/-) ?(?P<number>{NUMBER})(?P<share> ?%)?", re.I)
TRAILING = re.compile(
    rf" (?:(?P<less>or (?:{LESS}|below)|at most|maximum)|or (?:{MORE}|above)|at least|minimum)\b",
    re.I,
)
NAMED_LIMIT = re.compile(
    r"\b(?:(?P<upper>maximum|limit(?:ed)?|caps?|ceiling)|minimum)\b[^,;\d]{0,80}$", re.I
)
NAMES_A_THING = re.compile(
    r"(?:^| )(?:version|code|status|port|level|step|section|rfc|iso|http|tls) $", re.I
)


def read_quantities(text: str) -> Iterator[Quantity]:
    position = 0
    while amount := AMOUNT.search(text, position):
        quantity = _quantity(text, amount)
        position = quantity.span[1] if quantity else amount.end()
        if quantity:
            yield quantity


def _quantity(text: str, amount: re.Match[str]) -> Quantity | None:
    before = text[max(0, amount.start() - 90) : amount.start()]
    operator = next((OPERATORS[n] for n in range(len(OPERATORS)) if amount[f"operator{n}"]), None)
    times = (amount["times"] or "").lower()
    low = {"once": 1, "twice": 2}[times] if times else value_of(amount["number"])
    high = value_of(amount["upper"]) if amount["upper"] else low
    if low is None or high is None or high < low or NAMES_A_THING.search(before):
        return None
    if before.endswith("than "):
        return None  # Whether "faster than" is more or less depends on what is measured.
    end = amount.end()
    margin = TOLERANCE.match(text, end)
    unit, counted, end = _measure(text, margin.end() if margin else end, amount)
    if margin := margin or TOLERANCE.match(text, end):
        width = (value_of(margin["number"]) or 0) * (low / 100 if margin["share"] else 1)
        low, high, end = low - abs(width), high + abs(width), max(end, margin.end())
    if text[end : end + 1].isalnum() or (
        amount["first_unit"] and unit_named(amount["first_unit"]) != unit
    ):
        return None
    trailing = TRAILING.match(text, end)
    bare = not (operator or trailing or unit or amount["upper"])
    if bare and (times == "once" or amount[0].lower() == "one"):
        return None  # "once it starts", "one of"
    named = NAMED_LIMIT.search(before)
    if bare and not (counted or times or named or re.search(r"\b(?:be|is|to|of) $", before)):
        return None
    upper, open_ended = None, False
    if operator:
        _, upper, open_ended = operator
    elif trailing:
        upper, end = bool(trailing["less"]), trailing.end()
    elif named and low == high:
        upper = bool(named["upper"])
    if upper is not None:
        low, high = (-math.inf, high) if upper else (low, math.inf)
    return Quantity(low, high, open_ended, unit, counted, (amount.start(), end))


def _measure(text: str, end: int, amount: re.Match[str]) -> tuple[str, frozenset[str], int]:
    """The unit or the counted things that follow a number, and where they end."""
    unit, counted = "", {"time"} if amount["times"] else set()
    following = AFTER_NUMBER.match(text, end)
    word, _, per = following["unit"].replace(" ", "").partition("/") if following else ("", "", "")
    if amount["currency"]:
        unit = unit_named(amount["currency"].strip()) or ""
    elif following and (whole := unit_named(following["unit"].replace(" ", ""))):
        unit, end = whole, following.end()
    elif following and (part := unit_named(word)):
        unit, end = part, following.end() - len(per) - 1
    elif not counted and (nouns := COUNTED.match(text, end)):
        for noun in re.finditer(r"\w[\w-]*", nouns[0]):
            if noun[0].lower() in FUNCTION_WORDS:
                break
            counted.add(stem(noun[0].lower()))
            end = nouns.start() + noun.end()
            if noun[0].endswith("s"):
                break
    rate = PER.match(text, end)
    if rate and (period := unit_named(rate["unit"])):
        unit, end = f"{unit or 1}/{period}", rate.end()
    return unit, frozenset(counted), end
