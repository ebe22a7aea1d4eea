"""Markdown, through pyromark. No other module knows that library."""

import re
from typing import Any

import pyromark

from reqlint.readers.limits import check_nesting
from reqlint.readers.syntax.blocks import Block, Kind, Page, into_sections, paragraph
from reqlint.readers.syntax.text import EMPTY, Text, TextBuilder

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_GFM
)
_CONTAINERS = {
    "List": Kind.LIST,
    "Item": Kind.ITEM,
    "Table": Kind.TABLE,
    "TableHead": Kind.ROW,
    "TableRow": Kind.ROW,
}
_INLINE = frozenset({"Strong", "Emphasis", "Link"})
_HIDDEN = frozenset({"Strikethrough", "Image"})
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\w#\"'])(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)[^<>]*>")
_STRUCK_TAGS = frozenset({"del", "s", "strike"})
_BREAKING_TAGS = frozenset({"br", "p", "li", "div", "tr", "td", "th", "summary"})
# Anything else in angle brackets is a placeholder, as in `<name>`, and so part of the sentence.
_SILENT_TAGS = frozenset(
    {"a", "b", "i", "u", "em", "strong", "code", "kbd", "span", "sub", "sup", "img", "ins"}
    | {"mark", "small", "tt", "font", "ul", "ol", "details", "center", "abbr"}
)
_HTML_BLOCK_PART = re.compile(r"<!--.*?(?:-->|\Z)|<[^<>]*>|[^<]+", re.S)
_HTML_PROSE = re.compile(r"\s*<(?:!--|p\b|div\b|details\b|a\b|br\b|li\b|ul\b|ol\b)", re.I)


def parse_page(source: str) -> Page:
    whole = Text.at(source)
    front_matter = _FRONT_MATTER.match(source)
    start = front_matter.end() if front_matter else 0
    parser = _Parser(Text.at(source[start:], start))
    root = into_sections(parser.parse())
    return Page(root, whole.cut(*front_matter.span(1)) if front_matter else EMPTY, parser.comments)


def parse_blocks(text: Text) -> list[Block]:
    """Markdown that stands inside another syntax, such as a YAML value."""
    return _Parser(text).parse()


class _Parser:
    def __init__(self, source: Text) -> None:
        self.comments: list[Text] = []
        self._source = source
        self._bytes = None if source.chars.isascii() else source.chars.encode()
        self._last_byte = self._last_offset = 0
        self._open = [Block(Kind.ITEM)]
        self._text = TextBuilder(source)
        self._bold_starts: list[int] = []
        self._hidden = 0
        self._struck = False
        self._level = 0
        self._html_start = 0

    def parse(self) -> list[Block]:
        events: Any = pyromark.events_with_range(self._source.chars, options=_OPTIONS)
        for event, span in events:
            if isinstance(event, str):
                if event != "Rule" and not self._hidden:
                    self._text.add("\n", self._offset(span["start"]))
                continue
            ((name, value),) = event.items()
            if name in ("Start", "End"):
                tag, detail = (value, None) if isinstance(value, str) else next(iter(value.items()))
                if name == "Start":
                    self._start(tag, detail, span["start"])
                else:
                    self._end(tag, span["end"])
            elif name == "InlineHtml":
                self._html(value, self._offset(span["start"]))
            elif name in ("Text", "Code") and not (self._hidden or self._struck):
                start, end = self._offset(span["start"]), self._offset(span["end"])
                self._text.add(value, start, code=name == "Code")
                self._text.close_markup(end)
        self._flush()
        return self._open[0].children

    def _offset(self, byte: int) -> int:
        """pyromark counts bytes. Offsets are asked for in order, so decode only the step."""
        if self._bytes is None:
            return byte
        if byte >= self._last_byte:
            self._last_offset += len(self._bytes[self._last_byte : byte].decode())
        else:
            self._last_offset -= len(self._bytes[byte : self._last_byte].decode())
        self._last_byte = byte
        return self._last_offset

    def _start(self, tag: str, detail: Any, byte: int) -> None:
        if tag in _HIDDEN:
            self._hidden += 1
        elif tag in _INLINE:
            if not self._hidden:
                self._text.open_markup(self._offset(byte))
            if tag == "Strong":
                self._bold_starts.append(self._text.length)
        else:
            self._flush()
            if tag in _CONTAINERS:
                block = Block(_CONTAINERS[tag], numbered=tag == "List" and detail is not None)
                self._open[-1].children.append(block)
                self._open.append(block)
                # A level of a list takes two blocks: the list and its item.
                check_nesting(len(self._open) // 2, self._source.start_of(self._offset(byte)))
            elif tag == "Heading":
                self._level = int(detail["level"][1])
            elif tag == "HtmlBlock":
                self._html_start = self._offset(byte)

    def _end(self, tag: str, byte: int) -> None:
        if tag in _HIDDEN:
            self._hidden -= 1
        elif tag in _INLINE:
            if not self._hidden:
                self._text.close_markup(self._offset(byte))
            if tag == "Strong":
                self._text.bold[self._bold_starts.pop()] = self._text.length
        elif tag == "Heading":
            self._open[-1].children.append(Block(Kind.HEADING, self._take(), level=self._level))
        elif tag == "CodeBlock":
            self._open[-1].children.append(Block(Kind.CODE, self._take()))
        elif tag == "TableCell":
            self._open[-1].children.append(paragraph(self._take()))
        else:
            if tag == "HtmlBlock":
                self._html_block(self._html_start, self._offset(byte))
            self._flush()
            if tag in _CONTAINERS:
                self._open.pop()

    def _html_block(self, start: int, end: int) -> None:
        """Markdown takes the lines after a tag or a comment for HTML, but readers see prose."""
        if not _HTML_PROSE.match(self._source.chars, start, end):
            return
        for part in _HTML_BLOCK_PART.finditer(self._source.chars, start, end):
            if part[0].startswith("<"):
                self._html(part[0], part.start())
            elif not self._struck:
                self._text.add(part[0], part.start())

    def _html(self, html: str, offset: int) -> None:
        if html.startswith("<!--"):
            self.comments.append(self._source.cut(offset, offset + len(html)))
        elif tag := _TAG.fullmatch(html):
            name = tag[2].lower()
            if name in _STRUCK_TAGS:
                self._struck = not tag[1]
            elif name in _BREAKING_TAGS:
                self._text.add("\n", offset)
            elif name not in _SILENT_TAGS and not (self._hidden or self._struck):
                self._text.add(html, offset, code=True)

    def _take(self) -> Text:
        text = self._text.build().cut(0)
        self._text = TextBuilder(self._source)
        self._struck = False
        return text

    def _flush(self) -> None:
        if self._text.length and (text := self._take()):
            self._open[-1].children.append(paragraph(text))
