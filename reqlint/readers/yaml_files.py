"""Hands a YAML file to the dialect that recognises it."""

import re

from reqlint.readers.collector import Collector
from reqlint.readers.dialects import doorstop, oscal, plain_yaml, rtems, shaped_yaml
from reqlint.readers.recognition import is_other_format
from reqlint.readers.selection import matches
from reqlint.readers.statements.values import value_statements
from reqlint.readers.syntax.yaml_tree import located, parse_yaml
from reqlint.settings import ReadSettings

# Most YAML has none of these, and need not be parsed.
_CLUES = ("shall", "must", "should", "will", "req", "prose", "normative", "links:", "MAY")
_ID_CLUE = re.compile(r"[A-Z][-_.]?\d")


def read_yaml(collector: Collector, settings: ReadSettings) -> str:
    path, source = collector.path, collector.source
    shapes = [shape for shape in settings.yaml if not shape.files or matches(path, shape.files)]
    is_configuration = path.rpartition("/")[2].startswith(".") or is_other_format(source)
    unlikely = is_configuration or not _has_clue(f"{path} {source}")
    if unlikely and not shapes:
        return ""
    roots = parse_yaml(source)
    # Every shape gets its turn: one file may hold items of several.
    if sum(shaped_yaml.read(roots, shape, collector) for shape in shapes):
        return "custom yaml"
    if any(shape.files for shape in shapes):
        collector.note(0, "no item has the shape that the `yaml` setting gives for this file")
    if unlikely or not roots:
        return ""
    root = roots[0]
    if "text" in root.keys and doorstop.recognises(source):
        header, text = (located(root.get(key), source).cut(0) for key in ("header", "text"))
        return doorstop.add_item(source, header, value_statements(text), collector)
    if rtems.recognises(root):
        return rtems.read(root, collector)
    if oscal.recognises(root):
        return oscal.read(root, collector)
    return plain_yaml.read(roots, collector)


def _has_clue(text: str) -> bool:
    lowered = text.lower()
    return any(clue in lowered or clue in text for clue in _CLUES) or bool(_ID_CLUE.search(text))
