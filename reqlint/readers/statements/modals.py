"""Tells sentences that demand something from sentences that explain."""

import re

_KEYWORDS = r"SHALL|MUST|SHOULD|MAY(?! \d)|REQUIRED|RECOMMENDED|(?:is|are) OPTIONAL"
_KEYWORD = re.compile(rf"\b(?:{_KEYWORDS})\b")
_FORMAL = re.compile(rf"\b(?:[Ss]hall|{_KEYWORDS})\b")
_MUST = re.compile(r"\b(?:must|WILL|CANNOT)\b")
_BINDING = re.compile(
    r"\b(?:must(?:n't)?|should(?:n't)?|shan't|(?:is|are)\s(?:not\s)?(?:required|allowed|permitted)"
    r"\sto|(?:is|are)\s(?:forbidden|prohibited))\b",
    re.IGNORECASE,
)
_WILL = re.compile(r"\b(?:will|won't|WILL)\b")
_LOOSE = re.compile(r"\b(?:may|cannot|can\snot|can't|needs?\sto|ha(?:s|ve)\sto|CAN|CANNOT)\b")
_EXPLANATION = re.compile(
    r"\W*(?:this|that|these|doing so|as a result|in other words|note|see|we|i|you|so|thus|hence)\b",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(
    r"\W*(?:for (?:example|instance)|e\.g\.|examples?\s?:|this test\b)", re.IGNORECASE
)
_ADDRESSES_READER = re.compile(
    r"\b(?:you|we|i)\s(?:\w+\s)?(?:must|shall|should|will|may)\b|(?<![\"“'‘])\bplease\b",
    re.IGNORECASE,
)
_BOILERPLATE = re.compile(
    r"\bkey\s?words?\b.{0,200}\b(?:interpreted|RFC|BCP)|\"(?:MUST|SHALL|SHOULD)(?: NOT)?\""
    r"|\b(?:MUST|SHALL|SHOULD|MAY|REQUIRED)(?: NOT)?(?:,|/| and| or)\s?"
    r"(?:MUST|SHALL|SHOULD|MAY|REQUIRED)\b"
    r"|^\S+ \((?:NOT )?(?:RECOMMENDED|REQUIRED)\)$"
    r"|\bIN NO EVENT\b|\bLicens(?:or|ee)s?\b|\b(?:copyright|permission) notice\b"
)


def has_keyword(sentence: str) -> bool:
    """Whether it has an upper-case RFC 2119 word."""
    return bool(_KEYWORD.search(sentence))


def is_strict(sentence: str) -> bool:
    return bool(_FORMAL.search(sentence) or _MUST.search(sentence))


def is_formal(sentence: str) -> bool:
    """Whether it has "shall" or an upper-case RFC 2119 word."""
    return bool(_FORMAL.search(sentence))


def is_binding(sentence: str) -> bool:
    return bool(_FORMAL.search(sentence) or _BINDING.search(sentence))


def has_modal(sentence: str) -> bool:
    return is_binding(sentence) or bool(_WILL.search(sentence))


def is_normative_in_item(sentence: str) -> bool:
    if _EXAMPLE.match(sentence):
        return False
    if is_binding(sentence):
        return True
    loose = _WILL.search(sentence) or _LOOSE.search(sentence)
    return bool(loose) and not _EXPLANATION.match(sentence)


def is_normative_in_prose(sentence: str, *, expected: bool) -> bool:
    """`expected` says that a heading or the file's name announces requirements."""
    if not (is_formal(sentence) or (expected and has_modal(sentence))):
        return False
    if _BOILERPLATE.search(sentence) or _ADDRESSES_READER.search(sentence):
        return False
    return is_normative_in_item(sentence) and not sentence.endswith("?")
