"""The structure of prose, whichever syntax it was written in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from reqlint.readers.syntax.text import EMPTY, Text


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    CODE = auto()
    LIST = auto()
    ITEM = auto()
    TABLE = auto()
    ROW = auto()


@dataclass(slots=True)
class Block:
    """A list holds items, and an item any blocks; a table holds rows, and a row paragraphs."""

    kind: Kind
    text: Text = EMPTY
    children: list["Block"] = field(default_factory=list)
    level: int = 0
    """A heading's depth."""
    numbered: bool = False

    @property
    def opening(self) -> Text:
        """The paragraph that an item opens with."""
        if self.children and self.children[0].kind is Kind.PARAGRAPH:
            return self.children[0].text
        return EMPTY


@dataclass(slots=True, eq=False)
class Section:
    """A heading and the blocks up to the next one. The root has no heading."""

    heading: Text = EMPTY
    level: int = 0
    blocks: list[Block] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)

    def walk(self) -> Iterator["Section"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(slots=True)
class Page:
    root: Section
    front_matter: Text
    comments: list[Text]

    @property
    def title(self) -> str:
        """The first heading, if it is of the first level."""
        sections = self.root.children
        return sections[0].heading.chars if sections and sections[0].level == 1 else ""


def paragraph(text: Text) -> Block:
    return Block(Kind.PARAGRAPH, text)


def paragraphs_in(blocks: Sequence[Block]) -> Iterator[Text]:
    for block in blocks:
        if block.kind is not Kind.PARAGRAPH:
            yield from paragraphs_in(block.children)
        elif block.text:
            yield block.text


def into_sections(blocks: Sequence[Block]) -> Section:
    open_sections = [Section()]
    for block in blocks:
        if block.kind is not Kind.HEADING:
            open_sections[-1].blocks.append(block)
            continue
        while open_sections[-1].level >= block.level:
            open_sections.pop()
        section = Section(block.text, block.level)
        open_sections[-1].children.append(section)
        open_sections.append(section)
    return open_sections[0]
