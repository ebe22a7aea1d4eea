import argparse
import sys

from reqlint.api import compare
from reqlint.cli.options import add_detector, with_detector
from reqlint.config import find_root, load_settings
from reqlint.model import Severity
from reqlint.reports import json, terminal, text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs=2, metavar="TEXT", help="two statements of one scope")
    parser.add_argument("--format", choices=["text", "json"], default="text")
    add_detector(parser)


def run(options: argparse.Namespace) -> int:
    first, second = options.texts
    finding = compare(first, second, with_detector(load_settings(find_root()), options))
    if options.format == "json":
        findings = [json.finding(finding)] if finding else []
        sys.stdout.write(json.document(requirements=2, findings=findings, problems=[]))
    elif finding:
        terminal.write(text.heading(finding))
        for side, marks in zip(finding.sides, finding.marks, strict=True):
            terminal.write(text.quoted(side.text, marks, text.COLOURS[finding.severity]))
    else:
        print("No conflict found.")
    return int(finding is not None and finding.severity is Severity.ERROR)
