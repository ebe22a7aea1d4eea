"""Digests of code and models, for the keys of what they computed."""

import hashlib
import zlib
from functools import cache
from pathlib import Path


@cache
def code_version(*parts: str) -> str:
    """A digest of these parts of the package, so that no result outlives the code that made it."""
    package = Path(__file__).parent
    digest = hashlib.blake2b(digest_size=8)
    for part in parts:
        path = package / part
        for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            digest.update(file.read_bytes())
    return digest.hexdigest()


def file_version(file: Path) -> str:
    """A digest of a model file. A checksum is enough, and several times faster than a hash."""
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
        return f"{stream.tell():x}-{checksum:x}"
