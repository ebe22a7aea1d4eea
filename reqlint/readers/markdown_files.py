"""Hands a Markdown file to the dialect that recognises it."""

from reqlint.readers.collector import Collector
from reqlint.readers.dialects import plain_markdown
from reqlint.readers.syntax.markdown import parse_page


def read_markdown(collector: Collector) -> str:
    page = parse_page(collector.source)
    collector.obey((comment.start, comment.chars) for comment in page.comments)
    return plain_markdown.read(page, collector)
