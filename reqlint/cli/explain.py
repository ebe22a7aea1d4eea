import argparse
from importlib import import_module

from reqlint.errors import ReqlintError
from reqlint.model import Rule
from reqlint.settings import DEFAULT_SEVERITIES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("subject", metavar="RULE|FINGERPRINT", help=f"rules: {', '.join(Rule)}")


def run(options: argparse.Namespace) -> int:
    if options.subject not in list(Rule):
        raise ReqlintError(f"unknown rule '{options.subject}'; use one of {', '.join(Rule)}")
    rule = Rule(options.subject)
    print(f"{rule} ({DEFAULT_SEVERITIES[rule]} by default)\n\n{description(rule)}", end="")
    return 0


def description(rule: Rule) -> str:
    return import_module(f"reqlint.rules.{rule.name.lower()}").__doc__ or ""
