"""Sections whose heading says that their sentences are not live requirements."""

import re
from enum import Enum, auto

from reqlint.readers.statements.items import is_tagged_retired

_NUMBERING = re.compile(r"^(?:\W|\d|appendix \w\b)*")
_INDEX = re.compile(
    r"(?:table of )?contents|(?:revision|version|change|document) (?:history|log)|changelog"
    r"|(?:requirements? )?(?:traceability|coverage)(?: matrix)?|.*\bchecklist"
)
_DEAD = re.compile(
    r"(?:explicitly )?out[ -]of[ -]scope.*|non-?goals|(?:open|resolved) (?:questions|issues).*"
    r"|clarifications|(?:rejected|considered) (?:alternatives|options|ideas)"
    r"|(?:alternatives|options) considered"
    r"|(?:deprecated|removed|superseded|obsolete|rejected|withdrawn|retired)"
    r"(?: requirements| items)?"
)
_ASIDE = re.compile(r"examples?(?:\W.*)?|rationale|licen[cs]e|copyright|references|faq")
_BACKGROUND = re.compile(
    r"introduction|overview|purpose|scope|background|motivation|summary|glossary|terminology"
    r"|definitions.*|assumptions.*|notes|about.*|(?:document )?conventions|risks.*|prerequisites"
    r"|install.*|(?:intended )?audience.*|dependencies|key entities.*|future.*"
)


class Role(Enum):
    ORDINARY = auto()
    BACKGROUND = auto()
    """A lower-case must, should or will is ordinary English here."""
    ASIDE = auto()
    """Only an item with an ID counts."""
    INDEX = auto()
    """It only quotes requirements, unless it is the product's own feature of that name."""
    DEAD = auto()


def role_of(heading: str) -> Role:
    name = " ".join(_NUMBERING.sub("", heading[:200].lower()).split()).removesuffix("(optional)")
    name = name.rstrip(": ")
    if _DEAD.fullmatch(name) or is_tagged_retired(heading):
        return Role.DEAD
    if _INDEX.fullmatch(name):
        return Role.INDEX
    if _ASIDE.fullmatch(name):
        return Role.ASIDE
    return Role.BACKGROUND if _BACKGROUND.fullmatch(name) else Role.ORDINARY
