"""OpenSpec: `### Requirement: Title` with scenarios, in live specs and in pending changes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reqlint.readers import facts
from reqlint.readers.collector import Collector, Item
from reqlint.readers.statements.context import extended, topic_of
from reqlint.readers.statements.fields import is_retired, split_fields
from reqlint.readers.statements.items import item_statements, prose_statements
from reqlint.readers.statements.scenarios import scenario_statements
from reqlint.readers.statements.sentences import tidy
from reqlint.readers.syntax.blocks import Page, Section, paragraphs_in

_SPEC = re.compile(
    r"(?P<root>(?:[^/]*/)*?)(?:changes/(?P<change>[^/]+)/)?specs/(?P<capability>.+)/spec\.md"
)
_ARCHIVE = re.compile(r"(?:^|/)changes/archive/")
_REQUIREMENT = re.compile(r"requirement\s?:\s*(.+)", re.IGNORECASE | re.DOTALL)
_SCENARIO = re.compile(r"scenario\b", re.IGNORECASE)
_OPERATION = re.compile(r"(added|modified|removed|renamed)\s+requirements?", re.IGNORECASE)
_RENAME = re.compile(r"\b(FROM|TO):\s?(?:#{1,6}\s?)?(?:requirement:)?(.+)", re.IGNORECASE)


def reason_to_pass_over(path: str) -> str:
    inside = f"/{path}".partition("/openspec/")[2]
    is_spec = path.endswith("/spec.md") and "specs/" in path
    if _ARCHIVE.search(path) and (inside or is_spec):
        return "an archived OpenSpec change"
    if inside.startswith(("changes/", "schemas/", "project.md")) and not is_spec:
        return "of OpenSpec's files, only spec.md holds requirements"
    return ""


def recognises(page: Page, path: str) -> bool:
    headings = [section.heading.chars for section in page.root.walk()]
    if _SPEC.fullmatch(path):
        is_delta = "changes/" in path and any(map(_OPERATION.match, headings))
        return is_delta or any(map(_REQUIREMENT.match, headings))
    return any(map(_REQUIREMENT.match, headings)) and any(map(_SCENARIO.match, headings))


def read(page: Page, collector: Collector) -> str:
    location = _SPEC.fullmatch(collector.path)
    title = topic_of(page.title)
    # A delta has no title, and must meet the live spec in one scope: that leaves the folder.
    scope = location["capability"] if location else title
    change = location["change"] if location else None
    subject = (title if title and not change else scope).replace("-", " ").replace("/", " ")
    shared = Item(0, (), None, collector.path, extended((), subject), scope)
    live_spec = f"{location['root']}specs/{scope}/spec.md" if location and change else ""
    if location and change:
        shared.feature = f"{location['root']}changes/{change}"
    for operation, section in _requirements(page.root, ""):
        line = str(collector.line_of(section.heading.start))
        name = _REQUIREMENT.match(section.heading.chars)
        if name is None:
            for old, new in _renames(section) if live_spec else ():
                collector.fact(facts.OPENSPEC_DELTA, operation, live_spec, old, new, line)
            continue
        identifier = tidy(name[1])
        if live_spec and operation in ("modified", "removed"):
            collector.fact(facts.OPENSPEC_DELTA, operation, live_spec, identifier, "", line)
        if operation not in ("removed", "renamed"):
            _read_requirement(section, replace(shared, id=identifier), collector)
    return "openspec"


def _requirements(section: Section, operation: str) -> Iterator[tuple[str, Section]]:
    """Each requirement, and each RENAMED section, with the operation that it stands under."""
    for child in section.children:
        heading = _OPERATION.match(child.heading.chars)
        inner = heading[1].lower() if heading else operation
        if _REQUIREMENT.match(child.heading.chars) or (heading and inner == "renamed"):
            yield inner, child
        yield from _requirements(child, inner)


def _renames(section: Section) -> Iterator[tuple[str, str]]:
    old = ""
    for text in paragraphs_in(section.blocks):
        for side, title in _RENAME.findall(text.chars):
            if side.upper() == "FROM":
                old = tidy(title)
            elif old:
                yield old, tidy(title)


def _read_requirement(section: Section, item: Item, collector: Collector) -> None:
    body = split_fields(section.blocks)
    item.start = section.heading.start
    if is_retired(body.status):
        collector.skip(item.start, f"its status is {body.status}", item.id)
        return
    item.context = extended(item.context, topic_of(item.id or ""))
    collector.add(replace(item, statements=item_statements(body.blocks)))
    for child in section.children:
        if _REQUIREMENT.match(child.heading.chars):
            continue
        outcomes = scenario_statements(child.blocks)
        statements = outcomes or prose_statements(child.blocks, expected=False)
        context = extended(item.context, topic_of(child.heading.chars))
        illustrates = bool(outcomes or _SCENARIO.match(child.heading.chars))
        collector.add(
            replace(item, statements=statements, context=context, illustrates=illustrates)
        )
