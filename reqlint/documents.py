"""Reads files through the cache, by Git's blob hash, so that a commit need not open the others."""

import hashlib
import marshal
from collections.abc import Callable, Mapping, Sequence
from itertools import starmap

from reqlint.cache import Cache, key_of
from reqlint.model import Document, Problem, Requirement
from reqlint.progress import Progress
from reqlint.settings import ReadSettings
from reqlint.versions import code_version

Fetch = Callable[[Sequence[str]], Mapping[str, bytes]]
"""Gives the content of these paths."""


def blob_hash(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def read_documents(
    hashes: Mapping[str, str],
    fetch: Fetch,
    settings: ReadSettings,
    cache: Cache,
    progress: Progress,
) -> dict[str, Document]:
    version = code_version("readers", "positions.py", "model.py") + repr(settings)
    keys = {path: key_of("document", version, path, blob) for path, blob in hashes.items()}
    saved = cache.get(list(keys.values()))
    documents = {path: _unpacked(saved[key]) for path, key in keys.items() if key in saved}
    if missing := [path for path in keys if path not in documents]:
        from reqlint.readers.document import read_document

        contents = fetch(missing)
        for done, path in enumerate(missing):
            progress("Reading", done, len(missing))
            documents[path] = read_document(path, contents[path], settings)
        cache.put({keys[path]: _packed(documents[path]) for path in missing})
    return documents


def _packed(document: Document) -> bytes:
    path, style, *tables, facts = document
    return marshal.dumps((path, style, [list(map(tuple, table)) for table in tables], facts))


def _unpacked(content: bytes) -> Document:
    path, style, (requirements, *remarks), facts = marshal.loads(content)
    problems, notes, skipped = (tuple(starmap(Problem, table)) for table in remarks)
    return Document(
        path, style, tuple(map(Requirement._make, requirements)), problems, notes, skipped, facts
    )
