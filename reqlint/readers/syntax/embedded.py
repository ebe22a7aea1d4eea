"""Prose inside a field or a directive, which is Markdown or reST close enough to it."""

import re

from reqlint.readers.syntax.blocks import Block, Kind, paragraph
from reqlint.readers.syntax.markdown import parse_blocks
from reqlint.readers.syntax.text import Text

_MARKUP = re.compile(r"[\n`*_\[<~&\\]")
_REST_LINK = re.compile(
    r"(`)[^`<>]{1,200}?(\s?<[^`<>]{1,400}>`_{1,2})|(`)[^`<>\n]{1,200}(`_{1,2})(?!\w)"
)


def embedded_blocks(text: Text) -> list[Block]:
    """Up to the first heading that follows some text."""
    text = text.cut(0)
    if not _MARKUP.search(text.chars):
        return [paragraph(text)]
    blocks: list[Block] = []
    for block in parse_blocks(_without_link_targets(text) if "`_" in text.chars else text):
        if block.kind is not Kind.HEADING:
            blocks.append(block)
        elif blocks:
            break
    return blocks


def _without_link_targets(text: Text) -> Text:
    edges = [0]
    for link in _REST_LINK.finditer(text.chars):
        edges += [edge for group in range(1, 5) if link[group] for edge in link.span(group)]
    edges.append(len(text.chars))
    return text.keeping(zip(edges[::2], edges[1::2], strict=True), separator="")
