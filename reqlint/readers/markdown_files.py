"""Hands a Markdown file to the dialect that recognises it."""

import re
from typing import Protocol

from reqlint.readers.collector import Collector
from reqlint.readers.dialects import (
    doorstop,
    kiro,
    open_fast_trace,
    openspec,
    plain_markdown,
    spec_kit,
    strictdoc,
)
from reqlint.readers.statements.modals import is_formal
from reqlint.readers.syntax.blocks import Page
from reqlint.readers.syntax.markdown import parse_page


class _FolderDialect(Protocol):
    """A style whose tool lays out the folders, so that a file's path tells its role."""

    def reason_to_pass_over(self, path: str) -> str: ...

    def recognises(self, page: Page, path: str) -> bool: ...

    def read(self, page: Page, collector: Collector) -> str: ...


_FOLDER_DIALECTS: tuple[_FolderDialect, ...] = (openspec, kiro, spec_kit)
_MYST_DIRECTIVE = re.compile(r"^[ \t]*(?:`{3,}|:{3,}|~{3,})[ \t]*\{", re.MULTILINE)
_ID_BULLET = re.compile(r"^[-*+] [*`\[]{0,2}[A-Z][A-Z-]{0,20}-\d", re.MULTILINE)


def read_markdown(collector: Collector) -> str:
    path, source = collector.path, collector.source
    for dialect in _FOLDER_DIALECTS:
        if reason := dialect.reason_to_pass_over(path):
            collector.skip(0, reason)
            return ""
    page = parse_page(source)
    collector.obey((comment.start, comment.chars) for comment in page.comments)
    if doorstop.recognises(page.front_matter.chars):
        return doorstop.read_markdown(page, collector)
    style = _read_by_a_tool(page, collector)
    if style is None:
        return plain_markdown.read(page, collector)
    if style != "spec-kit" and _ID_BULLET.search(source):
        _add_plain_items(page, collector)
    return style or "markdown"


def _read_by_a_tool(page: Page, collector: Collector) -> str | None:
    path, source = collector.path, collector.source
    if _MYST_DIRECTIVE.search(source):
        from reqlint.readers.dialects.sphinx_needs import read_myst

        if style := read_myst(collector):
            return style
    if open_fast_trace.recognises(page, source):
        return open_fast_trace.read(page, collector)
    if strictdoc.recognises(page, source):
        return strictdoc.read_markdown(page, collector)
    for dialect in _FOLDER_DIALECTS:
        if dialect.recognises(page, path):
            return dialect.read(page, collector)
    return None


def _add_plain_items(page: Page, collector: Collector) -> None:
    """Items with an ID beside those of a tool, unless they may lie in something it skipped."""
    taken = collector.document("")
    if taken.skipped or taken.facts:
        return
    ids = {each.id for each in taken.requirements}
    lines = {line for each in taken.requirements for line in range(each.line, each.end_line + 1)}
    plain = Collector(collector.path, collector.source)
    plain.obey((comment.start, comment.chars) for comment in page.comments)
    plain_markdown.read(page, plain)
    collector.requirements += [
        each
        for each in plain.requirements
        if each.id and each.id not in ids and each.line not in lines and is_formal(each.text)
    ]
