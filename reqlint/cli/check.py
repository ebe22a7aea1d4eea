"""`reqlint check`. The hook imports this on every commit, so the detector is imported late."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from reqlint.cli.boundary import COULD_NOT_CHECK
from reqlint.cli.options import add_detector, add_paths, with_detector
from reqlint.config import find_root
from reqlint.git import Repository
from reqlint.history import comparisons
from reqlint.history.comparisons import Comparison
from reqlint.history.snapshots import Folder
from reqlint.model import Report, Severity

FAILING = {"error": {Severity.ERROR}, "warning": {Severity.ERROR, Severity.WARNING}, "never": set()}
FORMATS = ("text", "json", "sarif", "github", "gitlab", "junit", "html")
# Code scanning and GitLab take a finding that is missing for mended, and the page has a filter.
FORMATS_WITH_OLD = ("sarif", "gitlab", "html")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    mode = parser.add_argument_group("what counts").add_mutually_exclusive_group()
    mode.add_argument("--all", action="store_true", help="every finding in the files on disk")
    mode.add_argument("--staged", action="store_true", help="what the staged changes add")
    mode.add_argument("--base", metavar="REF", help="what was added since the merge base with REF")
    parser.add_argument("--format", choices=FORMATS, default="text")
    parser.add_argument(
        "--fail-on", choices=list(FAILING), default="error", help="what exits 1 (default: error)"
    )
    add_detector(parser)


def run(options: argparse.Namespace) -> int:
    report = checked(asked_comparison(options), options)
    write(report, options.format)
    return exit_code(report, options.fail_on)


def asked_comparison(options: argparse.Namespace) -> Comparison:
    paths = options.paths or [Path()]
    if options.staged:
        return comparisons.staged(repository_of(paths), paths)
    if options.base is not None:
        return comparisons.since(repository_of(paths), paths, options.base)
    return Comparison(Folder(find_root(paths), paths))


def repository_of(paths: Sequence[Path]) -> Repository:
    repository = Repository(find_root(paths))
    comparisons.require_paths(repository, paths)
    return repository


def checked(comparison: Comparison, options: argparse.Namespace) -> Report:
    """With paths relative to the current folder."""
    from reqlint.cli.progress import ProgressDisplay
    from reqlint.history.checks import Check
    from reqlint.reports.paths import relocated_report

    settings = with_detector(comparison.target.settings(), options)
    with ProgressDisplay() as progress, Check(comparison, settings, progress) as check:
        report = check.report(with_old=options.format in FORMATS_WITH_OLD)
    return relocated_report(comparison.target.root, report)


def write(report: Report, format_name: str) -> None:
    from reqlint.reports import terminal

    module = import_module(f"reqlint.reports.{format_name}")
    if format_name == "text":
        terminal.write(module.styled(report))
        return
    sys.stdout.write(module.render(report))
    if format_name == "github" and (summary_file := os.environ.get("GITHUB_STEP_SUMMARY")):
        module.append_summary(report, Path(summary_file))
    if format_name not in ("json", "github"):
        from reqlint.reports import text

        # The report goes to a file, and the log should still say why the job failed.
        sys.stderr.write(text.render(report))


def exit_code(report: Report, fail_on: str) -> int:
    if report.problems:
        return COULD_NOT_CHECK
    return int(any(found.new and found.severity in FAILING[fail_on] for found in report.findings))
