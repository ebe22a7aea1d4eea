"""Tells a commit of prose from its own files, so that the rest of the project is never loaded."""

import os
from collections.abc import Mapping, Sequence
from contextlib import closing

from reqlint.cache import Cache, cache_folder
from reqlint.documents import blob_hash, read_documents
from reqlint.history.snapshots import Stored
from reqlint.model import Document
from reqlint.progress import silent


def is_all_that_changed(names: Sequence[str], before: Stored, after: Stored) -> bool:
    """Whether these files read as they did, but for the places of their statements."""
    new = after.contents(names)
    if len(new) < len(names) or any(os.path.islink(after.root / name) for name in names):
        return False
    settings = after.settings()

    def read(contents: Mapping[str, bytes]) -> dict[str, Document]:
        hashes = {name: blob_hash(content) for name, content in contents.items()}
        return read_documents(hashes, lambda _: contents, settings.reading, cache, silent)

    with closing(Cache(cache_folder(), settings.cache_megabytes)) as cache:
        former, present = read(before.contents(names)), read(new)
    return all(
        not (document.problems or document.notes)
        and _meaning(document) == _meaning(former.get(name, Document(name)))
        for name, document in present.items()
    )


def _meaning(document: Document) -> object:
    items: dict[int, int] = {}
    return document.facts, [
        (
            items.setdefault(each.item_line, len(items)),
            each._replace(line=0, column=0, end_line=0, end_column=0, item_line=0),
        )
        for each in document.requirements
    ]
