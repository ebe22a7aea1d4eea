"""Doorstop: an item a file, in YAML or in Markdown with front matter. The name is the ID."""

import re
from collections.abc import Sequence

from reqlint.readers import facts
from reqlint.readers.collector import Collector, Item
from reqlint.readers.statements.context import context_of
from reqlint.readers.statements.fields import STATEMENT_LABELS, split_fields
from reqlint.readers.statements.items import item_statements
from reqlint.readers.statements.sentences import Statement
from reqlint.readers.syntax.blocks import Page, paragraph
from reqlint.readers.syntax.text import Text

_KEYS = re.compile(r"^(active|normative|derived|level|links|reviewed):", re.I | re.M)
_SWITCHED_OFF = re.compile(r"^(active|normative):[ \t]*['\"]?(?:false|no)\b", re.I | re.M)
_LINKS = re.compile(r"^links:(.*(?:\n[ \t-].*)*)", re.IGNORECASE | re.MULTILINE)
_LINK = re.compile(r"(?:^[ \t]*- |[\[,])[ \t{'\"]*([A-Za-z][\w.-]*)", re.MULTILINE)
# Only its prefix or its folder tells a document of tests or tutorials from one of requirements.
_EXAMPLE_PREFIX = re.compile(r"(?:TST|TEST|TUT|[A-Z]?TC|[HL]LT|TCS|TRP|TRA|TRB)(?![A-Z])")
_EXAMPLE_FOLDER = re.compile(r"(?:^|/)(?:tests?|test[-_]?cases|tutorials?)$", re.IGNORECASE)


def recognises(attributes: str) -> bool:
    """`attributes` is the front matter, or the whole of a YAML file."""
    keys = {key.lower() for key in _KEYS.findall(attributes)}
    return len(keys) >= 3 or ("normative" in keys and len(keys) == 2)


def read_markdown(page: Page, collector: Collector) -> str:
    section = page.root.children[0] if page.title else page.root
    parts = [c for c in section.children if STATEMENT_LABELS.fullmatch(c.heading.chars.lower())]
    blocks = section.blocks or next((part.blocks for part in parts), [])
    statements = item_statements(split_fields(blocks).blocks)
    return add_item(page.front_matter.chars, section.heading, statements, collector)


def add_item(
    attributes: str, header: Text, statements: Sequence[Statement], collector: Collector
) -> str:
    folder, _, name = collector.path.rpartition("/")
    identifier = name.rpartition(".")[0]
    collector.fact(facts.DOORSTOP_ITEM)
    if off := _SWITCHED_OFF.search(attributes):
        collector.skip(0, f"it is not {off[1].lower()}", identifier)
        return ""
    links = _LINKS.search(attributes)
    item = Item(0, statements, identifier, namespace=f"{folder}/")
    if statements:
        item.context = context_of([header.chars])
    else:
        item.statements = item_statements([paragraph(header)])
    item.parents = tuple(_LINK.findall(links[1])) if links else ()
    item.illustrates = bool(_EXAMPLE_PREFIX.match(identifier) or _EXAMPLE_FOLDER.search(folder))
    collector.add(item)
    return "doorstop"
