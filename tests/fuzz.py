"""Fuzzes the readers and the quantity parser. With atheris installed, from the repository's root:

python -m tests.fuzz -max_total_time=60
"""

import sys

import atheris

with atheris.instrument_imports(include=["reqlint"]):
    import reqlint.readers.markdown_files
    import reqlint.readers.yaml_files  # noqa: F401
    from reqlint.entities.intervals import compare_amounts
    from reqlint.entities.quantities import read_quantities
    from tests.readers.invariants import FRAGMENTS, PATHS, check_invariants

# Bytes past ASCII stand for pieces of syntax, which chance alone would take long to spell.
PIECES = [bytes([byte]) for byte in range(128)] + [fragment.encode() for fragment in FRAGMENTS]


AMOUNT_PIECES = (
    "at least |at most |under |over |between |from | and | to | or more|twelve| hundred| million"
    "|once| per | ms| s| kg| MB| °C| °F| users|%|±|$|1e|000|,|.|-|k|/s|999999999"
).split("|")


def compare_one(data):
    text = "".join(chr(b) if b < 128 else AMOUNT_PIECES[b % len(AMOUNT_PIECES)] for b in data)
    quantities = list(read_quantities(text))
    for each in quantities:
        assert each.low <= each.high and 0 <= each.span[0] < each.span[1] <= len(text)
    some, others = quantities[::2], quantities[1::2]
    one, other = compare_amounts(some, others), compare_amounts(others, some)
    assert (one and one.relation) == (other and other.relation)


def read_one(data):
    if data and data[0] >= 128:
        compare_one(data[1:])
    elif data:
        content = b"".join(PIECES[b] if b < len(PIECES) else bytes([b]) for b in data[1:])
        check_invariants(PATHS[data[0] % len(PATHS)], content)


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_one)
    atheris.Fuzz()
