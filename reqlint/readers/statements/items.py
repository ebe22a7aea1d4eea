"""Chooses the statements of an item, or of prose that has no items."""

import re
from collections.abc import Sequence

from reqlint.readers.statements.lists import sentences_in
from reqlint.readers.statements.modals import (
    has_keyword,
    has_modal,
    is_normative_in_item,
    is_normative_in_prose,
    is_strict,
)
from reqlint.readers.statements.sentences import Statement
from reqlint.readers.syntax.blocks import Block, Kind, paragraphs_in

_LONGEST_PASSAGE = 500
_RETIRED_WORDS = "superseded|deprecated|deleted|removed|obsolete|withdrawn|retired|dropped|rejected"
_TOMBSTONE = re.compile(
    rf"[(\[]\W*(?:{_RETIRED_WORDS}|moved|merged|reserved)\b"
    r"|\W*(?:reserved|n/a|tbd|todo)\W*$"
    rf"|\W*(?:{_RETIRED_WORDS})"
    r"(?:\s?[:.;,(–—]|\s-|\s*$|\s(?:by|see|\d{4})\b)",
    re.IGNORECASE,
)
_RETIRED_TAG = re.compile(
    rf"[(\[](?:{_RETIRED_WORDS})(?:\s?[)\]:;,–—]|\s(?:by|in|on|see|-|\d{{4}})\b)", re.IGNORECASE
)
_PLACEHOLDER = re.compile(
    r"\[[^\[\]]{0,120}\be\.g\.[^\[\]]{0,200}\]\W{0,3}$|^[\[<{][^\[\]<>]{3,200}[\]>}]\W{0,3}$"
    r"|\b(?:SHALL|MUST|shall|must) (?:\[[a-z][a-z /]{2,60}\]|<[a-z][a-z /]{2,60}>|\.\.\.|…)\.?$"
)


def item_statements(blocks: Sequence[Block]) -> list[Statement]:
    """The normative sentences; of an item that has none, the opening passage."""
    sentences = sentences_in(blocks)
    normative = [sentence for sentence in sentences if is_normative_in_item(sentence.prose)]
    if any(has_keyword(sentence.prose) for sentence in normative):
        # Who writes MUST in capitals means a lower-case should or will as plain English.
        return [sentence for sentence in normative if is_strict(sentence.prose)]
    if any(has_modal(sentence.prose) for sentence in normative):
        return normative
    return _opening_passage(blocks, sentences)


def prose_statements(blocks: Sequence[Block], *, expected: bool) -> list[Statement]:
    if not any(has_modal(text.masked) for text in paragraphs_in(blocks)):
        return []
    return [
        sentence
        for sentence in sentences_in(blocks)
        if is_normative_in_prose(sentence.prose, expected=expected)
        and not sentence.text.endswith(":")
        and sentence.text.count(" ") >= 2
    ]


def reason_to_skip(blocks: Sequence[Block], tags: str = "") -> str:
    """Why an item is not live, going by its own words; empty if it is."""
    first = next(paragraphs_in(blocks), None)
    opening = first.masked if first else ""
    if _TOMBSTONE.match(opening) or _RETIRED_TAG.search(tags) or _ends_retired(opening):
        return "marked as no longer in force"
    if _PLACEHOLDER.search(opening):
        return "unfilled template text"
    return ""


def is_tagged_retired(heading: str) -> bool:
    return bool(_RETIRED_TAG.search(heading))


def _ends_retired(opening: str) -> bool:
    """A tag after the statement counts; the one in "MUST hide (deleted) files" does not."""
    tag = _RETIRED_TAG.search(opening)
    if tag is None or not opening.endswith((")", "]", ").", "].")):
        return False
    after_sentence = opening[: tag.start()].rstrip().endswith(".")
    return after_sentence or "supersede" in tag[0].lower() or tag[0].startswith("[")


def _opening_passage(blocks: Sequence[Block], sentences: list[Statement]) -> list[Statement]:
    """Nothing tells the demand from its explanation here, so the first paragraph stays whole."""
    first = next((block for block in blocks if block.kind is not Kind.CODE), None)
    if first is None or first.kind is not Kind.PARAGRAPH or not sentences:
        return sentences
    passage, paragraph_end = sentences[0], first.text.end
    for sentence in sentences[1:]:
        if sentence.start >= paragraph_end:
            break
        if len(passage.text) + len(sentence.text) > _LONGEST_PASSAGE:
            break
        passage = passage._replace(text=f"{passage.text} {sentence.text}", end=sentence.end)
    listed = len(blocks) > 1 and blocks[1].kind is Kind.LIST and first.text.chars.endswith(":")
    if listed and passage.start >= paragraph_end:
        return sentences
    return [passage]
