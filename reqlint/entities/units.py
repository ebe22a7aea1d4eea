"""The units that requirements use, under pint's names.

Pint is asked about these alone: left to itself it reads "pins" as pico-inches.
"""

from functools import cache
from typing import Any

# Symbols whose meaning depends on their case.
SYMBOLS = {
    "B": "byte", "Mb": "megabit", "Gb": "gigabit", "Kb": "kilobit",
    "MB/s": "MB/s", "Mb/s": "Mbit/s", "Gb/s": "Gbit/s", "MBps": "MB/s",
    "A": "ampere", "mA": "mA", "V": "volt", "mV": "mV", "kV": "kV",
    "W": "watt", "mW": "mW", "MW": "MW", "C": "degC", "F": "degF", "N": "newton", "Nm": "N*m",
    "J": "joule", "g": "gram", "m": "meter", "t": "tonne",
}  # fmt: skip
SPELLINGS = {
    "nanosecond": "ns", "microsecond": "us µs μs", "millisecond": "ms msec", "second": "s sec",
    "minute": "min", "hour": "h hr", "day": "", "week": "", "month": "", "year": "yr",
    "bit": "", "byte": "octet", "kilobyte": "kb", "megabyte": "mb", "gigabyte": "gb",
    "terabyte": "tb", "kibibyte": "kib", "mebibyte": "mib", "gibibyte": "gib", "tebibyte": "tib",
    "kilobit": "kbit", "megabit": "mbit", "gigabit": "gbit",
    "bit/s": "bps", "kbit/s": "kbps", "Mbit/s": "mbps", "Gbit/s": "gbps",
    "millimeter": "mm millimetre", "centimeter": "cm centimetre", "meter": "metre",
    "kilometer": "km kilometre", "inch": "inches", "foot": "ft feet", "yard": "", "mile": "mi",
    "km/h": "kph kmh", "mph": "", "knot": "",
    "milligram": "mg", "gram": "", "kilogram": "kg kilo", "tonne": "", "pound": "lb", "ounce": "oz",
    "milliliter": "ml millilitre", "liter": "l litre", "gallon": "",
    "hertz": "hz", "kilohertz": "khz", "megahertz": "mhz", "gigahertz": "ghz", "1/minute": "rpm",
    "volt": "", "millivolt": "", "ampere": "amp", "milliampere": "milliamp", "ohm": "",
    "watt": "", "kilowatt": "kw", "watt_hour": "wh", "kilowatt_hour": "kwh",
    "ampere_hour": "ah", "milliampere_hour": "mah", "joule": "", "newton": "",
    "pascal": "pa", "kilopascal": "kpa", "hectopascal": "hpa", "bar": "", "millibar": "mbar",
    "psi": "", "degC": "°c ºc ℃ celsius", "degF": "°f ºf fahrenheit", "kelvin": "",
    "percent": "%",
}  # fmt: skip
NAMES = {
    spelling + plural: unit
    for unit, others in SPELLINGS.items()
    for spelling in (unit.lower(), *others.split())
    for plural in ("s", "")
    if not (plural and len(spelling) == 1)
}
CURRENCIES = {
    "$": "USD", "usd": "USD", "dollars": "USD", "€": "EUR", "eur": "EUR", "euro": "EUR",
    "euros": "EUR", "£": "GBP", "gbp": "GBP",
}  # fmt: skip
# A month is 28 to 31 days, and a kilobyte 1,000 or 1,024 bytes.
INEXACT = {"month": 0.04, "year": 0.02, "byte": 0.025}


def unit_named(word: str) -> str | None:
    return SYMBOLS.get(word) or NAMES.get(word.lower()) or CURRENCIES.get(word.lower())


def tolerance(first: str, second: str) -> float:
    """How far apart two amounts may be, as a share, and still be meant as one."""
    if first == second:
        return 1e-9
    return max([0.005, *(share for name, share in INEXACT.items() if name in first + second)])


@cache
def conversion(source: str, target: str) -> tuple[float, float] | None:
    """The factor and offset from one unit to another, or None if they measure different things."""
    if source == target:
        return 1.0, 0.0
    units = source, target
    # Pint takes counts, shares and bytes alike as plain numbers.
    kinds = {("bit" in unit or "byte" in unit or "B/" in unit, "percent" in unit) for unit in units}
    if len(kinds) > 1 or not all(units) or any(unit[:3] in CURRENCIES.values() for unit in units):
        return None
    import pint

    try:
        zero, one = (registry().Quantity(amount, source).to(target).magnitude for amount in (0, 1))
    except pint.PintError:
        return None
    return one - zero, zero


@cache
def registry() -> Any:
    import pint

    return pint.UnitRegistry()
