"""Parts an item's statement from its labelled fields, such as `Status:` and `Rationale:`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from reqlint.readers.statements.identifiers import ids_in
from reqlint.readers.statements.modals import has_modal
from reqlint.readers.syntax.blocks import Block, Kind, paragraph, paragraphs_in
from reqlint.readers.syntax.text import Text

STATEMENT_LABELS = re.compile(
    r"(?:requirement )?(?:statement|description|text)|requirements?|acceptance criteri(?:a|on)"
    r"|user story|story|details|constraints?"
)
ASIDE_LABELS = re.compile(
    r"rationale|reason|why(?: this priority)?|motivation|justification|comments?|examples?|invest"
    r"|verification(?: method| criteria)?|validation|independent test|test(?:s|ing| cases?)?"
    r"|migration|more information|fit criterion|background|remarks?"
)
_PARENT_LABELS = re.compile(
    r"parents?|covers|refines|relations|derive[sd](?: from)?|traces?(?: to)?|satisfies|implements"
)
_METADATA_LABELS = re.compile(
    r"u?id|mid|status|state|version|priority|owner|author|type|tags|needs|depends(?: on)?|source"
    r"|category|component|created|updated|date|title|links|related|dependencies|release|risk"
)
_LABEL = re.compile(r"([^\W\d][\w /-]{0,32}?)\s?[:：](?!//|:)")
_LASTING_LABELS = frozenset({"rationale", "comment", "justification"})
_RETIRED = re.compile(
    r"\W*(?:deprecated|obsolete|rejected|retired|withdrawn|superseded|deleted|removed|cancell?ed"
    r"|dropped|inactive|archived|backlog|won'?t[ _-]?(?:do|fix|have)|not applicable|invalid)\b",
    re.IGNORECASE,
)


def is_retired(status: str) -> bool:
    """Draft and proposed items are live: some projects never promote theirs."""
    return bool(_RETIRED.match(status))


@dataclass(slots=True)
class Body:
    blocks: list[Block] = field(default_factory=list)
    """What is left for the statement."""
    fields: dict[str, str] = field(default_factory=dict)
    """By label, in lower case."""
    leading_status: str = ""
    """A status that stands before all statements, and so is the whole section's."""

    @property
    def status(self) -> str:
        return self.fields.get("status") or self.fields.get("state", "")

    @property
    def parents(self) -> tuple[str, ...]:
        links = (value for label, value in self.fields.items() if _PARENT_LABELS.fullmatch(label))
        return ids_in(" ".join(links))


def split_fields(blocks: Sequence[Block], *, lasting: bool = True) -> Body:
    """With `lasting`, a rationale runs on past its paragraph, to the next label."""
    splitter = _Splitter(lasting)
    for block in blocks:
        splitter.add(block)
    fields = {label: " ".join(parts).strip() for label, parts in splitter.fields.items()}
    return Body(splitter.kept, fields, splitter.leading_status)


class _Splitter:
    def __init__(self, lasting: bool) -> None:
        self.kept: list[Block] = []
        self.fields: dict[str, list[str]] = {}
        self.leading_status = ""
        self._lasting = lasting
        self._open = ""  # The label that the next block belongs to.

    def add(self, block: Block) -> None:
        if block.kind is Kind.PARAGRAPH:
            self._add_paragraph(block.text)
        elif self._open:
            self.fields[self._open] += [text.chars for text in paragraphs_in([block])]
            self._close()
        elif block.kind is Kind.LIST and any(_label(item.opening) for item in block.children):
            self._add_labelled_list(block)
        else:
            self.kept.append(block)

    def _add_labelled_list(self, block: Block) -> None:
        """A list of fields is the item's metadata, unless it completes a sentence."""
        if self.kept and self.kept[-1].text.chars.endswith(":"):
            self.kept.append(block)
            return
        for item in block.children:
            if _label(item.opening):
                for child in item.children:
                    self.add(child)
                self._open = ""
            else:
                self.kept.append(Block(Kind.LIST, children=[item]))

    def _add_paragraph(self, text: Text) -> None:
        start: int | None = None  # Where the run of statement lines began.
        awaits_value = False
        for line_start, line_end in text.line_spans():
            line = text.cut(line_start, line_end)
            label = _label(line)
            if label is None:
                if self._open:
                    self.fields[self._open].append(line.chars)
                elif start is None:
                    start = line_start
                awaits_value = False
                continue
            if start is not None:
                self._keep(text.cut(start, line_start))
            name, length = label
            value = line.cut(length)
            value_start = (
                line_start + len(text.chars[line_start:line_end].rstrip()) - len(value.chars)
            )
            values = self.fields.setdefault(name, [])
            awaits_value = not value
            if STATEMENT_LABELS.fullmatch(name):
                self._open, start = "", value_start
            elif name == "status" and has_modal(value.masked):
                # "Status: Stable - The kettle MUST ..." labels one paragraph, not the section.
                word, dash, _ = value.chars.partition(" - ")
                self._open = ""
                start = value_start + (len(word + dash) if dash else 0)
            else:
                if name == "status" and not (self.kept or values):
                    self.leading_status = value.chars
                values.append(value.chars)
                self._open, start = name if awaits_value or _is_aside(name) else "", None
        if start is not None:
            self._keep(text.cut(start))
        if not awaits_value:
            self._close()

    def _keep(self, text: Text) -> None:
        if text:
            self.kept.append(paragraph(text))

    def _close(self) -> None:
        if not (self._lasting and self._open in _LASTING_LABELS):
            self._open = ""


def _is_aside(name: str) -> bool:
    return bool(ASIDE_LABELS.fullmatch(name))


def _label(line: Text) -> tuple[str, int] | None:
    """The name and length of the label that opens a line."""
    match = _LABEL.match(line.masked)
    bold = line.bold_length
    if not match:
        name = line.chars.lower() if bold == len(line.chars) else ""
        return (name, bold) if _is_aside(name) or STATEMENT_LABELS.fullmatch(name) else None
    name = match[1].lower().replace("_", " ")
    value = line.masked[match.end() :]
    # In lower case, it is more likely the end of a wrapped sentence: "... for\nexample:".
    if not (bold or line.chars[0].isupper() or name == "version"):
        return None
    if STATEMENT_LABELS.fullmatch(name) or name == "status":
        return name, match.end()
    if _is_aside(name) and (name in _LASTING_LABELS or not has_modal(value)):
        return name, match.end()
    known = _METADATA_LABELS.fullmatch(name) or _PARENT_LABELS.fullmatch(name)
    custom = bold >= match.end(1) and value.strip() and value.count(" ") <= 6
    if (known or custom) and not has_modal(value) and not _is_step(name):
        return name, match.end()
    return None


def _is_step(name: str) -> bool:
    return name in ("given", "when", "then", "and", "but", "as a", "as an", "i want", "so that")
