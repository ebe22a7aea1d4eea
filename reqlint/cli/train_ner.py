import argparse
import json
import os
import sys
from pathlib import Path

from reqlint.cli.progress import ProgressDisplay
from reqlint.config import find_root
from reqlint.entities.tagger import SIGNATURE, packed_model
from reqlint.errors import ReqlintError
from reqlint.evaluation import crf, entity_report
from reqlint.evaluation.bio import load_sentences
from reqlint.reports.json import document
from reqlint.reports.terminal import counted, printable

NO_CONDITIONS = (
    "No sentence has a Condition. With this model the default detector cannot tell a trigger from"
    " a demand; the paper profile does not use conditions."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data", type=Path, metavar="DATA", help="BIO-tagged sentences, as JSON Lines or in columns"
    )
    parser.add_argument(
        "--output",
        type=Path,
        default=Path("reqlint-ner.model"),
        metavar="FILE",
        help="where to store the model (default: %(default)s)",
    )
    parser.add_argument("--grid-search", action="store_true", help="choose c1 and c2 on the data")
    parser.add_argument("--seed", type=int, default=0, help="for dealing the folds (default: 0)")
    parser.add_argument("--format", choices=["text", "json"], default="text")


def run(options: argparse.Namespace) -> int:
    sentences = load_sentences(options.data)
    if len(sentences) < crf.FOLDS:
        raise ReqlintError(
            f"{options.data}: {crf.FOLDS} folds need {crf.FOLDS} different sentences, and there"
            f" are {len(sentences)}"
        )
    _check_output(options.output)
    search, seed = options.grid_search, options.seed
    with ProgressDisplay() as progress:
        scores = crf.cross_validate(sentences, search, seed, progress)
        penalties = crf.best_penalties(sentences, seed) if search else crf.Penalties()
        _store(crf.train(sentences, penalties), options.output)
    if options.format == "json":
        figures = {unit: entity_report.figures(each) for unit, each in scores._asdict().items()}
        facts = {"sentences": len(sentences), "model": str(options.output)}
        sys.stdout.write(document(**facts, **penalties._asdict(), **figures))
        return 0
    print(f"{counted(len(sentences), 'different sentence')}, in {crf.FOLDS} folds\n")
    print(entity_report.table(scores))
    print(f"\nTrained on all of them with c1 = {penalties.c1} and c2 = {penalties.c2}.")
    if "Condition" not in scores.spans:
        print(NO_CONDITIONS)
    print(f"To use the model, add this to reqlint.toml:\n\n{printable(_setting(options.output))}")
    return 0


def _check_output(file: Path) -> None:
    """Before the training, which may be long."""
    if not os.path.isdir(file.parent):
        raise ReqlintError(f"cannot write {file}: there is no folder {file.parent}")
    try:
        with file.open("rb") as stream:
            start = stream.read(len(SIGNATURE))
    except FileNotFoundError:
        return
    except OSError as error:
        raise ReqlintError(f"cannot write {file}: {error.strerror}") from None
    if not SIGNATURE.startswith(start):
        raise ReqlintError(f"{file} exists and is not an entity model; choose another --output")


def _store(model: bytes, file: Path) -> None:
    try:
        file.write_bytes(packed_model(model))
    except OSError as error:
        raise ReqlintError(f"cannot write {file}: {error.strerror}") from None


def _setting(file: Path) -> str:
    root, path = find_root(), file.resolve()
    name = path.relative_to(root) if path.is_relative_to(root) else path
    return f"ner-model = {json.dumps(name.as_posix(), ensure_ascii=False)}"
