import argparse
from functools import partial
from pathlib import Path

from reqlint.cli.options import add_detector, with_detector
from reqlint.cli.progress import ProgressDisplay
from reqlint.config import find_root
from reqlint.errors import ReqlintError
from reqlint.history.accepted import ACCEPTED_FILE, accept, load_accepted, save_accepted
from reqlint.history.lookup import look_up, stale_acceptances
from reqlint.reports.paths import from_here, relocated
from reqlint.reports.phrases import named
from reqlint.reports.terminal import counted, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "fingerprints", nargs="*", type=str.lower, metavar="FINGERPRINT", help="from a report"
    )
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--reason", metavar="TEXT", help="why both may stand")
    action.add_argument("--prune", action="store_true", help="remove the stale entries")
    add_detector(parser)


def run(options: argparse.Namespace) -> int:
    if options.prune == bool(options.fingerprints):
        raise ReqlintError("give fingerprints and --reason, or --prune alone")
    root = find_root()
    if options.prune:
        _prune(root)
    else:
        _accept(root, options)
    return 0


def _accept(root: Path, options: argparse.Namespace) -> None:
    names = list(dict.fromkeys(options.fingerprints))
    with ProgressDisplay() as progress:
        found = look_up(root, names, partial(with_detector, options=options), progress)
    for project in dict.fromkeys(its_root for its_root, _ in found):
        findings = [finding for its_root, finding in found if its_root == project]
        accept(project, findings, options.reason)
        for finding in findings:
            first, second = map(named, relocated(project, finding.sides))
            print(printable(f"Accepted {finding.fingerprint}: {first} and {second}."))
        _say_what_to_stage(project)


def _prune(root: Path) -> None:
    stale, in_doubt = stale_acceptances(root)
    if stale:
        save_accepted(root, set(load_accepted(root)).difference(stale))
    for entry in in_doubt:
        print(f"Kept {entry.fingerprint}: its pair may be in a file that could not be read.")
    for entry in stale:
        print(printable(f"Removed {entry.fingerprint} ({entry.reason})."))
    print(f"Pruned {counted(len(stale), 'stale acceptance')}.")
    if stale:
        _say_what_to_stage(root)


def _say_what_to_stage(root: Path) -> None:
    from shlex import quote

    folder = from_here(root, str(Path(ACCEPTED_FILE).parent))
    print(printable(f"Commit it with your change: git add -- {quote(folder)}"))
