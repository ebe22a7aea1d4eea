"""A question as the verifier's input."""

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from reqlint.entities.opposites import opposed
from reqlint.model import Span
from reqlint.rules.question import Question
from reqlint.words import split

if TYPE_CHECKING:
    from tokenizers import Encoding, Tokenizer

MAX_TOKENS = 160
CONTEXT_TOKENS = 16
TOKEN_ROLES = OUTSIDE, OWN, SHARED, OPPOSED = range(4)


class Tokens(NamedTuple):
    ids: list[int]
    shared: list[int]
    """Each token's role: outside the statements, or how it stands to the other side."""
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
    encodings = [tokenizer.encode(text, add_special_tokens=False) for text in question.texts]
    texts = [encoding.ids for encoding in encodings]
    opposites = opposed(*map(split, question.texts))
    room = MAX_TOKENS - 3 - len(hint) - sum(map(len, leads))
    all_ids, shared = [start], [OUTSIDE]
    for side, lead in enumerate(leads):
        kept = texts[side][: max(room // 2, room - len(texts[1 - side]))]
        spans = {(words[side].start, words[side].end) for words in opposites}
        roles = _roles(encodings[side], encodings[1 - side], spans)
        all_ids += [*lead, *kept, separator]
        shared += [OUTSIDE] * len(lead) + roles[: len(kept)] + [OUTSIDE]
    return Tokens(all_ids + hint, shared + [OUTSIDE] * len(hint), sum(map(len, texts)) <= room)


def _roles(own: "Encoding", other: "Encoding", opposites: Collection[Span]) -> list[int]:
    def root(token: str) -> str:
        return token.lstrip("▁").lower()[:6].removesuffix("s")

    def role(token: str, end: int) -> int:
        if any(first < end <= last for first, last in opposites):
            return OPPOSED
        return SHARED if root(token) in roots else OWN

    roots = set(map(root, other.tokens))
    return [role(token, end) for token, (_, end) in zip(own.tokens, own.offsets, strict=True)]
