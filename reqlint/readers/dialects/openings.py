"""Where an item opens in Markdown, and how far it reaches."""

import re
from collections.abc import Sequence

from reqlint.readers.statements import identifiers
from reqlint.readers.statements.fields import Body
from reqlint.readers.statements.identifiers import Lead, split_id
from reqlint.readers.statements.modals import has_modal
from reqlint.readers.syntax.blocks import Block, Kind, paragraph
from reqlint.readers.syntax.text import Text

_SECTION_NUMBER = re.compile(r"(\d{1,3}(?:\.\d{1,3})+\.?)\s")
_TITLE_WORDS = 8


def heading_id(heading: Text) -> Lead | None:
    number = _SECTION_NUMBER.match(heading.chars)
    lead = split_id(heading.cut(number.end()) if number else heading, heading=True)
    if lead or not heading.chars.endswith((")", "]")):
        return lead
    # "Keep warm (FR-3)"
    bracket = max(heading.chars.rfind("("), heading.chars.rfind("["))
    identifier = heading.chars[bracket + 1 : -1]
    if identifiers.is_id(identifier) and identifiers.names_requirement(identifier):
        return Lead(identifier, "", heading.cut(0, bracket))
    return None


def id_field(body: Body) -> str:
    words = (body.fields.get("uid") or body.fields.get("id") or "").split()
    return words[0] if words and ("uid" in body.fields or identifiers.is_id(words[0])) else ""


def split_at_ids(block: Block) -> list[Block]:
    """Items on consecutive lines are one paragraph to Markdown."""
    text = block.text
    if block.kind is not Kind.PARAGRAPH or "\n" not in text.chars:
        return [block]
    starts = [0]
    for start, end in text.line_spans():
        line = text.cut(start, end)
        if start and (lead := split_id(line)) and lead.rest:
            after_stop = text.chars[max(start - 4, 0) : start].rstrip().endswith((".", ":", "。"))
            labelled = line.bold_length or line.chars.startswith(
                (f"{lead.id}:", f"{lead.id} |", "[", "|")
            )
            if after_stop or labelled:
                starts.append(start)
    ends = [*starts[1:], len(text.chars)]
    return [paragraph(text.cut(start, end)) for start, end in zip(starts, ends, strict=True)]


def item_end(blocks: Sequence[Block], index: int) -> int:
    """Where the item ends that the paragraph at `index` may open."""
    opening = blocks[index].text
    following = blocks[index + 1] if index + 1 < len(blocks) else None
    if following is None:
        return index + 1
    if following.kind is not Kind.PARAGRAPH:
        return index + 2 if following.kind is not Kind.TABLE else index + 1
    lead = split_id(opening)
    only_title = lead is not None and (not lead.rest or opening.bold_length == len(opening.chars))
    if only_title and not has_modal(opening.masked) and split_id(following.text) is None:
        return item_end(blocks, index + 1)
    return index + 1


def split_title(opening: Text, rest: Text) -> tuple[str, Text]:
    """In "**FR-1: Cut-off** The kettle ...", the bold words after the ID are its title."""
    length = max(opening.bold_length - (len(opening.chars) - len(rest.chars)), rest.bold_length)
    if length <= 0:
        return "", rest
    title, text = rest.chars[:length], rest.cut(length)
    if has_modal(title) or title.count(" ") >= _TITLE_WORDS:
        return "", rest
    if text.chars.startswith((":", "- ", "–", "—", ". ")):
        return title, text.cut(1)
    with_id = length > rest.bold_length and text.chars[:1].isupper()
    set_apart = with_id or title.endswith((":", ".")) or rest.chars[length : length + 1] == "\n"
    return (title.rstrip(":."), text) if text and set_apart else ("", rest)
