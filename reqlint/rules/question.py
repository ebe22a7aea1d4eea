"""What the verifier is shown of a pair. Training builds its examples with the same code."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from reqlint.model import Statement
from reqlint.rules.pair import Pair

if TYPE_CHECKING:
    from tokenizers import Tokenizer

MAX_TOKENS = 160
CONTEXT_TOKENS = 16
WORDS_PER_HEADING = 10
KEYWORD = re.compile(
    r"\b(?:SHALL|MUST|SHOULD|MAY|NOT|WHEN|WHILE|WHERE|IF|THEN|THE|GIVEN|AND|OR|ALL)\b"
)


class Question(NamedTuple):
    amounts: str
    """How their amounts compare, since a small network cannot do arithmetic."""
    contexts: tuple[str, str]
    texts: tuple[str, str]

    def swapped(self) -> "Question":
        return Question(self.amounts, self.contexts[::-1], self.texts[::-1])


def question_about(pair: Pair) -> Question:
    first, second = pair.statements
    return Question(
        pair.relation or "",
        (_own_context(first, second), _own_context(second, first)),
        (_spoken(first.text), _spoken(second.text)),
    )


def _own_context(statement: Statement, other: Statement) -> str:
    """The outermost and innermost headings that tell it from the other; shared ones say nothing."""
    own = [heading for heading in statement.context if heading not in other.context]
    if not own and statement.scope != other.scope:
        own = [statement.scope]
    ends = dict.fromkeys(own[:1] + own[-1:])
    return ", ".join(" ".join(heading.split()[:WORDS_PER_HEADING]) for heading in ends)


def _spoken(text: str) -> str:
    """Without the capitals and the full stop, which only tell one house style from another."""
    text = KEYWORD.sub(lambda keyword: keyword[0].lower(), text).rstrip(". ")
    return re.sub(r"^(?:when|while|where|if|the|given)\b", lambda word: word[0].title(), text)


class Tokens(NamedTuple):
    ids: list[int]
    shared: list[int]
    """For each token: 0 outside the statements, 1 if only its own side has it, 2 if both do."""
    whole: bool
    """False if a statement was cut short."""


def tokens_of(question: Question, tokenizer: "Tokenizer") -> Tokens:
    def ids(text: str) -> list[int]:
        return list(tokenizer.encode(text, add_special_tokens=False).ids)

    start, separator = tokenizer.token_to_id("[CLS]"), tokenizer.token_to_id("[SEP]")
    assert start is not None and separator is not None
    leads = [
        [*ids(context)[:CONTEXT_TOKENS], *ids("|")] if context else []
        for context in question.contexts
    ]
    hint = ids(f"({question.amounts})") if question.amounts else []
    texts = [ids(text) for text in question.texts]
    room = MAX_TOKENS - 3 - len(hint) - sum(map(len, leads))
    all_ids, shared = [start], [0]
    for lead, text, other in zip(leads, texts, texts[::-1], strict=True):
        kept = text[: max(room // 2, room - len(other))]
        all_ids += [*lead, *kept, separator]
        shared += [0] * len(lead) + _shared(kept, other, tokenizer) + [0]
    return Tokens(all_ids + hint, shared + [0] * len(hint), sum(map(len, texts)) <= room)


def _shared(ids: Sequence[int], others: Sequence[int], tokenizer: "Tokenizer") -> list[int]:
    def root(token: int) -> str:
        return (tokenizer.id_to_token(token) or "").lstrip("▁").lower()[:6].removesuffix("s")

    roots = set(map(root, others))
    return [1 + (root(token) in roots) for token in ids]
