"""What headings and file names say about the statements under them."""

import re
from collections.abc import Iterable

from reqlint.readers.statements.identifiers import ID_PATTERN, is_id
from reqlint.readers.statements.sentences import tidy

_LONGEST_HEADING = 200
_NUMBERING = re.compile(
    r"^\W*(?:(?:\d{1,3}(?:\.\d{1,3})*[.):]?|[IVX]{1,4}\.|[A-Z]\.(?:\d[\d.]*)?)\s+)?"
    r"(?:(?i:(?:conditional )?requirement|condition|(?:user )?story|section|chapter|part|principle)"
    r"\s+(?:\d[\d.]*|[IVX]+\b)\W*)?"
    r"(?i:(?:feature specification|requirements?(?: document)?|feature|scenario|spec)\s?:\s*)?"
)
_TAGS = re.compile(
    r"\{#[^{}]*\}|[\[\]]"
    r"|\((?i:mandatory|optional|include if[^()]*|priority[^()]*|P\d|N?FRs?|SRS|PRD|\w*REQS?)\)"
)
_ID = re.compile(rf"(?<![\w-]){ID_PATTERN}:?")
_STOCK = re.compile(
    r"(?:(?:non-?\s?functional|functional|software|system|product|specific|general|other|detailed"
    r"|additional|technical|added|modified|core|sw|high-level|and|&)\s)*"
    r"(?:requirements?|specifications?|spec|srs|prd|acceptance (?:criteria|scenarios)"
    r"|success criteria|measurable outcomes|(?:user )?stories|introduction|overview|purpose|general"
    r"|generic|specific|description|summary|details|principles|design|features|functional"
    r"|non-?\s?functional|statement"
    r"|(?:behaviou?ral|structural) view|constitution|miscellaneous|readme)"
    r"(?:\s(?:specifications?|document))?",
    re.IGNORECASE,
)
_STOCK_ENDING = re.compile(
    r"[\s:–—-]+(?:(?:software |system |functional )?requirements?(?: specification| document)?"
    r"|specification|(?:sw|software) design(?: document| description)?)$",
    re.IGNORECASE,
)
_ANNOUNCES = re.compile(
    r"(?<![a-z])(?:requirements?|reqs?|srs|prd|n?frs?|acceptance criteria|user.stories)(?![a-z])",
    re.IGNORECASE,
)
_SPECIFICATION = re.compile(r"(?<![a-z])spec(?:s|ifications?)?(?![a-z])", re.IGNORECASE)
_REQUIREMENTS_FOLDER = re.compile(r"(?:^|/)(?:[\w-]*requirements|reqs?|srs)/", re.IGNORECASE)
_COMPONENT_TITLE = re.compile(
    r"\b(?:component|module|subsystem)\)?$|\b(?:sw|software|detailed) design\b", re.IGNORECASE
)
_COMPONENT_FILE = re.compile(r"(?:^|/)(?:sdd\.\w+|swdesign/[^/]+)$", re.IGNORECASE)
_COMPONENT_ENDING = re.compile(r"\s(?:\((?:\w+ )?component\)|component)$", re.IGNORECASE)
_WORD_IN_ID = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+\d*|\d+")


def topic_of(heading: str) -> str:
    """A heading without numbers, IDs and stock phrases; empty if nothing else is left."""
    words = tidy(heading[:_LONGEST_HEADING])
    words = _ID.sub(lambda found: "" if is_id(found[0].rstrip(":")) else found[0], words)
    words = tidy(_NUMBERING.sub("", _TAGS.sub("", words), count=1)).strip(" :–—-")
    if _STOCK.fullmatch(words):
        return ""
    return _STOCK_ENDING.sub("", words)


def topic_of_id(identifier: str) -> str:
    """The words of a dotted ID: "Kettle Stop" for RQ.SRS-001.Kettle.Stop."""
    names = [part for part in identifier.split(".")[1:] if part[:1].isalpha() and not is_id(part)]
    return " ".join(_WORD_IN_ID.findall(" ".join(names)))


def extended(context: tuple[str, ...], *topics: str) -> tuple[str, ...]:
    for topic in (topic[:_LONGEST_HEADING] for topic in topics):
        if topic and topic not in context:
            context += (topic,)
    return context


def context_of(headings: Iterable[str]) -> tuple[str, ...]:
    return extended((), *map(topic_of, headings))


def announces_requirements(name: str) -> bool:
    """Whether a heading or a key says that requirements follow."""
    return bool(_ANNOUNCES.search(name))


def path_announces_requirements(path: str) -> bool:
    name = path.rpartition("/")[2]
    if _ANNOUNCES.search(name) or _SPECIFICATION.search(name):
        return True
    # A folder's front page is about the requirements, not one of them.
    is_front_page = name.lower().startswith(("index.", "readme."))
    return not is_front_page and bool(_REQUIREMENTS_FOLDER.search(path))


def component_of(path: str, title: str) -> str:
    """The component whose own design document this is, if it is one."""
    title = tidy(title[:_LONGEST_HEADING])
    if not (_COMPONENT_FILE.search(path) or _COMPONENT_TITLE.search(title)):
        return ""
    return _COMPONENT_ENDING.sub("", topic_of(title)) or path.rpartition("/")[0]
