"""Leaves the evidence by which `assembly` sees that a file's numbering starts again."""

from reqlint.readers import facts
from reqlint.readers.collector import Collector

_OPENING_LENGTH = 8


def record_opening_ids(collector: Collector) -> None:
    shared = (found.id for found in collector.requirements if found.namespace == "")
    opening = list(dict.fromkeys(filter(None, shared)))[:_OPENING_LENGTH]
    if len(opening) > 2:
        collector.fact(facts.OPENING_IDS, *opening)
