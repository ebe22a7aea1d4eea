"""The statements in a field of a YAML item, whose text is Markdown as often as not."""

import re

from reqlint.readers.statements.fields import split_fields
from reqlint.readers.statements.items import item_statements
from reqlint.readers.statements.sentences import Statement, statement_of
from reqlint.readers.syntax.blocks import Block, Kind, paragraph
from reqlint.readers.syntax.markdown import parse_blocks
from reqlint.readers.syntax.text import Text

_MARKUP = re.compile(r"[\n`*_\[<~&\\]")


def value_blocks(text: Text) -> list[Block]:
    """Up to the first heading that follows the statement."""
    text = text.cut(0)
    if not _MARKUP.search(text.chars):
        return [paragraph(text)]
    blocks: list[Block] = []
    for block in parse_blocks(text):
        if block.kind is not Kind.HEADING:
            blocks.append(block)
        elif blocks:
            break
    return blocks


def value_statements(text: Text) -> list[Statement]:
    blocks = value_blocks(text)
    statements = item_statements(split_fields(blocks).blocks) or item_statements(blocks)
    if statements or "~~" in text.chars or not text.chars.strip():
        return statements
    return [statement_of(text.cut(0))]
