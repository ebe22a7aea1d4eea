"""OpenFastTrace: an item starts at a line that holds only `type~name~revision`."""

import re
from collections.abc import Iterator, Sequence

from reqlint.readers.collector import Collector, Item
from reqlint.readers.statements.context import component_of, extended, topic_of
from reqlint.readers.statements.fields import is_retired, split_fields
from reqlint.readers.statements.items import item_statements
from reqlint.readers.statements.modals import has_modal
from reqlint.readers.syntax.blocks import Block, Kind, Page, Section, paragraph
from reqlint.readers.syntax.text import Text

# The revision is left out of the ID: raising it makes no new item and breaks no link.
_ID = re.compile(r"\b([A-Za-z]{1,30}~\w[\w.-]{0,200})~\d+")
_ID_LINE = re.compile(rf"^`?{_ID.pattern}`?[ \t]*(?:<a .*)?$", re.MULTILINE)
_AFTER_TEXT = re.compile(r"(?:Rationale|Comment|Covers|Depends|Needs|Tags):")
_TEST_TYPES = ("utest~", "itest~", "stest~", "test~", "tst~")


def recognises(page: Page, source: str) -> bool:
    return bool("~" in source and _ID_LINE.search(source)) and any(
        _items(section.blocks) for section in page.root.walk()
    )


def read(page: Page, collector: Collector) -> str:
    _read_section(page.root, (), component_of(collector.path, page.title), collector)
    return "openfasttrace"


def _read_section(section: Section, outer: tuple[str, ...], scope: str, out: Collector) -> None:
    heading = section.heading
    # A title that is itself the sentence tells no more about it.
    inner = extended(outer, "" if has_modal(heading.masked) else topic_of(heading.chars))
    for index, (marker, blocks) in enumerate(_items(section.blocks)):
        identifier = marker.chars.rpartition("~")[0]
        body = split_fields(blocks)
        if is_retired(body.status):
            out.skip(marker.start, f"its status is {body.status}", identifier)
            continue
        statements, context = item_statements(split_fields(list(_text(blocks))).blocks), inner
        if not statements and index == 0:
            statements, context = item_statements([paragraph(heading)]), outer
        parents = tuple(_ID.findall(body.fields.get("covers", "")))
        item = Item(marker.start, statements, identifier, "", context, scope, parents=parents)
        item.illustrates = identifier.startswith(_TEST_TYPES)
        out.add(item)
    for child in section.children:
        _read_section(child, inner, scope, out)


def _items(blocks: Sequence[Block]) -> list[tuple[Text, list[Block]]]:
    items: list[tuple[Text, list[Block]]] = []
    after_label = False
    for block in blocks:
        text = block.text
        first_line = text.chars.partition("\n")[0].rstrip()
        if block.kind is Kind.PARAGRAPH and _ID.fullmatch(first_line) and not after_label:
            rest = text.cut(len(first_line))
            items.append((text.cut(0, len(first_line)), [paragraph(rest)] if rest else []))
        elif items:
            items[-1][1].append(block)
        after_label = text.chars.endswith(("Covers:", "Depends:"))
    return items


def _text(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks before the first keyword that ends the description."""
    for block in blocks:
        if block.kind is Kind.PARAGRAPH:
            for start, _ in block.text.line_spans():
                if _AFTER_TEXT.match(block.text.masked, start):
                    yield paragraph(block.text.cut(0, start))
                    return
        yield block
