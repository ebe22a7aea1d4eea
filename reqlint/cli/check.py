import argparse
import sys
from pathlib import Path

from reqlint.api import check_files
from reqlint.cli.boundary import COULD_NOT_CHECK
from reqlint.cli.options import add_detector, add_paths, with_detector
from reqlint.cli.progress import ProgressDisplay
from reqlint.config import find_root, load_settings
from reqlint.model import Report, Severity
from reqlint.reports import json, terminal, text
from reqlint.reports.paths import relocated_report

FAILING = {"error": {Severity.ERROR}, "warning": {Severity.ERROR, Severity.WARNING}, "never": set()}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--all", action="store_true", help="count every finding (the default)")
    parser.add_argument("--format", choices=["text", "json"], default="text")
    parser.add_argument("--fail-on", choices=list(FAILING), default="error")
    add_detector(parser)


def run(options: argparse.Namespace) -> int:
    paths = options.paths or [Path()]
    root = find_root(paths)
    settings = with_detector(load_settings(root), options)
    with ProgressDisplay() as progress:
        report = relocated_report(root, check_files(root, paths, settings, progress))
    if options.format == "json":
        sys.stdout.write(json.render(report))
    else:
        terminal.write(text.styled(report))
    return exit_code(report, options.fail_on)


def exit_code(report: Report, fail_on: str) -> int:
    if report.problems:
        return COULD_NOT_CHECK
    return int(any(found.new and found.severity in FAILING[fail_on] for found in report.findings))
