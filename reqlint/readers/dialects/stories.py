"""User stories: "As a ..., I want ..., so that ...", with Given/When/Then."""

import re
from collections.abc import Sequence

from reqlint.readers.statements.lists import bare
from reqlint.readers.statements.sentences import Statement, statement_of
from reqlint.readers.syntax.blocks import Block, paragraphs_in

_ROLE = re.compile(r"(?:^|(?<=\n)|(?<=: ))As (?:an?|the)\b", re.IGNORECASE)
_WISH = re.compile(r"\b(?:I|we)\s(?:want|need|would like|can|wish)\b:?\s?(?:to\s)?", re.IGNORECASE)
_BENEFIT = re.compile(r"\b(?:so\s(?:that|I|we)|in\sorder\sto)\b|\.(?:\s|$)", re.IGNORECASE)


def story_in(blocks: Sequence[Block]) -> Statement | None:
    """The role and the wish. The benefit is rationale."""
    texts = list(paragraphs_in(blocks))
    for index, text in enumerate(texts):
        role = _ROLE.search(text.masked)
        if role is None:
            continue
        opening = text.cut(role.start())
        parts = (
            [opening] if _WISH.search(opening.masked) else [opening, *texts[index + 1 : index + 2]]
        )
        if wish := _WISH.search(parts[-1].masked):
            benefit = _BENEFIT.search(parts[-1].masked, wish.end())
            parts[-1] = parts[-1].cut(0, benefit.start() if benefit else None)
            words = bare(" ".join(statement_of(part).text for part in parts))
            return Statement(words, opening.start, parts[-1].end, words)
    return None


def wish_of(story: Statement) -> str:
    wish = _WISH.search(story.text)
    return story.text[wish.end() :] if wish else ""
