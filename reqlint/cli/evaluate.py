import argparse
import sys
from contextlib import closing
from pathlib import Path

from reqlint.cache import Cache, cache_folder
from reqlint.cli.options import add_detector, with_detector
from reqlint.cli.progress import ProgressDisplay
from reqlint.config import find_root, load_settings
from reqlint.detectors import check_choice
from reqlint.errors import ReqlintError
from reqlint.evaluation import summaries, umap_search
from reqlint.evaluation.dataset import load_dataset
from reqlint.evaluation.default_profile import DefaultExperiment
from reqlint.evaluation.folds import make_folds
from reqlint.evaluation.paper_profile import PaperExperiment
from reqlint.evaluation.plots import Plots
from reqlint.paper.embedding import DEFAULT_EMBEDDING
from reqlint.progress import Progress
from reqlint.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_experiment(parser)
    parser.add_argument(
        "--plots", type=Path, metavar="DIR", help="draw ROC curves and confusion matrices there"
    )


def add_experiment(parser: argparse.ArgumentParser) -> None:
    """The options that `calibrate` has too."""
    parser.add_argument(
        "data",
        type=Path,
        metavar="DATA",
        help="a folder with requirements.csv and pairs.csv, or one labelled CSV file",
    )
    parser.add_argument("--format", choices=["text", "json"], default="text")
    parser.add_argument("--seed", type=int, default=0, help="for dealing the folds (default: 0)")
    parser.add_argument(
        "--umap",
        choices=umap_search.MODES,
        default="",
        help="UMAP's parameters for bert-tfidf (default: search, unless a setting switches it off)",
    )
    add_detector(parser)


def run(options: argparse.Namespace) -> int:
    settings = chosen_settings(options)
    plots = Plots(options.plots) if options.plots else None
    with closing(open_cache(settings)) as cache, ProgressDisplay() as progress:
        evaluation = experiment(options, settings, cache, progress).evaluate()
    render = summaries.evaluation_json if options.format == "json" else summaries.evaluation_text
    sys.stdout.write(render(evaluation))
    if plots:
        plots.draw({options.data.resolve().stem: evaluation})
    return 0


def chosen_settings(options: argparse.Namespace) -> Settings:
    settings = with_detector(load_settings(find_root()), options)
    check_choice(settings)
    embedding = settings.embedding or DEFAULT_EMBEDDING
    if options.umap and (settings.profile, embedding) != ("paper", "bert-tfidf"):
        raise ReqlintError("--umap belongs to --profile paper with --embedding bert-tfidf")
    return settings


def open_cache(settings: Settings) -> Cache:
    return Cache(cache_folder(), settings.cache_megabytes)


def experiment(
    options: argparse.Namespace, settings: Settings, cache: Cache, progress: Progress
) -> PaperExperiment | DefaultExperiment:
    dataset = load_dataset(options.data)
    folds = make_folds(dataset, options.seed)
    if settings.profile == "paper":
        return PaperExperiment(dataset, folds, settings, cache, progress, options.umap)
    return DefaultExperiment(dataset, folds, settings, cache, progress)
