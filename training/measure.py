"""Scores the default detector on the development data: `python -m training.measure`.

Thresholds and rules are chosen by these figures, so they flatter it. They are not published.
"""

import argparse
from collections import Counter
from pathlib import Path

from reqlint import Settings, Workspace
from reqlint.api import lone_statement
from reqlint.model import Clash, Severity
from reqlint.settings import DEFAULT_SEVERITIES
from training.edits import Specification, short_pairs, specifications

NAMES = {"C": "conflicts", "M": "conflicts", "D": "duplicates", "O": "overlaps", "N": "compatible"}


def tally(specification: Specification, settings: Settings) -> Counter[str]:
    """The errors on the untouched specification, and what becomes of its edits."""
    _, requirements, edits = specification
    added = {edit.new for edit in edits}
    with Workspace(settings) as workspace:
        noise = workspace.detector.find(requirements)
        clashes = workspace.detector.find([*requirements, *added], added)
    counts = Counter(
        requirements=len(requirements),
        errors=sum(map(_blocks, noise)),
        flagged=len({side for clash in noise for side in clash[:2]}),
    )
    for edit in edits:
        partners = set(requirements if edit.label == "N" else edit.targets)
        hits = [
            clash
            for clash in clashes
            if edit.new in clash[:2] and not partners.isdisjoint(clash[:2])
        ]
        counts += _outcome(edit.label, any(map(_blocks, hits)), bool(hits))
    return counts


def tally_short_pairs(settings: Settings) -> Counter[str]:
    counts: Counter[str] = Counter()
    with Workspace(settings) as workspace:
        examples = list(short_pairs())
        pairs = [
            (lone_statement(each.anchor.text, 1), lone_statement(each.partner.text, 2))
            for each in examples
        ]
        for example, clash in zip(examples, workspace.detector.judge(pairs), strict=True):
            counts += _outcome(example.label, bool(clash and _blocks(clash)), bool(clash))
    return counts


def _blocks(clash: Clash) -> bool:
    return DEFAULT_SEVERITIES[clash.verdict.rule] is Severity.ERROR


def _outcome(label: str, blocked: bool, reported: bool) -> Counter[str]:
    name = NAMES[label]
    return Counter({name: 1, f"{name} blocked": blocked, f"{name} reported": reported})


def described(counts: Counter[str]) -> str:
    parts = [
        f"{name} {counts[f'{name} blocked'] / total:.0%} blocked,"
        f" {counts[f'{name} reported'] / total:.0%} reported"
        for name in dict.fromkeys(NAMES.values())
        if (total := counts[name])
    ]
    if size := counts["requirements"]:
        errors, flagged = 1000 * counts["errors"] / size, counts["flagged"] / size
        parts.append(f"{errors:.1f} errors per 1,000, {flagged:.1%} flagged")
    return "; ".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.measure", description=__doc__)
    parser.add_argument("--specs", type=Path, help="holds a folder for each row of specs.csv")
    parser.add_argument("--verifier", default="", help="a folder other than the shipped one")
    options = parser.parse_args()
    settings, total = Settings(verifier_folder=options.verifier), Counter[str]()
    for specification in specifications(options.specs):
        counts = tally(specification, settings)
        print(f"{specification.name}: {described(counts)}", flush=True)
        total += counts
    print(f"All specifications: {described(total)}")
    print(f"Short pairs: {described(tally_short_pairs(settings))}")


if __name__ == "__main__":
    main()
