"""Hands a Markdown file to the dialect that recognises it."""

from typing import Protocol

from reqlint.readers.collector import Collector
from reqlint.readers.dialects import (
    doorstop,
    kiro,
    open_fast_trace,
    openspec,
    plain_markdown,
    spec_kit,
    sphinx_needs,
    strictdoc,
)
from reqlint.readers.syntax.blocks import Page
from reqlint.readers.syntax.markdown import parse_page


class _FolderDialect(Protocol):
    """A style whose tool lays out the folders, so that a file's path tells its role."""

    def reason_to_pass_over(self, path: str) -> str: ...

    def recognises(self, page: Page, path: str) -> bool: ...

    def read(self, page: Page, collector: Collector) -> str: ...


_FOLDER_DIALECTS: tuple[_FolderDialect, ...] = (openspec, kiro, spec_kit)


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
    if style := sphinx_needs.read_myst(collector):
        return style
    if open_fast_trace.recognises(page, source):
        return open_fast_trace.read(page, collector)
    if strictdoc.recognises(page, source):
        return strictdoc.read_markdown(page, collector)
    for dialect in _FOLDER_DIALECTS:
        if dialect.recognises(page, path):
            return dialect.read(page, collector)
    return plain_markdown.read(page, collector)
