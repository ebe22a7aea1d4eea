"""Splits a paragraph into sentences and puts each into plain words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reqlint.readers.statements.identifiers import ID_PATTERN, names_requirement
from reqlint.readers.statements.modals import is_binding
from reqlint.readers.syntax.text import Text

_BOUNDARY = re.compile(r"""[.!?]["'”’)\]]{0,3}(?=\s+["'“‘(\[]?[^\W_a-z])|[()\[\]\n]""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|eg|ie|vs|cf|viz|approx|incl|excl|resp|fig|eq|ref|sect?|ch|vol|dr|mrs?"
    r"|st|inc|ltd|ca|u\.s|a\.k\.a|w\.r\.t)|\.\.)$",
    re.IGNORECASE,
)
_BEFORE_NUMBER = re.compile(r"\b(?:no|nr|max|min|ver|rev|pp?|art)\.\s+\d", re.IGNORECASE)
_NEW_SENTENCE = re.compile(r"[ \t]*(?:The|A|An|Each|Every|All|It|When|If|While|THE|WHEN|IF)\s")
_OPEN_ENDED = re.compile(r"(?:[,:;]|\b(?:and|or|AND|OR|THEN|then))\s*$")
_CLOSERS = {"(": ")", "[": "]"}
_LONGEST_BRACKET = 400
_CHARACTERS = str.maketrans("“”„‟‘’‚‛‐‑", "\"\"\"\"''''--", "\u200b\u2060\ufeff\u00ad")
_NOISE = re.compile(
    r"^(?:Note|NOTE|Important|IMPORTANT):|\[NEEDS CLARIFICATION[^\]]{0,600}\]"
    r"|[(\[](?:P\d|(?i:priority)\s?:?\s[\w ]{1,12}|(?i:must|should|could)[ -](?i:have))[)\]]"
    rf"|[(\[](?:(?i:see|per|cf\.|refines|supersedes|replaces)\s)?(?P<id>{ID_PATTERN})"
    rf"(?:\s?[,/]\s?{ID_PATTERN}){{0,8}}[)\]]"
    r"|\{#[\w:.-]{1,80}\}|(?:\{[a-z:-]{1,20}\}|(?<!\w):[a-z:-]{1,20}:)(?=XX|X\b)"
    r"|(?<![\w\]])\[(?P<link>[^\W\d][\w /-]{0,60})\](?!\()"
)
_SPACE_BEFORE_STOP = re.compile(r" (?=[.,;](?: |$))")


class Statement(NamedTuple):
    text: str
    start: int
    end: int
    """Offsets in the file."""
    prose: str
    """The text with code blotted out, where modal verbs are sought."""
    topic: str = ""
    """The list entry that a later sentence of that entry speaks of."""


def statement_of(text: Text) -> Statement:
    return Statement(plain(text), text.start, text.end, tidy(text.masked))


def split_sentences(text: Text) -> Iterator[Text]:
    masked = text.masked
    start = line_start = 0
    brackets: list[int] = []
    for match in _BOUNDARY.finditer(masked):
        mark, at = match[0], match.start()
        if mark in _CLOSERS:
            if masked.find(_CLOSERS[mark], at, at + _LONGEST_BRACKET) >= 0:
                brackets.append(at)
            continue
        if brackets and (")" in mark or "]" in mark):
            brackets.pop()
        if mark in ")]" or (brackets and at - brackets[-1] < _LONGEST_BRACKET):
            continue
        if mark == "\n":
            ends = _line_ends_sentence(masked, max(start, line_start), at)
            line_start = at
        else:
            ends = not _is_abbreviation(masked, start, at)
        if ends and (sentence := text.cut(start, match.end())):
            yield sentence
            start = match.end()
    if last := text.cut(start):
        yield last


def _is_abbreviation(masked: str, start: int, stop: int) -> bool:
    if masked[stop] != ".":
        return False
    if stop - start < 4 and masked[start:stop].strip().isdigit():
        return True
    near = max(start, stop - 7)
    number = _BEFORE_NUMBER.search(masked, near, stop + 4)
    return bool(number or _ABBREVIATION.search(masked, near, stop))


def _line_ends_sentence(masked: str, start: int, end: int) -> bool:
    """People who write a requirement a line often leave the full stops out."""
    if not _NEW_SENTENCE.match(masked, end + 1):
        return False
    line = masked[start:end]
    return is_binding(line) and not _OPEN_ENDED.search(line[-8:])


def plain(text: Text) -> str:
    """The words alone: no link brackets, tags, or references to other IDs."""
    pieces = []
    position = 0
    for match in _NOISE.finditer(text.masked):
        pieces.append(text.chars[position : match.start()])
        position = match.end()
        if match["link"]:
            pieces.append(text.chars[match.start("link") : match.end("link")])
        elif match["id"] and not names_requirement(match["id"]):
            pieces.append(text.chars[match.start() : match.end()])
    words = tidy("".join(pieces) + text.chars[position:])
    return _SPACE_BEFORE_STOP.sub("", words) if pieces else words


def tidy(words: str) -> str:
    return " ".join((words if words.isascii() else words.translate(_CHARACTERS)).split())
