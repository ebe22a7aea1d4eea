"""Finds the verifier's false alarms in public specifications, to be labelled and trained on.

python -m training.verifier.mine deal SPECS FOLDER      writes sheets of the flagged pairs
python -m training.verifier.mine collect SPECS FOLDER   adds their answers to mined/
"""

import sys
from pathlib import Path

from reqlint.model import statement_of
from training import blind
from training.pairs import FOLDER, mined_pairs
from training.specs import by_place
from training.verifier.lessons import detector, public_neighbours

# Pairs that the verifier thinks less likely than this to be compatible.
FLAGGED = 0.6


def deal(specs: Path, folder: Path) -> None:
    judge, known = detector().phase_two, {each.key for each in mined_pairs(specs)}
    pool = [each for each in public_neighbours(specs) if each.key not in known]
    opinions = judge.opinions([judge.pair((each.anchor, each.partner)) for each in pool])
    pairs = zip(pool, opinions, strict=True)
    blind.deal((each for each, opinion in pairs if opinion.compatible < FLAGGED), folder)


def collect(specs: Path, folder: Path) -> None:
    answers, lines = blind.answers(folder), dict[str, list[str]]()
    places: dict[str, dict[object, str]] = {}
    for each in public_neighbours(specs):
        if each.source not in places:
            placed = by_place(specs / each.source).items()
            places[each.source] = {statement_of(one): place for place, one in placed}
        if label := answers.get(each.key):
            sides = (places[each.source][side] for side in (each.anchor, each.partner))
            lines.setdefault(each.source, []).append("|".join([label, *sides]) + "\n")
    for source, added in lines.items():
        file = FOLDER / "mined" / f"{source}.txt"
        before = file.read_text("utf-8").splitlines(keepends=True) if file.exists() else []
        file.write_text("".join(sorted({*before, *added})), "utf-8")


if __name__ == "__main__":
    {"deal": deal, "collect": collect}[sys.argv[1]](Path(sys.argv[2]), Path(sys.argv[3]))
