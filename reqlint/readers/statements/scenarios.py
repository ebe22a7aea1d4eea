"""Given/When/Then steps, as one statement for each outcome."""

import re
from collections.abc import Iterator, Sequence

from reqlint.readers.limits import MAX_STATEMENT_CHARACTERS
from reqlint.readers.statements.lists import bare, sentences_in
from reqlint.readers.statements.sentences import Statement
from reqlint.readers.syntax.blocks import Block, Kind, paragraph

_KEYWORD = re.compile(
    r"(?:^|(?<=\n))(?:(?i:given|when|then)|And|AND|But|BUT|IF|WHILE)\b[:,]?"
    r"|(?<=[,;] )(?i:when|then)\b[:,]?|(?<= )(?:When|WHEN|Then|THEN)\b[:,]?"
)
_OPENS_STEP = re.compile(r"(?:given|when|then|and|but)\b|(?-i:IF|WHILE)\b", re.IGNORECASE)
_CAPITALISED_BY_POSITION = re.compile(r"(?:The|An?|All|No|Each|It|They|There|My|One|Only) ")

_Step = tuple[str, list[Block]]
"""A keyword in lower case, and what follows it."""


def scenario_statements(blocks: Sequence[Block]) -> list[Statement]:
    outcomes: list[Statement] = []
    conditions: list[tuple[str, str]] = []
    in_outcome = False
    for keyword, content in _steps(blocks):
        if keyword in ("given", "when", "if", "while"):
            if in_outcome:
                # A second "when" goes on from the same starting state.
                conditions = [] if keyword == "given" else _starting_state(conditions)
            in_outcome = False
        elif keyword == "then":
            in_outcome = True
        sentences = sentences_in(content)
        if in_outcome:
            setting = _setting(conditions)
            outcomes += [s._replace(text=setting + _mid_sentence(s.text)) for s in sentences]
        elif sentences and sum(len(words) for _, words in conditions) < MAX_STATEMENT_CHARACTERS:
            conditions.append((keyword, ", ".join(bare(s.text) for s in sentences)))
    return outcomes


def _starting_state(conditions: list[tuple[str, str]]) -> list[tuple[str, str]]:
    keywords = [keyword for keyword, _ in conditions]
    return conditions[: keywords.index("when")] if "when" in keywords else []


def _setting(conditions: list[tuple[str, str]]) -> str:
    words = "".join(
        f"{' ' if keyword in ('and', 'but') else ', '}{keyword} {_mid_sentence(condition)}"
        for keyword, condition in conditions
    ).lstrip(", ")
    return f"{words[0].upper()}{words[1:]}, then " if words else ""


def _mid_sentence(words: str) -> str:
    return words[0].lower() + words[1:] if _CAPITALISED_BY_POSITION.match(words) else words


def _steps(blocks: Sequence[Block]) -> Iterator[_Step]:
    last: _Step | None = None
    for block in blocks:
        if block.kind is Kind.PARAGRAPH:
            steps = list(_steps_of_paragraph(block))
        elif block.kind is Kind.LIST and any(_opens_step(item) for item in block.children):
            steps = [step for item in block.children for step in _steps_of_item(item)]
        else:
            if last:
                last[1].append(block)
            continue
        for step in steps:
            if last:
                yield last
            last = step
    if last:
        yield last


def _opens_step(item: Block) -> bool:
    return bool(_OPENS_STEP.match(item.opening.masked)) or any(
        _opens_step(entry) for child in item.children[1:] for entry in child.children
    )


def _steps_of_item(item: Block) -> Iterator[_Step]:
    """Among steps, an entry with no keyword adds to the one before."""
    return _steps(item.children) if _opens_step(item) else iter([("and", list(item.children))])


def _steps_of_paragraph(block: Block) -> Iterator[_Step]:
    text = block.text
    keywords = list(_KEYWORD.finditer(text.masked))
    opening = _OPENS_STEP.match(text.masked)
    if opening and not (keywords and keywords[0].start() == 0):
        keywords.insert(0, opening)
    if not keywords or (keywords[0].start() and text.masked[keywords[0].start() - 1] != "\n"):
        return
    if keywords[0][0].lower().startswith(("then", "and", "but")):
        # Within an outcome, ", when ..." and ", then ..." are ordinary words.
        keywords = [k for k in keywords if not k.start() or text.masked[k.start() - 1] == "\n"]
    ends = [*(keyword.start() for keyword in keywords[1:]), len(text.chars)]
    for keyword, end in zip(keywords, ends, strict=True):
        yield keyword[0].rstrip(":,").lower(), [paragraph(text.cut(keyword.end(), end))]
