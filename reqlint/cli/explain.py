import argparse
from collections.abc import Iterator
from functools import partial

from reqlint.cli.options import add_detector, with_detector
from reqlint.cli.progress import ProgressDisplay
from reqlint.config import find_root, load_settings
from reqlint.errors import ReqlintError
from reqlint.history.accepted import load_accepted
from reqlint.history.lookup import FINGERPRINT, look_up
from reqlint.model import Rule
from reqlint.reports import terminal, text
from reqlint.reports.paths import relocated_finding
from reqlint.reports.rules import description
from reqlint.settings import DEFAULT_SEVERITIES
from reqlint.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "subject", type=str.lower, metavar="RULE|FINGERPRINT", help=f"rules: {', '.join(Rule)}"
    )
    add_detector(parser)


def run(options: argparse.Namespace) -> int:
    if FINGERPRINT.fullmatch(options.subject):
        terminal.write(list(_explained(options)))
    elif options.subject in list(Rule):
        rule = Rule(options.subject)
        print(f"{rule} ({DEFAULT_SEVERITIES[rule]} by default)\n\n{description(rule).strip()}")
    else:
        raise ReqlintError(
            f"unknown rule '{options.subject}'; use a fingerprint, or one of {', '.join(Rule)}"
        )
    return 0


def _explained(options: argparse.Namespace) -> Iterator[terminal.Styled]:
    adjusted = partial(with_detector, options=options)
    with ProgressDisplay() as progress:
        ((root, finding),) = look_up(find_root(), [options.subject], adjusted, progress)
        lines = [
            (f"{turn} context", " > ".join(side.context))
            for turn, side in zip(("first", "second"), finding.sides, strict=True)
            if side.context
        ]
        settings = adjusted(load_settings(root))
        if finding.rule is Rule.CONFLICT and settings.profile != "paper":
            raise ReqlintError("the paper profile made this finding; repeat that check's options")
        if finding.rule is not Rule.DUPLICATE_ID:
            with Workspace(settings, progress=progress) as workspace:
                lines += workspace.detector.evidence(*finding.sides)
    lines.append(("rule", f"{finding.rule}: {description(finding.rule).splitlines()[0]}"))
    lines += [
        ("accepted", entry.reason)
        for entry in load_accepted(root)
        if entry.fingerprint == finding.fingerprint
    ]
    yield from text.shown(relocated_finding(root, finding))
    width = max(len(label) for label, _ in lines)
    yield "\n", ""
    for label, value in lines:
        yield f"{label:{width}}  ", "bold"
        yield terminal.printable(value) + "\n", ""
