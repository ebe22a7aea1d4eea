"""Annotations for GitHub Actions, and the summary of a step."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from reqlint.errors import ReqlintError
from reqlint.model import Finding, Problem, Report, Requirement, Severity, Span
from reqlint.reports import phrases, text
from reqlint.reports.marks import pieces
from reqlint.reports.terminal import counted, printable

ANNOTATIONS_PER_LEVEL = 10
"""GitHub drops a step's further errors, warnings and notices without a word."""
SUMMARY_BYTES = 500_000
"""GitHub drops the whole summary of a step from 1 MiB."""
MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
PROPERTY_ESCAPES = MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    commands = {
        "error": [_remark("error", problem) for problem in report.problems],
        "warning": [],
        "notice": [_remark("notice", note) for note in report.notes],
    }
    for finding in _counting(report):
        commands[finding.severity].append(_annotation(finding))
    lines = [line for level in commands.values() for line in level[:ANNOTATIONS_PER_LEVEL]]
    if omitted := sum(map(len, commands.values())) - len(lines):
        lines.append(f"{counted(omitted, 'more annotation')} left out; see the step's summary.")
    return "\n".join([*lines, phrases.summary(report), ""])


def append_summary(report: Report, file: Path) -> None:
    try:
        with file.open("a", encoding="utf-8") as stream:
            stream.writelines(f"{line}\n" for line in _summary(report))
    except OSError as error:
        raise ReqlintError(f"cannot write the step's summary to {file}: {error.strerror}") from None


def _counting(report: Report) -> list[Finding]:
    """The gravest first, but so that one requirement with many findings does not hide the rest."""
    findings = phrases.gravest_first(finding for finding in report.findings if finding.new)
    varied = set(phrases.thinned(findings)[0])
    return sorted(
        findings, key=lambda found: (found.severity != Severity.ERROR, found not in varied)
    )


def _annotation(finding: Finding) -> str:
    side = finding.sides[0]
    place: dict[str, object] = {"file": side.path, "line": side.line, "endLine": side.end_line}
    # The runner refuses columns on a range of several lines.
    if side.line == side.end_line:
        place |= {"col": side.column, "endColumn": side.end_column}
    message = f"{phrases.one_line(finding)}\nIf both may stand: {phrases.accept_command(finding)}"
    return _command(finding.severity, message, {"title": f"reqlint ({finding.rule})", **place})


def _remark(level: str, problem: Problem) -> str:
    place = {"file": problem.path, "line": problem.line} if phrases.is_about_a_file(problem) else {}
    return _command(level, problem.message, {"title": "reqlint", **place})


def _command(level: str, message: str, properties: dict[str, object]) -> str:
    pairs = (f"{key}={str(value).translate(PROPERTY_ESCAPES)}" for key, value in properties.items())
    return (
        f"::{level} {printable(','.join(pairs))}::{printable(message.translate(MESSAGE_ESCAPES))}"
    )


def _summary(report: Report) -> Iterator[str]:
    """In HTML blocks, inside which no Markdown is read."""
    yield from ("", "## reqlint", "", f"<p>{escape(phrases.summary(report))}</p>")
    remarks = [_remark_row("problem", problem) for problem in report.problems]
    rows = [*remarks, *map(_row, _counting(report))]
    rows += [_remark_row("note", note) for note in report.notes]
    if not rows:
        return
    yield "<table><tr><th>Finding</th><th>Requirement</th><th>Clashes with</th></tr>"
    size = shown = 0
    for row in rows:
        size += len(row.encode())
        if size > SUMMARY_BYTES:
            break
        shown += 1
        yield row
    yield "</table>"
    if shown < len(rows):
        yield f"<p>{counted(len(rows) - shown, 'more row')} left out.</p>"


def _row(finding: Finding) -> str:
    why = (
        f"<b>{finding.severity}: {finding.rule}</b><br>{_escaped(finding.message)}"
        f"<br><code>{escape(phrases.accept_command(finding))}</code>"
    )
    sides = map(_cell, finding.sides, finding.marks)
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in (why, *sides))}</tr>"


def _cell(side: Requirement, marks: Sequence[Span]) -> str:
    words = (
        f"<b>{escape(run)}</b>" if is_marked else escape(run)
        for run, is_marked in pieces(side.text, marks)
    )
    return f"<code>{_escaped(phrases.named(side))}</code><br>{''.join(words)}"


def _remark_row(label: str, problem: Problem) -> str:
    line = "".join(piece for piece, _ in text.located(label, [problem])).rstrip()
    return f'<tr><td colspan="3">{escape(line)}</td></tr>'


def _escaped(words: str) -> str:
    return escape(printable(words))
