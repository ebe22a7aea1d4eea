"""Sections whose heading says that their sentences are not live requirements."""

import re
from enum import Enum, auto

from reqlint.readers.statements.items import is_tagged_retired

_NUMBERING = re.compile(r"^(?:\W|\d|appendix \w\b)*")
_DEAD = re.compile(
    r"(?:table of )?contents|(?:revision|version|change|document) (?:history|log)|changelog"
    r"|(?:explicitly )?out[ -]of[ -]scope.*|non-?goals|(?:open|resolved) (?:questions|issues).*"
    r"|clarifications|(?:rejected|considered) (?:alternatives|options|ideas)"
    r"|(?:alternatives|options) considered|(?:requirements? )?(?:traceability|coverage)(?: matrix)?"
    r"|(?:deprecated|removed|superseded|obsolete|rejected|withdrawn|retired)"
    r"(?: requirements| items)?|.*\bchecklist"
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
    DEAD = auto()


def role_of(heading: str) -> Role:
    name = " ".join(_NUMBERING.sub("", heading[:200].lower()).split()).removesuffix("(optional)")
    name = name.rstrip(": ")
    if _DEAD.fullmatch(name) or is_tagged_retired(heading):
        return Role.DEAD
    if _ASIDE.fullmatch(name):
        return Role.ASIDE
    return Role.BACKGROUND if _BACKGROUND.fullmatch(name) else Role.ORDINARY
