"""The `reqlint` command. It imports only the subcommand that was asked for."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from reqlint import __version__
from reqlint.cli.boundary import guarded

COMMANDS = {
    "check": ("check", "find conflicts between requirements"),
    "list": ("listing", "show the requirements that were read"),
    "compare": ("compare", "judge two sentences"),
    "explain": ("explain", "describe a rule, or show why a finding was made"),
    "accept": ("accept", "record that a pair may stand"),
    "evaluate": ("evaluate", "score a detector on labelled pairs"),
    "calibrate": ("calibrate", "choose thresholds from labelled pairs"),
    "train-ner": ("train_ner", "train the entity tagger on labelled sentences"),
    "cache": ("cache", "clear the cache of results"),
}


def run(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="reqlint", description="Find requirements that cannot both hold, or are stated twice."
    )
    parser.add_argument("--version", action="version", version=f"reqlint {__version__}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, (module_name, summary) in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name in arguments[:1]:
            command = import_module(f"reqlint.cli.{module_name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    options = parser.parse_args(arguments or ["--help"])
    status: int = options.run(options)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    return guarded(lambda: run(sys.argv[1:] if arguments is None else arguments))
