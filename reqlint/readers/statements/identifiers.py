"""What an ID looks like, and how one opens an item."""

import re
from typing import NamedTuple

from reqlint.readers.syntax.text import Text

_NUMBERED = (
    r"[A-Z][A-Za-z0-9]{0,30}(?:[-_.][A-Za-z0-9]{1,40}){0,10}?[-_.][A-Z]{0,4}\d{1,8}[a-z]?"
    r"(?:[-_.][A-Za-z0-9]{1,60}){0,16}"
)
_LOWER_CASE = r"(?:req|n?fr)[-_]\d{1,8}(?:\.\d{1,4}){0,8}"
_COMPACT = r"[A-Z]{1,8}\d{1,8}[a-z]?(?:\.\d{1,4}){0,8}"
_NAMED = r"(?:REQ|RQ|N?FR|SRS|SWREQ|SYSREQ)(?:[-_.][A-Za-z0-9]{1,60}){1,16}"
ID_PATTERN = rf"(?:{_NUMBERED}|{_NAMED}|{_COMPACT}|{_LOWER_CASE})(?![A-Za-z0-9])"
_DOTTED_NUMBER = r"\d{1,4}(?:\.\d{1,4}){1,8}[a-z]?"

_ID = re.compile(rf"(?<![\w-]){ID_PATTERN}")
_BARE_NUMBER = re.compile(r"\d{1,8}(?:\.\d{1,4}){0,8}[a-z]?")
_REQUIREMENT_PREFIX = re.compile(
    r"(?:[A-Z][A-Za-z0-9]*[-_.]){0,3}"
    r"(?:[A-Z]*REQ[A-Z]*|[Rr]eq|n?fr|RQ|N?FRS?|SRS|SYRS|SYS|SWR|HLR|LLR|[BUSTC]R|US|SC)(?![A-Za-z])|R-?\d"
)
_CRITERION = re.compile(r"AC[-_.]?\d{1,2}|[A-QS-Z]\d{1,2}")
# Standards, formats and other records are spelt like IDs.
_NOT_A_REQUIREMENT = re.compile(
    r"(?:UTF|UCS|SHA|MD|AES|RSA|CRC|ISO|IEC|IEEE|RFC|CVE|CWE|PEP|ADR|TLS|SSL|HTTP|FIPS|GPT|RS"
    r"|IPV|BASE|UUID|OAUTH|WIN|INT|UINT|X|H|MP|EC|COVID|Q|OQ|TC|TASK|CHK|BUG|ISSUE|RISK|STEP"
    r"|PHASE|PYTHON|FIGURE|TABLE|VERSION)[-_.]?V?\d|(?:[PVS]\d|T\d{3})$|V\d+\.\d",
    re.IGNORECASE,
)
_LEAD = re.compile(
    rf"[^\w\s\[(\"']{{0,3}}\s?(?P<bracket>[\[(])?"
    r"(?:(?P<word>(?i:(?:conditional )?requirement|req\.?))\s+(?=\d|[A-Z]))?"
    rf"(?P<id>{ID_PATTERN}|{_DOTTED_NUMBER}(?![\w%])|(?(word)\d{{1,6}}\b|(?!)))[\])]?"
    r"(?P<tags>(?:\s{0,3}(?:\([^()\n]{1,120}\)|\[[^\[\]\n]{1,120}\])){0,4})"
    r"(?P<separator>\s{0,3}(?:[:：]|[.)](?=\s|$)|[-–—|]{1,2}(?=\s)|[–—]))?"
)
_CONDITION_TAG = re.compile(r"\s*\((?:if|when|while|unless|on|in|for)\b", re.IGNORECASE)


class Lead(NamedTuple):
    id: str
    tags: str
    """What stands in brackets after the ID."""
    rest: Text


def split_id(text: Text, *, heading: bool = False) -> Lead | None:
    """The ID that opens a text, unless it is the subject of the sentence."""
    match = _LEAD.match(text.chars)
    if not match or _NOT_A_REQUIREMENT.match(match["id"]):
        return None
    identifier = match["id"]
    conditional = _CONDITION_TAG.match(match["tags"])
    rest = text.cut(match.start("tags") if conditional else match.end())
    if "|" in (match["separator"] or ""):
        # A table row that an empty line has parted from its table.
        rest = rest.cut(0, len(rest.masked.partition("|")[0]))
    set_apart = bool(match["separator"] or match["bracket"] or not rest)
    first_word = rest.chars[:12].partition(" ")[0]
    opens_sentence = first_word[:1].isupper() and first_word not in ("MUST", "SHALL", "SHOULD")
    if is_bare_number(identifier) and not match["word"]:
        accepted = not heading and (set_apart or opens_sentence)
    elif identifier.isalnum() and not (names_requirement(identifier) or match["word"]):
        # "B3 Headers" and "IP67 Housing" are names.
        accepted = bool(match["separator"] or match["bracket"])
    else:
        emphasised = heading or text.bold_length > 0 or first_word in ("the", "a", "an")
        accepted = set_apart or opens_sentence or (emphasised and names_requirement(identifier))
    return Lead(identifier, match["tags"], rest) if accepted else None


def is_id(word: str) -> bool:
    return bool(_ID.fullmatch(word)) and not _NOT_A_REQUIREMENT.match(word)


def is_bare_number(identifier: str) -> bool:
    return bool(_BARE_NUMBER.fullmatch(identifier))


def names_requirement(identifier: str) -> bool:
    """Whether the ID alone shows a requirement, as FR-1 does and PROJ-1 does not."""
    return bool(_REQUIREMENT_PREFIX.match(identifier))


def ids_in(text: str) -> tuple[str, ...]:
    return tuple(found for found in _ID.findall(text) if not _NOT_A_REQUIREMENT.match(found))


def namespace_of(identifier: str, path: str, shared: str = "") -> str | None:
    """Section numbers start again in each file; plain numbers and AC-1 do in each list."""
    if is_bare_number(identifier):
        return path if "." in identifier else None
    return None if _CRITERION.fullmatch(identifier) else shared
