"""YAML as a tree with positions, built from PyYAML's events.

Events keep `1.10` and `NO` as written, construct no objects, and leave aliases unexpanded.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from reqlint.readers.limits import UnreadableError, check_nesting
from reqlint.readers.syntax.text import Text, TextBuilder

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = frozenset({"null", "Null", "NULL", "~"})
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")
_SPACE = re.compile(r"\s*")
_WORDS = re.compile(r"(?P<plain>\S+)")
_TOKENS = {
    "'": re.compile(r"''|(?P<plain>[^\s']+)"),
    '"': re.compile(
        r'(?P<space>\\[\sntrvfNLP_])|\\(?:x(?P<x>..)|u(?P<u>.{4})|U.{8}|.)|(?P<plain>[^\s\\"]+)'
    ),
}


@dataclass(slots=True)
class Node:
    """A scalar has a `value`, a sequence `items` and a mapping `pairs`. An alias has nothing."""

    start: int = 0
    end: int = 0
    value: str = ""
    style: str = ""
    items: list["Node"] = field(default_factory=list)
    pairs: list[tuple["Node", "Node"]] = field(default_factory=list)
    keys: dict[str, "Node"] = field(default_factory=dict)
    """The values of `pairs` by `key_name`."""

    def __bool__(self) -> bool:
        return bool(self.value or self.items or self.pairs)

    def get(self, *names: str) -> "Node":
        """The value of the first of these keys that has one."""
        for name in names:
            if found := self.keys.get(name):
                return found
        return NOTHING

    def word(self, *names: str) -> str:
        return self.get(*names).value.strip()

    def scalars(self) -> Iterator[str]:
        if self.value:
            yield self.value.strip()
        for item in self.items:
            yield from item.scalars()


NOTHING = Node()


def key_name(key: str) -> str:
    """One spelling for `Req-ID`, `req_id` and `reqId`."""
    return key.lower().replace("-", "").replace("_", "").replace(" ", "")


def parse_yaml(source: str) -> list[Node]:
    """The root of each document."""
    stack = [Node()]
    try:
        events: Any = yaml.parse(source, Loader=_LOADER)
        for event in events:
            kind = type(event)
            if kind is yaml.ScalarEvent:
                value = "" if not event.style and event.value in _NULLS else event.value
                start, end = event.start_mark.index, event.end_mark.index
                stack[-1].items.append(Node(start, end, value, event.style or ""))
            elif kind is yaml.AliasEvent:
                stack[-1].items.append(Node(event.start_mark.index, style="*"))
            elif kind in (yaml.MappingStartEvent, yaml.SequenceStartEvent):
                node = Node(event.start_mark.index)
                check_nesting(len(stack), node.start)
                stack[-1].items.append(node)
                stack.append(node)
            elif kind is yaml.SequenceEndEvent:
                stack.pop()
            elif kind is yaml.MappingEndEvent:
                _pair_up(stack.pop())
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        is_tab = source.startswith("\t", offset)
        cause = "it is indented with a tab; use spaces" if is_tab else error.problem
        raise UnreadableError(offset, f"invalid YAML: {cause}") from error
    except (yaml.YAMLError, ValueError) as error:
        raise UnreadableError(0, f"invalid YAML: {str(error).splitlines()[0]}") from error
    return stack[0].items


def _pair_up(node: Node) -> None:
    node.pairs = list(zip(node.items[::2], node.items[1::2], strict=True))
    node.keys = {key_name(key.value): value for key, value in node.pairs}
    node.items = []


def located(scalar: Node, source: str) -> Text:
    """A scalar's value, aligned with the file word by word, through folds and escapes."""
    value = scalar.value
    properties = _PROPERTIES.match(source, scalar.start, scalar.end)
    start = properties.end() if properties else scalar.start
    if scalar.style in ("|", ">"):
        start = source.find("\n", start, scalar.end) + 1 or scalar.end
    elif scalar.style:
        start += 1
    if source.startswith(value, start) and "\\" not in value and not value.endswith("'"):
        return Text.at(value, start)
    builder = TextBuilder()
    for token in _TOKENS.get(scalar.style, _WORDS).finditer(source, start, scalar.end):
        if _is_escaped_space(token):
            continue
        if (gap := _SPACE.match(value, builder.length)) and gap[0]:
            builder.add(gap[0], token.start())
        length = len(token[0]) if token["plain"] else 1
        if piece := value[builder.length : builder.length + length]:
            builder.add(piece, token.start())
            builder.close_markup(token.end())
    return builder.build()


def _is_escaped_space(token: re.Match[str]) -> bool:
    if token.lastgroup in ("x", "u"):
        return chr(int(token[token.lastgroup], 16)).isspace()
    return token.lastgroup == "space"
