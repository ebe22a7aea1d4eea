"""Second readings that see only the pair.

    python -m training.blind deal FOLDER [SPECS]  writes sheets of the pairs that have none
    python -m training.blind collect FOLDER       adds FOLDER/*.answers to readings.txt

An answer file holds a number and a letter for each pair of its sheet, as in `1C 2N 3D`.
"""

import random
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from reqlint.model import Statement
from training.pairs import FOLDER, Example, reworded_pairs, written_pairs

READINGS = FOLDER / "readings.txt"
SHEET = 250


def readings() -> dict[str, str]:
    lines = READINGS.read_text("utf-8").splitlines() if READINGS.exists() else []
    return {line[:-2]: line[-1] for line in lines}


def shown(statement: Statement) -> str:
    return f"[{' > '.join(statement.context or filter(None, [statement.scope]))}] {statement.text}"


def deal(examples: Iterable[Example], folder: Path) -> None:
    read, shuffler = readings(), random.Random(0)
    unread = list({each.key: each for each in examples if each.key not in read}.values())
    shuffler.shuffle(unread)
    folder.mkdir(parents=True, exist_ok=True)
    for sheet, start in enumerate(range(0, len(unread), SHEET), 1):
        pairs = unread[start : start + SHEET]
        lines = (
            f"#{number} " + " || ".join(map(shown, shuffler.sample([each.anchor, each.partner], 2)))
            for number, each in enumerate(pairs, 1)
        )
        (folder / f"{sheet}.sheet").write_text("\n".join(lines) + "\n", "utf-8")
        (folder / f"{sheet}.keys").write_text("\n".join(each.key for each in pairs), "utf-8")


def answers(folder: Path) -> dict[str, str]:
    read = {}
    for file in folder.glob("*.answers"):
        keys = file.with_suffix(".keys").read_text("utf-8").split()
        for number, label in re.findall(r"(\d+)([CMDON])", file.read_text("utf-8")):
            read[keys[int(number) - 1]] = label
    return read


def collect(folder: Path) -> None:
    read = readings() | answers(folder)
    READINGS.write_text("".join(f"{key} {read[key]}\n" for key in sorted(read)), "utf-8")


if __name__ == "__main__":
    if sys.argv[1] == "deal":
        public = (pair for specs in sys.argv[3:] for pair in reworded_pairs(Path(specs)))
        deal([*written_pairs(), *public], Path(sys.argv[2]))
    else:
        collect(Path(sys.argv[2]))
