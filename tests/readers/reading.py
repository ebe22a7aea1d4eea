"""Shorthands for the tests of the readers."""

from bisect import bisect_right
from textwrap import dedent

from reqlint.positions import LineIndex
from reqlint.readers.assembly import assemble
from reqlint.readers.document import read_document
from reqlint.settings import ReadSettings

DEFAULTS = ReadSettings()


def read(path, content, settings=DEFAULTS):
    if isinstance(content, str):
        content = dedent(content).removeprefix("\n")
    return read_document(path, content, settings)


def project(files):
    return assemble({path: read(path, content) for path, content in files.items()})


def texts(reading):
    return [requirement.text for requirement in reading.requirements]


def labelled(reading):
    return [f"{r.id}: {r.text}" if r.id else r.text for r in reading.requirements]


def selected(source, requirement):
    lines = LineIndex(source)
    start, end = (
        bisect_right(range(len(source) + 1), place, key=lines.position) - 1
        for place in (requirement[1:3], requirement[3:5])
    )
    return source[start:end]


def clashing_ids(reading):
    places = {}
    for found in reading.requirements:
        if found.id and found.namespace is not None:
            places.setdefault((found.namespace, found.id), set()).add((found.path, found.item_line))
    return sorted(identifier for (_, identifier), items in places.items() if len(items) > 1)
