"""Options that several commands share."""

import argparse
from pathlib import Path

from reqlint.settings import CHOICES, Settings


def add_paths(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="files or folders (default: here)"
    )


def add_detector(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("detector")
    group.add_argument("--profile", choices=CHOICES["profile"], help="paper: the published method")
    group.add_argument("--embedding", choices=CHOICES["embedding"], help="its Phase I")
    group.add_argument("--ner", choices=CHOICES["ner"], help="its Phase II")


def with_detector(settings: Settings, options: argparse.Namespace) -> Settings:
    """The settings, overridden by the detector options that were given."""
    names = ("profile", "embedding", "ner")
    return settings._replace(**{name: given for name in names if (given := getattr(options, name))})
