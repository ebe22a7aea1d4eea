"""Sphinx directives with their options and headings, in reST and in MyST Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from reqlint.readers.limits import check_nesting
from reqlint.readers.syntax.text import Text

_REST_DIRECTIVE = re.compile(r"[ \t]*\.\.[ \t]+([\w:-]+?)::(?=\s|$)")
_REST_COMMENT = re.compile(r"[ \t]*\.\.(?:\s|$)")
_UNDERLINE = re.compile(r"([=~^\"'#*+`:._-])\1{2,}[ \t]*")
_FENCE = re.compile(r"[ \t]*(`{3,}|~{3,}|:{3,})[ \t]*(?:\{([\w:-]+)\})?")
_ATX_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
_OPTION = re.compile(r":([\w-]+):(?:\s+(.*)|$)")
_YAML_OPTION = re.compile(r"([\w-]+):(?:\s+(.*)|$)")
_VERBATIM = re.compile(r"code.*|sourcecode|.*literal.*|raw|uml|needuml|mermaid|.*example|math")

Span = tuple[int, int]


@dataclass(slots=True)
class Directive:
    name: str
    start: int
    title: Text
    headings: tuple[str, ...]
    parent: "Directive | None"
    lines: list[Span] = field(default_factory=list)
    """Its own lines, without those of directives inside it."""


class _Headings:
    def __init__(self) -> None:
        self._open: list[tuple[int, str]] = []

    def enter(self, level: int, title: str) -> None:
        self._open = [*(outer for outer in self._open if outer[0] < level), (level, title)]

    def path(self) -> tuple[str, ...]:
        return tuple(title for _, title in self._open)


def rest_directives(
    source: Text, spans: Sequence[Span], outer: tuple[str, ...] = ()
) -> Iterator[Directive]:
    """Each directive's `lines` are complete once the iterator is exhausted."""
    headings = _Headings()
    levels: dict[tuple[str, bool], int] = {}
    stack: list[tuple[int, Directive | None]] = []  # None stands for a block that is not read.
    above = ["", ""]
    for start, end in spans:
        line = source.chars[start:end]
        indent = _indent(line)
        while stack and line.strip() and indent <= stack[-1][0]:
            stack.pop()
        parent = stack[-1][1] if stack else None
        if stack and parent is None:
            continue
        if opening := _REST_DIRECTIVE.match(line):
            check_nesting(len(stack), start)
            title = source.cut(start + opening.end(), end)
            found = Directive(
                opening[1],
                start + len(line) - len(line.lstrip()),
                title,
                outer + headings.path(),
                parent,
            )
            stack.append((indent, None if _VERBATIM.fullmatch(found.name) else found))
            yield found
        elif _REST_COMMENT.match(line):
            stack.append((indent, None))
        else:
            if parent:
                parent.lines.append((start, end))
            elif above[1].strip() and _UNDERLINE.fullmatch(line):
                style = (line[0], above[0].strip() == line.strip())
                headings.enter(levels.setdefault(style, len(levels)), above[1].strip())
            if line.rstrip().endswith("::") and not _UNDERLINE.fullmatch(line):
                stack.append((indent, None))
        above = [above[1], line]


def myst_directives(source: Text) -> Iterator[Directive]:
    headings = _Headings()
    stack: list[tuple[str, Directive | None]] = []  # None stands for a fence of code.
    for start, end in source.line_spans():
        line = source.chars[start:end]
        fence = _FENCE.match(line)
        marker, parent = stack[-1] if stack else ("", None)
        if fence and stack and fence[1].startswith(marker) and line.strip() == fence[1]:
            stack.pop()
            if parent and parent.name == "eval-rst":
                yield from rest_directives(source, parent.lines, parent.headings)
        elif stack and parent is None:
            if marker == "-->" and marker in line:
                stack.pop()
        elif fence and (fence[2] or "`" not in line[fence.end() :]):
            check_nesting(len(stack), start)
            title = source.cut(start + fence.end(), end)
            found = Directive(
                fence[2] or "code", start + fence.start(1), title, headings.path(), parent
            )
            stack.append((fence[1], None if _VERBATIM.fullmatch(found.name) else found))
            yield found
        elif parent:
            parent.lines.append((start, end))
        elif line.lstrip().startswith("<!--") and "-->" not in line:
            stack.append(("-->", None))
        elif heading := _ATX_HEADING.match(line):
            headings.enter(len(heading[1]), heading[2].rstrip("# "))


def options_and_body(directive: Directive, source: Text) -> tuple[dict[str, str], Text]:
    """Options are `:name: value` lines, or in MyST a block of YAML between `---` lines."""
    lines = [source.chars[start:end].strip() for start, end in directive.lines]
    in_yaml = lines[:1] == ["---"] and "---" in lines[1:]
    head = lines[1 : lines.index("---", 1)] if in_yaml else lines
    options: dict[str, list[str]] = {}
    values: list[str] = []
    used = 0
    margin = _indent(source.chars[slice(*directive.lines[0])]) if lines else 0
    for line, (start, end) in zip(head, directive.lines, strict=False):
        if option := (_YAML_OPTION if in_yaml else _OPTION).match(line):
            values = options[option[1].lower()] = [(option[2] or "").strip("\"'")]
        elif in_yaml or (line and options and _indent(source.chars[start:end]) > margin):
            values.append(line.removeprefix("- "))
        elif line and not options and any(map(_OPTION.match, head[used + 1 : used + 3])):
            pass  # The title goes on.
        else:
            break
        used += 1
    body = _dedented(source, directive.lines[used + 2 * in_yaml :])
    return {name: " ".join(parts).strip() for name, parts in options.items()}, body


def _dedented(source: Text, spans: Sequence[Span]) -> Text:
    lines = [source.chars[start:end] for start, end in spans]
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    return source.keeping((min(start + margin, end), end) for start, end in spans)


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())
