"""YAML whose shape the settings give, as paths to the item, ID, text, status and parent."""

from collections.abc import Iterator, Sequence

from reqlint.readers.collector import Collector, Item
from reqlint.readers.dialects.plain_yaml import linked_ids
from reqlint.readers.statements.context import extended, topic_of
from reqlint.readers.statements.fields import is_retired
from reqlint.readers.statements.identifiers import namespace_of
from reqlint.readers.statements.values import value_statements
from reqlint.readers.syntax.yaml_tree import NOTHING, Node, key_name, located
from reqlint.settings import YamlShape

_Found = tuple[Node, str, tuple[str, ...]]
"""A node, the key that `*` matched last, and the titles of the mappings above it."""


def read(roots: Sequence[Node], shape: YamlShape, collector: Collector) -> bool:
    """Whether the file has any item of this shape."""
    has_items = False
    for root in roots:
        for node, key, context in _select((root, "", ()), shape.item):
            texts = [node] if node.value else [t for t in _nodes(node, shape.text) if t.value]
            if not texts:
                continue
            has_items = True
            identifier = _word(node, shape.id) or key
            if is_retired(status := _word(node, shape.status)):
                collector.skip(node.start, f"its status is {status}", identifier)
                continue
            statements = [s for t in texts for s in value_statements(located(t, collector.source))]
            item = Item(node.start, statements, identifier or None)
            item.namespace = namespace_of(identifier, collector.path)
            item.context = extended(
                context, "" if shape.text in ("title", "name") else _title(node)
            )
            item.parents = tuple(
                i for links in _nodes(node, shape.parent) for i in linked_ids(links)
            )
            collector.add(item)
    return has_items


def _select(start: _Found, path: str) -> list[_Found]:
    """`a.b` goes to a key, `a[]` to each entry of a list, and `*` to each value of a map."""
    found = [start]
    for step in filter(None, path.replace("[]", ".").split(".")):
        found = [member for place in _entries(found) for member in _members(place, step)]
    return list(_entries(found))


def _entries(found: Sequence[_Found]) -> Iterator[_Found]:
    for node, key, context in found:
        if node.items:
            yield from _entries([(entry, key, context) for entry in node.items])
        elif node:
            yield node, key, context


def _members(place: _Found, step: str) -> list[_Found]:
    node, key, context = place
    context = extended(context, _title(node))
    if step == "*":
        return [(value, name.value, context) for name, value in node.pairs]
    return [(node.get(key_name(step)), key, context)]


def _nodes(item: Node, path: str) -> list[Node]:
    return [node for node, _, _ in _select((item, "", ()), path)] if path else []


def _word(item: Node, path: str) -> str:
    return next(iter(_nodes(item, path)), NOTHING).value.strip()


def _title(node: Node) -> str:
    return topic_of(node.word("title", "name"))
