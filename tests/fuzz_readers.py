"""Fuzzes the readers. With atheris installed, from the repository's root:

python -m tests.fuzz_readers -max_total_time=60
"""

import sys

import atheris

with atheris.instrument_imports(include=["reqlint"]):
    import reqlint.readers.markdown_files
    import reqlint.readers.yaml_files  # noqa: F401
    from tests.readers.invariants import FRAGMENTS, PATHS, check_invariants

# Bytes past ASCII stand for pieces of syntax, which chance alone would take long to spell.
PIECES = [bytes([byte]) for byte in range(128)] + [fragment.encode() for fragment in FRAGMENTS]


def read_one(data):
    if data:
        content = b"".join(PIECES[b] if b < len(PIECES) else bytes([b]) for b in data[1:])
        check_invariants(PATHS[data[0] % len(PATHS)], content)


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_one)
    atheris.Fuzz()
