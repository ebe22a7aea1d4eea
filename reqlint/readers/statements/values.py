"""The statements in a field that holds an item's text."""

from reqlint.readers.statements.fields import split_fields
from reqlint.readers.statements.items import item_statements
from reqlint.readers.statements.sentences import Statement, statement_of
from reqlint.readers.syntax.embedded import embedded_blocks
from reqlint.readers.syntax.text import Text


def value_statements(text: Text) -> list[Statement]:
    """Whatever it looks like, the field is the requirement, so only struck text gives none."""
    blocks = embedded_blocks(text)
    statements = item_statements(split_fields(blocks).blocks) or item_statements(blocks)
    if statements or "~~" in text.chars or not text.chars.strip():
        return statements
    return [statement_of(text.cut(0))]
