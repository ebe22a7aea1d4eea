"""StrictDoc, as `.sdoc` and as Markdown with `**UID**:` and `**Statement**:` fields."""

import re

from reqlint.readers.collector import Collector, Item
from reqlint.readers.limits import check_nesting
from reqlint.readers.statements.context import context_of, extended, topic_of
from reqlint.readers.statements.fields import is_retired, split_fields
from reqlint.readers.statements.items import item_statements
from reqlint.readers.statements.modals import is_binding
from reqlint.readers.statements.values import value_statements
from reqlint.readers.syntax.blocks import Page, Section
from reqlint.readers.syntax.sdoc import Node, parse_sdoc
from reqlint.readers.syntax.text import EMPTY

_UID_FIELD = re.compile(r"^\*\*UID(?:\*\*:|:\*\*)", re.IGNORECASE | re.MULTILINE)
_BACKLOG = re.compile(r"\bbacklog\b", re.IGNORECASE)
_NO_REQUIREMENT = re.compile(r"TEXT|SECTION|DOCUMENT.*|GRAMMAR|.*TEST.*|FREETEXT")
_RELATED_ID = re.compile(r"(?<![\w./])[A-Z][A-Za-z0-9]*(?:[-_.][A-Za-z0-9]+)+")
_RELATION_TYPE = re.compile(r"\bType: (\w+)", re.IGNORECASE)


def read_sdoc(collector: Collector) -> str:
    nodes = parse_sdoc(collector.source)
    title = next((node.word("TITLE") for node in nodes if node.kind == "DOCUMENT"), "")
    if _is_backlog(title, collector):
        return ""
    enclosing: list[Node] = []
    for node in nodes:
        if node.closes:
            del enclosing[-1:]
            continue
        if _is_requirement(node.kind, node.word("STATEMENT")):
            _add_node(node, title, enclosing, collector)
        if node.opens:
            enclosing.append(node)
            check_nesting(len(enclosing), node.start)
    return "strictdoc"


def _add_node(node: Node, title: str, enclosing: list[Node], collector: Collector) -> None:
    identifier = node.word("UID") or None
    if is_retired(node.word("STATUS")):
        collector.skip(node.start, f"its status is {node.word('STATUS')}", identifier)
        return
    parents = [outer.word("UID") for outer in enclosing if outer.kind != "SECTION"]
    parents += [link.get("VALUE", "") for link in node.relations if link.get("TYPE") == "Parent"]
    titles = [title, *(outer.word("TITLE") for outer in (*enclosing, node))]
    item = Item(node.start, value_statements(node.fields.get("STATEMENT", EMPTY)), identifier)
    item.context, item.parents = context_of(titles), tuple(filter(None, parents))
    collector.add(item)


def recognises(page: Page, source: str) -> bool:
    return bool(_UID_FIELD.search(source)) and any(
        "uid" in split_fields(section.blocks).fields for section in page.root.walk()
    )


def read_markdown(page: Page, collector: Collector) -> str:
    if not _is_backlog(page.title, collector):
        _read_section(page.root, (), collector)
    return "strictdoc"


def _read_section(section: Section, context: tuple[str, ...], collector: Collector) -> None:
    context = extended(context, topic_of(section.heading.chars))
    body = split_fields(section.blocks)
    identifier = body.fields.get("uid") or None
    kind = body.fields.get("type", "REQUIREMENT").upper()
    is_node = (identifier and section.level > 1) or "statement" in body.fields
    if is_node and is_retired(body.status):
        collector.skip(section.heading.start, f"its status is {body.status}", identifier)
    elif (is_node or (identifier and not section.children)) and not _NO_REQUIREMENT.fullmatch(kind):
        item = Item(section.heading.start, item_statements(body.blocks), identifier)
        item.context, item.parents = context, _parents(body.fields.get("relations", ""))
        collector.add(item)
    for child in section.children:
        _read_section(child, context, collector)


def _parents(relations: str) -> tuple[str, ...]:
    """Relations are parents unless their type says otherwise."""
    untyped, *typed = _RELATION_TYPE.split(relations)
    links = (link for kind, link in zip(typed[::2], typed[1::2], strict=True) if kind == "Parent")
    return tuple(_RELATED_ID.findall(" ".join((untyped, *links))))


def _is_requirement(kind: str, statement: str) -> bool:
    """A grammar can add kinds of node."""
    return not _NO_REQUIREMENT.fullmatch(kind) and ("REQ" in kind or is_binding(statement))


def _is_backlog(title: str, collector: Collector) -> bool:
    if found := bool(_BACKLOG.search(title)):
        collector.skip(0, "a backlog document")
    return found
