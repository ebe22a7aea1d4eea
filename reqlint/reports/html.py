"""One self-contained page, for people who do not use a terminal."""

from base64 import b64encode
from collections import Counter
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from reqlint import __version__
from reqlint.model import Report
from reqlint.reports import phrases
from reqlint.reports.document_map import ROW_HEIGHT, document_map
from reqlint.reports.marks import pieces
from reqlint.reports.rules import description
from reqlint.reports.terminal import counted, printable

MAX_FINDINGS = 2000
"""A page with more is slow to open, and nobody reads it."""


def render(report: Report) -> str:
    findings = phrases.gravest_first(report.findings)[:MAX_FINDINGS]
    paths = sorted({side.path for finding in findings for side in finding.sides})
    rules = Counter(finding.rule for finding in findings)
    script = _asset("report.js")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"printable": printable, "counted": counted}
    page = environment.from_string(_asset("report.html")).render(
        report=report,
        findings=findings,
        severities=Counter(finding.severity for finding in report.findings if finding.new),
        rules={rule: description(rule).splitlines()[0] for rule in sorted(rules)},
        rule_counts=rules,
        # Filters name files by number, since a path may hold anything.
        numbers={path: number for number, path in enumerate(paths)},
        picture=document_map(findings),
        row_height=ROW_HEIGHT,
        pieces=pieces,
        accept_command=phrases.accept_command,
        is_about_a_file=phrases.is_about_a_file,
        style=_asset("report.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        version=__version__,
    )
    return page + "\n"


def _asset(name: str) -> str:
    return files("reqlint.reports").joinpath("page", name).read_text("utf-8")
