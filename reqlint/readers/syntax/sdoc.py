"""StrictDoc's `.sdoc`: nodes in brackets, each followed by its fields."""

import re
from dataclasses import dataclass, field

from reqlint.readers.limits import UnreadableError
from reqlint.readers.syntax.text import EMPTY, Text

_NODE = re.compile(r"(\[\[?)(/?)([A-Z][A-Z_]*)\]\]?[ \t]*")
_FIELD = re.compile(r"([ \t-]*)([A-Za-z][\w-]*):")


@dataclass(slots=True)
class Node:
    kind: str
    start: int
    opens: bool
    """The nodes up to its closing tag are inside it."""
    closes: bool
    fields: dict[str, Text] = field(default_factory=dict)
    relations: list[dict[str, str]] = field(default_factory=list)

    def word(self, name: str) -> str:
        return self.fields.get(name, EMPTY).chars


def parse_sdoc(chars: str) -> list[Node]:
    source = Text.at(chars)
    nodes: list[Node] = []
    multiline: tuple[str, int] | None = None  # The open field, and where its value starts.
    for start, end in source.line_spans():
        line = chars[start:end]
        if multiline:
            if line.strip() == "<<<":
                nodes[-1].fields[multiline[0]] = source.cut(multiline[1], start)
                multiline = None
        elif tag := _NODE.fullmatch(line):
            nests = tag[1] == "[[" or tag[3] == "SECTION" or tag[3].startswith("COMPOSITE_")
            nodes.append(Node(tag[3], start, nests and not tag[2], bool(tag[2])))
        elif nodes and (entry := _FIELD.match(line)):
            name, value = entry[2].upper(), source.cut(start + entry.end(), end)
            if value.chars == ">>>":
                multiline = name, end
            elif not entry[1]:
                nodes[-1].fields[name] = value
            elif "-" in entry[1] or not nodes[-1].relations:
                nodes[-1].relations.append({name: value.chars})
            else:
                nodes[-1].relations[-1][name] = value.chars
    if multiline:
        raise UnreadableError(multiline[1], f"{multiline[0]} opens with >>> and has no closing <<<")
    return nodes
