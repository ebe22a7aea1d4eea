"""The public specifications of `specs.csv`. Their text stays out of this project."""

import csv
from functools import cache
from pathlib import Path

from reqlint.files import find_files, load_files
from reqlint.model import Requirement
from reqlint.settings import ReadSettings
from reqlint.workspace import Workspace

# Thresholds are set on these, so they are never trained on.
DEVELOPMENT = ("speckit-updater", "srs-clickhouse")


def training_names() -> list[str]:
    with (Path(__file__).parent / "specs.csv").open(encoding="utf-8", newline="") as file:
        names = [row["name"] for row in csv.DictReader(file) if row["use"] == "train"]
    return [name for name in names if name not in DEVELOPMENT]


def place_of(requirement: Requirement) -> str:
    return f"{requirement.path}:{requirement.line}:{requirement.column}"


@cache
def by_place(folder: Path) -> dict[str, Requirement]:
    root = folder.resolve()
    contents, _ = load_files(root, find_files(root, [root], ReadSettings()))
    with Workspace() as workspace:
        workspace.set_files(contents)
        return {place_of(each): each for each in workspace.reading().requirements if each.checked}
