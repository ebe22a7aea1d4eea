"""YAML of no particular tool: lists of items, maps from ID to text, or an item a file.

Items may be nested to any depth, which covers the OpenSSF baseline and RDM.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from reqlint.readers.collector import Collector, Item
from reqlint.readers.dialects.numbering import record_opening_ids
from reqlint.readers.statements import identifiers
from reqlint.readers.statements.context import extended, path_announces_requirements, topic_of
from reqlint.readers.statements.fields import is_retired
from reqlint.readers.statements.items import reason_to_skip
from reqlint.readers.statements.modals import has_modal, is_binding, is_formal
from reqlint.readers.statements.values import value_statements
from reqlint.readers.syntax.embedded import embedded_blocks
from reqlint.readers.syntax.yaml_tree import Node, key_name, located

_ID_KEYS = ("id", "uid", "reqid", "requirementid", "identifier", "key", "ref", "number", "code")
_TEXT_KEYS = (
    *("text", "statement", "requirement", "requirementtext", "shall", "req"),
    *("description", "desc", "body", "content"),
)
_TITLE_KEYS = ("title", "name", "summary", "header")
_PARENT_KEYS = (
    *("parent", "parents", "parentid", "refines", "derivedfrom", "derives", "satisfies"),
    *("covers", "tracesto", "systemrequirements"),
)
_ANNOUNCING_KEY = re.compile(r".*requirements?|reqs|n?frs|(?:non)?functional")
_ASIDE_KEY = re.compile(
    r"rationale|notes?|comments?|examples?|tests?|testcases|verification|references|links|history"
    r"|changelog|glossary|definitions|guidelines|recommendation|objective|risks|threats|metadata"
    r"|outofscope|nongoals|mappings?|traceability"
)
_STRUCTURAL_KEY = re.compile(
    r"items|children|sections|groups|controls|entries|categories|features|spec|sub.*|assessment.*"
)


@dataclass(frozen=True, slots=True)
class _Place:
    context: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    announced: bool = False
    """A key above says that these are requirements."""


def read(roots: Sequence[Node], collector: Collector) -> str:
    reader = _Reader(collector)
    stem = collector.path.rpartition("/")[2].rpartition(".")[0]
    for root in roots:
        reader.visit(root, _Place(), stem if len(roots) == 1 and identifiers.is_id(stem) else "")
    record_opening_ids(collector)
    return "yaml"


def is_switched_off(node: Node) -> bool:
    return any(node.word(key).lower() in ("false", "no") for key in ("active", "normative")) or any(
        node.word(key).lower() in ("true", "yes") for key in ("deprecated", "obsolete", "deleted")
    )


def linked_ids(links: Node) -> tuple[str, ...]:
    """From a string, a list of strings, or a list of maps with an `id` or with one key."""
    found: list[str] = []
    for link in links.items or [links]:
        if link.pairs:
            found.append(link.word("id", "uid") or link.pairs[0][0].value)
        else:
            found += link.value.replace(",", " ").split()
    return tuple(found)


class _Reader:
    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._named_file = path_announces_requirements(collector.path)

    def visit(self, node: Node, place: _Place, key_id: str = "") -> None:
        """`key_id` is the ID that the node's key, or the file's name, gives it."""
        if node.pairs:
            self._visit_mapping(node, place, key_id)
        elif node.value:
            self._visit_string(node, place, key_id)
        if any(
            is_formal(entry.word(*_TEXT_KEYS)) and entry.word(*_ID_KEYS) for entry in node.items
        ):
            place = replace(place, announced=True)
        for entry in node.items:
            self.visit(entry, place)

    def _visit_string(self, node: Node, place: _Place, identifier: str) -> None:
        if " " not in node.value.strip() and node.value.isascii():
            return
        if not (
            identifier or place.announced or self._named_file or identifiers.ids_in(node.value[:80])
        ):
            return
        text = located(node, self._collector.source)
        if not identifier and (lead := identifiers.split_id(text)):
            identifier, text = lead.id, lead.rest
        if identifier:
            wanted = self._is_requirement(identifier, text.chars, place)
        else:
            wanted = (place.announced and has_modal(text.chars)) or (
                self._named_file and is_formal(text.chars)
            )
        if wanted and not self._skipped(node, identifier, reason_to_skip(embedded_blocks(text))):
            self._add(Item(node.start, value_statements(text), identifier or None), place)

    def _visit_mapping(self, node: Node, place: _Place, key_id: str) -> None:
        name = node.word("name")
        identifier = node.word(*_ID_KEYS) or (name if identifiers.is_id(name) else key_id)
        titles = [node.get(key) for key in _TITLE_KEYS if node.word(key) not in ("", identifier)]
        texts = [node.get(key) for key in _TEXT_KEYS if node.word(key) not in ("", identifier)]
        status = node.word("status", "state")
        if is_retired(status) or is_switched_off(node):
            if identifier and (texts or titles):
                self._skipped(node, identifier, f"its status is {status or 'inactive'}")
            return
        text = next((found for found in texts + titles if has_modal(found.value)), None)
        has_members = any(_holds_items(key, value) for key, value in node.pairs)
        if text is None and not has_members:
            text = next(iter(texts or (titles if identifier else ())), None)
        topics = (topic_of(title.value) for title in titles[:1] if title is not text)
        place = replace(place, context=extended(place.context, *topics))
        labelled = place.announced and text is node.get("text", "statement", "requirement")
        is_item = text is not None and (
            labelled or self._is_requirement(identifier, text.value, place)
        )
        if text is not None and is_item:
            self._add_mapping(node, text, identifier, place)
            place = replace(place, parents=(identifier,) if identifier else (), announced=False)
        elif has_members and identifiers.is_id(identifier):
            place = replace(place, parents=(identifier,))
        elif not texts and any(node.keys[k].style == "*" for k in _TEXT_KEYS if k in node.keys):
            self._skipped(node, identifier, "its text is an alias, and aliases are not expanded")
        elif place.announced and text is None and not has_members and identifiers.is_id(identifier):
            self._skipped(node, identifier, "it has no text")
        for key, value in node.pairs:
            self._visit_member(key.value.strip(), value, place, in_item=is_item)

    def _visit_member(self, key: str, value: Node, place: _Place, *, in_item: bool) -> None:
        name = key_name(key)
        if identifiers.is_id(key) or (place.announced and identifiers.is_bare_number(key)):
            self.visit(value, place, key)
        elif value.value:
            is_field = in_item or name in _TEXT_KEYS or name in _TITLE_KEYS
            if place.announced and not is_field and not _ASIDE_KEY.fullmatch(name):
                self.visit(value, replace(place, context=extended(place.context, _topic(key))))
        elif _ANNOUNCING_KEY.fullmatch(name):
            topic = "" if _STRUCTURAL_KEY.fullmatch(name) else _topic(key)
            self.visit(value, _Place(extended(place.context, topic), place.parents, True))
        elif _STRUCTURAL_KEY.fullmatch(name):
            self.visit(value, place)
        elif not (in_item or _ASIDE_KEY.fullmatch(name)):
            self.visit(value, replace(place, context=extended(place.context, _topic(key))))

    def _is_requirement(self, identifier: str, text: str, place: _Place) -> bool:
        if not identifier:
            return (place.announced and has_modal(text)) or (self._named_file and is_binding(text))
        if place.announced or identifiers.names_requirement(identifier):
            return True
        if identifiers.is_id(identifier):
            return self._named_file or has_modal(text)
        return is_formal(text) or (self._named_file and has_modal(text))

    def _add_mapping(self, node: Node, value: Node, identifier: str, place: _Place) -> None:
        text = located(value, self._collector.source)
        if self._skipped(node, identifier, reason_to_skip(embedded_blocks(text))):
            return
        keys = [key_name(key.value) for key, _ in node.pairs]
        if repeated := next((key for key in ("id", *_TEXT_KEYS) if keys.count(key) > 1), None):
            message = (
                f"the item has `{repeated}` twice, and only the last is read; is a `-` missing?"
            )
            self._collector.problem(node.start, message)
        parents = tuple(link for key in _PARENT_KEYS for link in linked_ids(node.get(key)))
        self._add(
            Item(node.start, value_statements(text), identifier or None, parents=parents), place
        )

    def _add(self, item: Item, place: _Place) -> None:
        item.context = place.context
        item.parents = place.parents + item.parents
        if item.id:
            path = self._collector.path
            item.namespace = identifiers.namespace_of(item.id, path)
            if item.namespace == "" and not identifiers.is_id(item.id):
                item.namespace = "/".join((path, *place.context[:-1]))
        self._collector.add(item)

    def _skipped(self, node: Node, identifier: str, reason: str) -> bool:
        if reason:
            self._collector.skip(node.start, reason, identifier)
        return bool(reason)


def _holds_items(key: Node, value: Node) -> bool:
    name = key_name(key.value)
    nested = any(entry.pairs for entry in value.items) or bool(value.pairs)
    return nested and bool(_ANNOUNCING_KEY.fullmatch(name) or _STRUCTURAL_KEY.fullmatch(name))


def _topic(key: str) -> str:
    return topic_of(key.replace("_", " ").replace("-", " "))
