"""`reqlint list`: what was read, so that a user can see whether reqlint understood a project."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from reqlint.cli.boundary import COULD_NOT_CHECK
from reqlint.cli.options import add_paths
from reqlint.config import find_root, load_settings
from reqlint.files import find_files, load_files, unread_files
from reqlint.model import Reading
from reqlint.readers.assembly import assemble
from reqlint.readers.document import read_document
from reqlint.reports import listing
from reqlint.reports.paths import from_here, relocated
from reqlint.reports.terminal import write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="show each statement, and what was skipped"
    )
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: argparse.Namespace) -> int:
    reading, styles = _read(options.paths or [Path()])
    if options.format == "json":
        sys.stdout.write(listing.as_json(reading, styles, options.verbose))
    else:
        write(listing.as_text(reading, styles, options.verbose))
    return COULD_NOT_CHECK if reading.problems else 0


def _read(paths: Sequence[Path]) -> tuple[Reading, dict[str, str]]:
    """The reading and each file's style, with paths relative to the current folder."""
    root = find_root(paths)
    settings = load_settings(root).reading
    contents, unopened = load_files(root, find_files(root, paths, settings))
    documents = {name: read_document(name, data, settings) for name, data in contents.items()}
    whole = assemble(documents)
    reading = Reading(
        relocated(root, whole.requirements),
        relocated(root, sorted([*whole.problems, *unopened])),
        relocated(root, [*whole.notes, *unread_files(root, paths, settings)]),
        relocated(root, whole.skipped),
    )
    return reading, {from_here(root, name): found.style for name, found in documents.items()}
