"""Prints reqlint's speed and memory beside the baseline script's: `python -m benchmarks`."""

import argparse
import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.corpus import copy_folders, generate
from benchmarks.trials import LOAD_MODELS, REPEATS, Cost, Trials, typical

GROWTH = 10


def repeated(trial: Callable[[], Cost]) -> Cost:
    return typical(trial() for _ in range(REPEATS))


def row(work: str, cost: Cost, other: Cost | None = None, name: str = "the baseline") -> None:
    ratio = ""
    if other and cost.seconds < other.seconds:
        ratio = f"{other.seconds / cost.seconds:.1f} times faster than {name}"
    elif other:
        ratio = f"{cost.seconds / other.seconds:.1f} times {name}"
    memory = f"{cost.megabytes:.0f}" if cost.megabytes else ""
    print(f"| {work} | {cost.seconds:.3f} | {memory} | {ratio} |", flush=True)


def header(title: str) -> None:
    print(f"\n{title}\n\n| Work | Seconds | Peak MB | Ratio |\n|---|---|---|---|")


def against_baseline(trials: Trials, paper: bool) -> None:
    listing = trials.reqlint("list", cache="cold-list")
    header(f"{len(json.loads(listing.output)['requirements']):,} statements")
    baseline = trials.baseline(listing)
    row("The baseline script", baseline)
    row("`list`, cold cache", listing, baseline)
    row("`check --base`, cold cache, ten lines", trials.cold_check_of_ten_lines(), baseline)
    row("`check --all`, cold cache", trials.reqlint("check", "--all"), baseline)
    row("`check --all`, warm cache", repeated(lambda: trials.reqlint("check", "--all")), baseline)
    row("`check --all`, after one edit", repeated(trials.check_after_edit), baseline)
    commit = repeated(trials.conflicting_commit)
    row("A commit that adds a conflict", commit, baseline)
    floor = repeated(lambda: trials.python("-c", LOAD_MODELS))
    row("The floor: loading the models and using each once", floor, commit, "that commit")
    idle = repeated(lambda: trials.python("-c", "pass"))
    row("A commit of other files", repeated(trials.irrelevant_commit), idle, "`python -c pass`")
    row(
        "A commit of prose beside requirements",
        repeated(trials.prose_commit),
        idle,
        "`python -c pass`",
    )
    row("An edit to its diagnostic", trials.edit(), baseline)
    for embedding in ("tfidf", "bert-tfidf") if paper else ():
        cost = trials.reqlint(
            "check", "--profile", "paper", "--embedding", embedding, cache=embedding
        )
        row(f"`--profile paper --embedding {embedding}`, cold cache", cost, baseline)


def growth(size: int, scratch: Path) -> None:
    header(f"From {size:,} to {GROWTH * size:,} generated statements")
    before: list[Cost | None] = [None, None]
    for count in (size, GROWTH * size):
        generate(count, scratch / str(count) / "repository")
        trials = Trials(scratch / str(count) / "repository", scratch / str(count))
        costs = trials.reqlint("check", "--all"), repeated(trials.conflicting_commit)
        for work, cost, small in zip(("A cold check", "A commit"), costs, before, strict=True):
            row(f"{work} at {count:,}", cost, small, f"that at {size:,}")
        before = list(costs)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="copied into one repository")
    parser.add_argument("--size", type=int, default=1000, help="how many statements to generate")
    parser.add_argument("--paper", action="store_true", help="also time the paper profile")
    parser.add_argument(
        "--growth", action="store_true", help="also time --size against ten times it"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if options.folders:
            copy_folders(options.folders, scratch / "repository")
        else:
            generate(options.size, scratch / "repository")
        against_baseline(Trials(scratch / "repository", scratch), options.paper)
        if options.growth:
            growth(options.size, scratch)


if __name__ == "__main__":
    main()
