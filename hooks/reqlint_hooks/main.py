"""The `reqlint-hook` command."""

import argparse
import sys
from collections.abc import Sequence

from reqlint.cli import check
from reqlint.cli.boundary import guarded
from reqlint.reports.terminal import printable
from reqlint_hooks.choice import chosen_comparison


def run(arguments: Sequence[str] | None) -> int:
    parser = argparse.ArgumentParser(
        prog="reqlint-hook",
        description="Stop a commit that adds a conflict between requirements. Unless an option"
        " says what counts, the hook tells from how it was started.",
        # Without a width, argparse imports shutil and its compressors to ask for one.
        formatter_class=lambda prog: argparse.HelpFormatter(prog, width=80),
    )
    check.add_arguments(parser)
    options = parser.parse_args(arguments)
    comparison = chosen_comparison(options)
    for_people = options.format == "text"
    if for_people and comparison.changes_no_requirement():
        print(f"No requirement changed ({printable(comparison.label)}).")
        return 0
    report = check.checked(comparison, options)
    if for_people and not report.problems and not any(found.new for found in report.findings):
        from reqlint.reports.text import brief

        print(brief(report))
    else:
        check.write(report, options.format)
    return check.exit_code(report, options.fail_on)


def main(arguments: Sequence[str] | None = None) -> int:
    return guarded(lambda: run(arguments))


if __name__ == "__main__":
    sys.exit(main())
