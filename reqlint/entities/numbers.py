"""Numbers as people write them: 1,000, 1 000, 1,5, 10k, 2 million, twenty-five."""

import re

SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
VALUES = dict(zip(SMALL + TENS, [*range(20), *range(20, 100, 10)], strict=True))
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
SUFFIXES = {"k": 1e3, "K": 1e3, "M": 1e6}

_VALUE, _SCALE = "|".join(VALUES), "|".join(SCALES)
_DIGITS = r"[-−]?(?:\d{1,3}(?:[ '\u00a0\u202f]\d{3}(?!\d)){1,5}|\d{1,20})(?:[.,]\d{1,20}){0,6}"
_SPELT = (
    rf"(?:half an?|(?:a (?:{_SCALE})|{_VALUE})"
    rf"(?:[ -](?:{_VALUE}|{_SCALE})|(?<=hundred) and (?:{_VALUE})){{0,8}})\b(?: \(\d+\))?"
)
NUMBER = rf"(?:{_DIGITS}(?:(?-i:[kKM])\b| (?:{_SCALE})\b)?|{_SPELT})"

ENGLISH = re.compile(r"-?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?")
DECIMAL_COMMA = re.compile(r"-?\d+,\d{1,2}|-?0,\d+")
# A thousand in German, and one in English.
AMBIGUOUS = re.compile(r"-?[1-9]\d{0,2}\.\d00")


def value_of(written: str) -> float | None:
    """The value of a match of NUMBER, or None if it has no single reading."""
    digits = re.match(_DIGITS, written)
    if digits is None:
        return _spelt(written.lower())
    rest = written[digits.end() :].strip()
    scale = SUFFIXES.get(rest) or SCALES.get(rest.lower(), 1)
    plain = re.sub(r"[\s']", "", digits[0]).replace("−", "-")
    if ENGLISH.fullmatch(plain) and not AMBIGUOUS.fullmatch(plain):
        return float(plain.replace(",", "")) * scale
    if DECIMAL_COMMA.fullmatch(plain):
        return float(plain.replace(",", ".")) * scale
    return None


def _spelt(written: str) -> float | None:
    if written.startswith("half"):
        return 0.5
    total, group = 0.0, 0.0
    for word in re.findall("[a-z]+", written):
        if word in VALUES:
            if group % 10 or (group % 100 and VALUES[word] > 9):
                return None  # "two ten-second pulses"
            group += VALUES[word]
        elif word in ("dozen", "hundred"):
            group = (group or 1) * SCALES[word]
        elif word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
    return total + group
