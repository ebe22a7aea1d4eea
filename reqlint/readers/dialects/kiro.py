"""Kiro: numbered EARS criteria under `### Requirement N`, each group with a user story."""

import re

from reqlint.readers.collector import Collector, Item
from reqlint.readers.dialects import stories
from reqlint.readers.dialects.sections import Role, role_of
from reqlint.readers.statements.context import extended, topic_of
from reqlint.readers.statements.items import item_statements, prose_statements, reason_to_skip
from reqlint.readers.statements.modals import is_formal
from reqlint.readers.statements.sentences import Statement
from reqlint.readers.syntax.blocks import Block, Kind, Page, Section

_GROUP = re.compile(r"(?:requirement|要件|需求|요구사항)\s?(\d+(?:\.\d+)*)\W*(.*)", re.I | re.S)
_CRITERIA = re.compile(r"acceptance criteria", re.IGNORECASE)
_OWN_NUMBER = re.compile(r"\d{1,3}\.\d{1,3}\.?\s")


def reason_to_pass_over(path: str) -> str:
    if "/.kiro/" in f"/{path}" and not path.lower().endswith("/requirements.md"):
        return "of Kiro's files, only requirements.md holds requirements"
    return ""


def recognises(page: Page, path: str) -> bool:
    groups = [section for section in page.root.walk() if _GROUP.match(section.heading.chars)]
    if "/.kiro/" in f"/{path}":
        return bool(groups)
    return any(_CRITERIA.match(child.heading.chars) for group in groups for child in group.children)


def read(page: Page, collector: Collector) -> str:
    _read_section(page.root, (), collector)
    return "kiro"


def _read_section(section: Section, context: tuple[str, ...], collector: Collector) -> None:
    heading = section.heading.chars
    role = role_of(heading) if section.level > 1 else Role.ORDINARY
    if role in (Role.DEAD, Role.INDEX):
        collector.skip(section.heading.start, f'the section "{heading}" is not live')
    elif group := _GROUP.match(heading):
        _read_group(section, group[1], extended(context, topic_of(group[2])), collector)
    else:
        context = extended(context, topic_of(heading))
        if role is Role.ORDINARY and section.level > 1:
            for statement in prose_statements(section.blocks, expected=False):
                collector.add(_item([statement], context, collector.path))
        for child in section.children:
            _read_section(child, context, collector)


def _read_group(group: Section, number: str, context: tuple[str, ...], out: Collector) -> None:
    story = stories.story_in(group.blocks)
    context = extended(context, stories.wish_of(story) if story else "")
    live = (part for part in group.walk() if role_of(part.heading.chars) is Role.ORDINARY)
    criteria = [criterion for part in live for criterion in _criteria(part)]
    for position, blocks in enumerate(criteria, 1):
        identifier = f"{number}.{position}"
        statements = item_statements(blocks)
        if not statements:
            continue
        if reason := reason_to_skip(blocks):
            out.skip(statements[0].start, reason, identifier)
            continue
        item = _item(statements, context, out.path)
        item.id = identifier
        out.add(item)


def _criteria(section: Section) -> list[list[Block]]:
    found: list[list[Block]] = []
    for block in section.blocks:
        if block.kind is Kind.LIST:
            found += [
                item.children
                for item in block.children
                if block.numbered
                or is_formal(item.opening.masked)
                or _CRITERIA.match(section.heading.chars)
            ]
        elif block.kind is Kind.PARAGRAPH and is_formal(block.text.masked):
            found += _numbered_lines(block)
    return found


def _numbered_lines(block: Block) -> list[list[Block]]:
    """Criteria numbered "1.1" are no list to Markdown."""
    text = block.text
    numbers = [n for start, _ in text.line_spans() if (n := _OWN_NUMBER.match(text.chars, start))]
    if not numbers:
        return [[block]]
    ends = [*(number.start() for number in numbers[1:]), len(text.chars)]
    cuts = (text.cut(number.end(), end) for number, end in zip(numbers, ends, strict=True))
    return [[Block(Kind.PARAGRAPH, cut)] for cut in cuts]


def _item(statements: list[Statement], context: tuple[str, ...], path: str) -> Item:
    """An ID is only a position, which shifts on insertion, so it has no namespace."""
    feature = path.rpartition("/")[0]
    return Item(statements[0].start, statements, namespace=None, context=context, feature=feature)
