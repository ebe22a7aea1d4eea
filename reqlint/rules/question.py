"""What the verifier is shown of a pair. Training builds its examples with the same code."""

import re
from typing import NamedTuple

from reqlint.model import Statement
from reqlint.rules.pair import Pair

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
