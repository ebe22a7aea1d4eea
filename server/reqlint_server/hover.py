"""A requirement's partners and why they clash, or else what is most like it."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from lsprotocol import types

from reqlint.model import Finding, Requirement, Span
from reqlint.reports.terminal import printable
from reqlint_server.cursor import File
from reqlint_server.diagnostics import verb_of
from reqlint_server.wording import escaped, label_and_place

SHOWN = 5


class PlainText:
    kind = types.MarkupKind.PlainText

    def text(self, text: str) -> str:
        return printable(text)

    def link(self, text: str, location: types.Location) -> str:
        return text

    def strong(self, text: str) -> str:
        return text


class Markdown(PlainText):
    kind = types.MarkupKind.Markdown

    def text(self, text: str) -> str:
        return escaped(text)

    def link(self, text: str, location: types.Location) -> str:
        target = quote(location.uri, safe="%/:")
        return f"[{escaped(text)}]({target}#L{location.range.start.line + 1})"

    def strong(self, text: str) -> str:
        return f"**{text}**"


def hover(file: File, requirement: Requirement, style: PlainText) -> types.Hover:
    findings = file.snapshot.findings_on(requirement)
    paragraphs = _clashes(file, findings, style) if findings else _similar(file, requirement, style)
    content = types.MarkupContent(style.kind, "\n\n".join(paragraphs))
    return types.Hover(content, file.location(requirement).range)


def _clashes(file: File, findings: Sequence[Finding], style: PlainText) -> Iterator[str]:
    for finding in findings[:SHOWN]:
        partner = finding.sides[1]
        link = style.link(label_and_place(partner), file.location(partner))
        yield f"{verb_of(finding)} {link}: {_quoted(partner.text, finding.marks[1], style)}"
        yield f"Why: {style.text(finding.message)}"
    if len(findings) > SHOWN:
        yield f"And {len(findings) - SHOWN:,} more; Find References lists them all."


def _similar(file: File, requirement: Requirement, style: PlainText) -> Iterator[str]:
    nearest = file.snapshot.nearest(requirement)
    if not requirement.checked:
        yield "reqlint read this requirement but cannot judge it."
    elif nearest is None and file.snapshot.failures:
        yield f"reqlint could not check this: {style.text(file.snapshot.failures[0])}"
    elif nearest is None:
        yield "reqlint is still checking."
    elif not nearest:
        yield "No similar requirement."
    else:
        yield style.strong("Similar requirements")
        yield "\n".join(
            f"- {score:.0%} {style.link(label_and_place(other), file.location(other))}:"
            f" {_quoted(other.text, (), style)}"
            for other, score in nearest[:SHOWN]
        )


def _quoted(text: str, marks: Sequence[Span], style: PlainText) -> str:
    pieces, done = [], 0
    for start, end in sorted(marks):
        if done <= start < end:
            pieces += [style.text(text[done:start]), style.strong(style.text(text[start:end]))]
            done = end
    return f"“{''.join(pieces)}{style.text(text[done:])}”"
