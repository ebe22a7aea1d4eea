"""Markdown of no particular tool: IEEE 830 documents, tables, stories and RFC 2119 prose."""

import re
from collections.abc import Sequence

from reqlint.readers.collector import Collector, Item
from reqlint.readers.dialects.numbering import record_opening_ids
from reqlint.readers.dialects.outline import Outline, Place
from reqlint.readers.statements import context, identifiers
from reqlint.readers.statements.fields import is_retired
from reqlint.readers.statements.modals import has_modal, is_normative_in_item
from reqlint.readers.syntax.blocks import Page

_STYLES = {
    "items": "markdown",
    "headings": "srs",
    "table": "table",
    "stories": "stories",
    "prose": "prose",
}
_ID_IN_NAME = re.compile(r"[A-Za-z]{1,12}(?:-[A-Za-z]{1,12}){0,3}-?\d{1,8}(?!\d)")
_LICENCE = re.compile(
    r"Permission is hereby granted|TERMS AND CONDITIONS|Redistribution and use in source"
)


def read(page: Page, collector: Collector) -> str:
    status = front_matter_value(page, "status")
    if is_retired(status):
        collector.skip(0, f"the document's status is {status}")
        return ""
    title = page.title or front_matter_value(page, "title")
    place = Place(
        context.context_of([] if has_modal(title) else [title]),
        expected=context.path_announces_requirements(collector.path),
        prose=not _LICENCE.search(collector.source, 0, 2000),
    )
    outline = Outline(page, collector)
    identifier = front_matter_value(page, "id") or _id_in_name(page, collector.path)
    if identifiers.is_id(identifier) and not page.title.startswith(identifier):
        section = page.root.children[0] if page.title else page.root
        parents = identifiers.ids_in(front_matter_value(page, "parents?"))
        lead = identifiers.Lead(identifier, "", section.heading)
        outline.read_titled_item(section, lead, Place(place.context, parents, place.expected))
    else:
        outline.read(page.root, place)
    scope = context.component_of(collector.path, title)
    for item in finished(outline.items, collector):
        item.scope = scope
        if item.id:
            # Without a modal verb it may be a mere mention of an item that stands elsewhere.
            local = scope or not (item.illustrates or _demands(item))
            shared = collector.path if local else ""
            item.namespace = identifiers.namespace_of(item.id, collector.path, shared)
        collector.add(item)
    record_opening_ids(collector)
    return _STYLES[outline.forms.most_common(1)[0][0]] if outline.items else ""


def _id_in_name(page: Page, path: str) -> str:
    """For a file that is one requirement, with its statement under a heading of its own."""
    named = _ID_IN_NAME.match(path.rpartition("/")[2])
    is_item = any(section.heading.chars.lower() == "statement" for section in page.root.walk())
    return named[0].upper() if named and is_item else ""


def front_matter_value(page: Page, key: str) -> str:
    """A simple top-level value. Importing a YAML parser for it would slow every commit."""
    found = re.search(rf"^{key}:(.*)", page.front_matter.chars, re.IGNORECASE | re.MULTILINE)
    return found[1].partition(" #")[0].strip(" \t\"'") if found else ""


def finished(items: Sequence[Item], collector: Collector) -> list[Item]:
    """Without the entries that only mention an ID, and with the parents that dotted IDs imply."""
    defining: dict[str, Item] = {}
    for item in sorted(items, key=lambda item: (not _demands(item), item.start)):
        if item.id:
            defining.setdefault(item.id, item)
    kept = []
    for item in items:
        if item.id:
            if _is_mention(item, defining[item.id]):
                collector.skip(item.start, "only mentions an item of this file", item.id)
                continue
            parts = item.id.split(".")
            prefixes = (".".join(parts[:count]) for count in range(1, len(parts)))
            implied = (prefix for prefix in prefixes if prefix in defining)
            item.parents = tuple(dict.fromkeys((*item.parents, *implied)))
        kept.append(item)
    return kept


def _demands(item: Item) -> bool:
    return any(has_modal(s.prose) or is_normative_in_item(s.prose) for s in item.statements)


def _is_mention(item: Item, definition: Item) -> bool:
    if item.start == definition.start or _demands(item):
        return False
    if item.id and identifiers.is_bare_number(item.id) and "." not in item.id:
        return False
    return _demands(definition) or item.context != definition.context
