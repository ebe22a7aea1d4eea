"""Finds the items of a Markdown page: under ID headings, in lists, in tables and in prose."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from reqlint.readers.collector import Collector, Item
from reqlint.readers.dialects import openings, stories, tables
from reqlint.readers.dialects.sections import Role, role_of
from reqlint.readers.statements import context, identifiers
from reqlint.readers.statements.fields import STATEMENT_LABELS, Body, is_retired, split_fields
from reqlint.readers.statements.identifiers import Lead, split_id
from reqlint.readers.statements.items import item_statements, prose_statements, reason_to_skip
from reqlint.readers.statements.modals import has_modal, is_formal
from reqlint.readers.statements.scenarios import scenario_statements
from reqlint.readers.statements.sentences import plain
from reqlint.readers.syntax.blocks import Block, Kind, Page, Section, paragraph, paragraphs_in
from reqlint.readers.syntax.text import EMPTY, Text

_MARK = re.compile(r"<!--\s*reqlint:\s?requirement(?:\s+([\w.~-]*\w))?\s*-->")
_CONDITION = re.compile(r"condition(?: [\d.]+)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Place:
    context: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    expected: bool = False
    """A heading or the file's name announces requirements."""
    prose: bool = True
    """Whether sentences outside items count."""


class Outline:
    def __init__(self, page: Page, collector: Collector) -> None:
        self.items: list[Item] = []
        self.forms: Counter[str] = Counter()
        """How many items were written in each form."""
        self.unannounced: set[int] = set()
        """Where the sentences start that neither a heading nor the file's name announces."""
        self._collector = collector
        self._series: set[str] = set()  # After K-1, K-2 is an item even with no modal verb.
        self._title = page.root.children[0] if page.title else None
        marks = ((_MARK.fullmatch(comment.chars), comment.end) for comment in page.comments)
        self._marks = {end: mark[1] or "" for mark, end in marks if mark}
        self._mark_ends = sorted(self._marks)
        # In a README, "Requirements" are what must be installed first.
        self._is_readme = collector.path.rpartition("/")[2].lower().startswith("readme")

    def read(self, section: Section, place: Place) -> None:
        heading = section.heading
        role = Role.ORDINARY if section is self._title else role_of(heading.chars)
        lead = openings.heading_id(heading)
        if role is Role.INDEX and self._defines_an_item(section):
            role = Role.ORDINARY
        if role in (Role.DEAD, Role.INDEX):
            self._collector.skip(heading.start, f'the section "{plain(heading)}" is not live')
            return
        body = split_fields(section.blocks, lasting=lead is not None)
        if lead is None and (identifier := openings.id_field(body)):
            lead = Lead(identifier, "", heading)
        if is_retired(body.leading_status):
            reason = f"its status is {body.leading_status[:40]}"
            self._collector.skip(heading.start, reason, lead.id if lead else plain(heading))
        elif lead:
            self.read_titled_item(section, lead, place)
        else:
            if is_formal(heading.masked) and heading.chars.count(" ") > 2:
                self._read_prose([paragraph(heading)], place)
            else:
                place = self._entered(section, role, place)
            self._read_prose(self._take_items(section.blocks, place), place)
            for child in section.children:
                self.read(child, place)

    def read_titled_item(self, section: Section, lead: Lead, place: Place) -> None:
        """An item that has a section to itself."""
        parts = list(filter(_is_statement_part, section.children))
        title_is_text = has_modal(lead.rest.masked)
        topics = (
            context.topic_of_id(lead.id),
            "" if title_is_text else context.topic_of(lead.rest.chars),
        )
        own = replace(place, context=context.extended(place.context, *topics))
        inner = replace(own, parents=(*place.parents, lead.id))
        if identifiers.names_requirement(lead.id):
            inner = replace(inner, expected=True)
        before = len(self.items)
        bodies = [split_fields(self._take_items(part.blocks, inner)) for part in (section, *parts)]
        body = Body([block for part in bodies for block in part.blocks], bodies[0].fields)
        for child in section.children:
            if not _is_statement_part(child):
                aside = role_of(child.heading.chars) is not Role.ORDINARY or _is_field(child)
                self.read(child, replace(inner, prose=False) if aside else inner)
        is_group = len(self.items) > before
        if not _has_modal(body.blocks) and stories.story_in(body.blocks) is None:
            if is_group and not title_is_text:
                return
            if title_is_text or not any(paragraphs_in(body.blocks)):
                body.blocks, own = [paragraph(lead.rest)], place
        start = section.heading.start if section.heading else 0
        self._add("headings", start, lead, body, own, described="statement" in body.fields)

    def _defines_an_item(self, section: Section) -> bool:
        texts = (text for text in paragraphs_in(section.blocks) if is_formal(text.masked))
        lead = next(filter(None, map(split_id, texts)), None)
        return lead is not None and self._mentions[lead.id] == 1

    @cached_property
    def _mentions(self) -> Counter[str]:
        return Counter(re.findall(identifiers.ID_PATTERN, self._collector.source))

    def _entered(self, section: Section, role: Role, place: Place) -> Place:
        name = section.heading.chars
        topic = context.topic_of(name)
        if _CONDITION.fullmatch(name):
            topic = next((f"When: {plain(text)}" for text in paragraphs_in(section.blocks)), "")
        announced = context.announces_requirements(name) and not (
            self._is_readme and "functional" not in name.lower()
        )
        return replace(
            place,
            context=context.extended(place.context, topic),
            expected=(place.expected or announced) and role is Role.ORDINARY,
            prose=place.prose and role is not Role.ASIDE,
        )

    def _take_items(self, blocks: Sequence[Block], place: Place) -> list[Block]:
        """Adds the items that have an ID or a mark, and returns the other blocks."""
        rest: list[Block] = []
        blocks = [part for block in blocks for part in openings.split_at_ids(block)]
        index = 0
        while index < len(blocks):
            block = blocks[index]
            index += 1
            if block.kind is Kind.PARAGRAPH:
                extent = openings.item_end(blocks, index - 1)
                if self._take_item(blocks[index - 1 : extent], place):
                    index = extent
                else:
                    rest.append(block)
            elif block.kind is Kind.LIST:
                rest += self._take_from_list(block, _under_label(rest, place), rest[-1:])
            elif block.kind is Kind.TABLE:
                rest += self._take_from_table(block, place)
            else:
                rest.append(block)
        return rest

    def _take_from_list(self, block: Block, place: Place, before: list[Block]) -> list[Block]:
        lead_in = [b for b in before if b.text.chars.endswith(":") and has_modal(b.text.masked)]
        entries = [
            Block(Kind.ITEM, children=self._take_items(entry.children, place))
            for entry in block.children
            if not self._take_item(entry.children, place, lead_in)
        ]
        return [replace(block, children=entries)]

    def _take_item(
        self, blocks: Sequence[Block], place: Place, lead_in: Sequence[Block] = ()
    ) -> bool:
        if not blocks or blocks[0].kind is not Kind.PARAGRAPH:
            return False
        opening = blocks[0].text
        mark = self._mark_before(opening)
        lead = split_id(opening) or (None if mark is None else Lead(mark, "", opening))
        if lead is None:
            return False
        title, text = openings.split_title(opening, lead.rest)
        if not text and len(blocks) == 1:
            self._collector.skip(opening.start, "struck out or empty", lead.id)
            return True
        if mark is None and not self._counts(lead.id, [paragraph(text), *blocks[1:]], place):
            return False
        place = replace(place, context=context.extended(place.context, context.topic_of(title)))
        inner = replace(place, parents=(*place.parents, lead.id))
        first, *more = openings.split_at_ids(paragraph(text))
        content = [first, *self._take_items([*more, *blocks[1:]], inner)]
        body = split_fields(content)
        if not any(paragraphs_in(body.blocks)):
            body.blocks = content
        if lead_in and not _has_modal(body.blocks):
            entry = Block(Kind.ITEM, children=body.blocks)
            body.blocks = [*lead_in, Block(Kind.LIST, children=[entry])]
        self._add("items", opening.start, lead, body, place, described=True)
        return True

    def _take_from_table(self, table: Block, place: Place) -> list[Block]:
        card = tables.card_of(table)
        if card and not card.id and not is_retired(card.status):
            return [paragraph(card.text)]
        for row in [card] if card else tables.rows_of(table):
            blocks = [paragraph(row.text)]
            topic = context.topic_of(row.title)
            inner = replace(place, context=context.extended(place.context, topic))
            if is_retired(row.status):
                self._collector.skip(row.start, f"its status is {row.status}", row.id)
            elif not row.id:
                self._read_prose(blocks, inner)
            elif row.described or has_modal(row.text.masked):
                inner = replace(inner, parents=(*place.parents, *row.parents))
                sure = row.text.chars.startswith("Verify ")
                self._add("table", row.start, Lead(row.id, "", EMPTY), Body(blocks), inner, sure)
        return [table]

    def _read_prose(self, blocks: Sequence[Block], place: Place) -> None:
        if not place.prose:
            return
        kept = split_fields(blocks, lasting=False).blocks
        statements = prose_statements(kept, expected=place.expected)
        for statement in statements:
            self.items.append(
                Item(statement.start, [statement], context=place.context, parents=place.parents)
            )
        self.forms["prose"] += len(statements)
        if not place.expected:
            self.unannounced.update(statement.start for statement in statements)
        elif not statements:
            told = [
                story
                for text in paragraphs_in(kept)
                if (story := stories.story_in([paragraph(text)]))
            ]
            for statement in told + scenario_statements(kept):
                item = Item(statement.start, [statement], context=place.context, illustrates=True)
                self.items.append(item)
                self.forms["stories"] += 1

    def _counts(self, identifier: str, blocks: Sequence[Block], place: Place) -> bool:
        """Whether this is a requirement, and not a ticket, an error code or a numbered step."""
        if identifiers.is_bare_number(identifier):
            return bool(prose_statements(blocks, expected=place.expected))
        return (
            place.expected
            or identifiers.names_requirement(identifier)
            or _series(identifier) in self._series
            or bool(prose_statements(blocks, expected=True))
        )

    def _add(
        self, form: str, start: int, lead: Lead, body: Body, place: Place, described: bool
    ) -> None:
        reason = reason_to_skip(body.blocks, lead.tags)
        if is_retired(body.status):
            reason = f"its status is {body.status[:40]}"
        numbered_item = form == "headings" and identifiers.is_bare_number(lead.id)
        expected_row = form == "table" and place.expected
        if not (
            described or numbered_item or expected_row or self._counts(lead.id, body.blocks, place)
        ):
            return
        if reason:
            self._collector.skip(start, reason, lead.id)
            return
        self._series.add(_series(lead.id))
        parents = tuple(dict.fromkeys((*place.parents, *body.parents)))
        item = Item(start, (), lead.id or None, context=place.context, parents=parents)
        story = stories.story_in(body.blocks)
        told = [story, *scenario_statements(body.blocks)] if story else []
        if told:
            self.items.append(replace(item, statements=told, illustrates=True))
            covered = {statement.end for statement in told}
            demands = prose_statements(body.blocks, expected=True)
            item.statements = [demand for demand in demands if demand.end not in covered]
        else:
            item.statements = item_statements(body.blocks)
        if item.statements:
            self.items.append(item)
        self.forms["stories" if told else form] += 1

    def _mark_before(self, text: Text) -> str | None:
        """The ID, possibly empty, of a `reqlint: requirement` comment just before a text."""
        if not self._marks:
            return None
        index = bisect_right(self._mark_ends, text.start) - 1
        end = self._mark_ends[index]
        if index < 0 or text.start - end > 40:
            return None
        between = self._collector.source[end : text.start]
        return None if any(map(str.isalpha, between)) else self._marks[end]


def _series(identifier: str) -> str:
    return identifier.rstrip("0123456789.")


def _is_field(section: Section) -> bool:
    return bool(split_fields([paragraph(Text.at(f"{section.heading.chars}:"))]).fields)


def _is_statement_part(section: Section) -> bool:
    return bool(STATEMENT_LABELS.fullmatch(section.heading.chars.lower().rstrip(":")))


def _has_modal(blocks: Sequence[Block]) -> bool:
    return any(has_modal(text.masked) for text in paragraphs_in(blocks))


def _under_label(before: Sequence[Block], place: Place) -> Place:
    """A bold line above a list serves as a heading."""
    label = before[-1].text if before and before[-1].kind is Kind.PARAGRAPH else EMPTY
    if not label or label.bold_length < len(label.chars) - 1 or has_modal(label.masked):
        return place
    return replace(place, context=context.extended(place.context, context.topic_of(label.chars)))
