"""Prints our rows of the paper's Tables 6 to 8 as Markdown, and draws their plots.

Run it as `python -m reqlint.evaluation.reproduction`; docs/paper.md shows the result.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean

from reqlint.cache import Cache, cache_folder
from reqlint.errors import ReqlintError
from reqlint.evaluation import crf, entity_report
from reqlint.evaluation.bio import load_sentences
from reqlint.evaluation.dataset import load_dataset
from reqlint.evaluation.default_profile import DefaultExperiment
from reqlint.evaluation.folds import make_folds
from reqlint.evaluation.metrics import measures
from reqlint.evaluation.paper_profile import PaperExperiment
from reqlint.evaluation.plots import Plots
from reqlint.evaluation.results import Evaluation
from reqlint.progress import silent
from reqlint.settings import PaperSettings, Settings

SETS = ("UAV", "WorldVista", "PURE", "OpenCoss")
MODELS = {"WorldVista": "sentence-transformers/distiluse-base-multilingual-cased-v1"}
"""Where the paper does not use the profile's default."""
PARTS = ("paper", "entities", "default")

Evaluations = dict[str, Evaluation]


class Reproduction:
    def __init__(self, options: argparse.Namespace, cache: Cache) -> None:
        self._options = options
        self._cache = cache
        self._datasets = {name: load_dataset(getattr(options, name)) for name in SETS}
        self._folds = {
            name: make_folds(each, options.seed) for name, each in self._datasets.items()
        }

    def paper(self) -> Iterator[str]:
        plots = Plots(self._options.plots, "paper-") if self._options.plots else None
        searched = self._evaluate("bert-tfidf", "software", "search")
        first_phase = {
            "TF-IDF": self._evaluate("tfidf"),
            **({"USE": self._evaluate("use")} if self._options.use_model else {}),
            "BERT-TFIDF, UMAP searched": searched,
            "BERT-TFIDF, UMAP as usual": self._evaluate("bert-tfidf", umap="usual"),
            "BERT-TFIDF, no UMAP": self._evaluate("bert-tfidf", umap="off"),
        }
        second_phase = {
            "General NER": self._evaluate("bert-tfidf", "general", "search"),
            "Software NER": searched,
        }
        for title, rows, stage in (
            ("Table 6", first_phase, "phase1"),
            ("Table 8", second_phase, "phase2"),
        ):
            yield _table(
                [title, *SETS], ([name, *_cells(row, stage)] for name, row in rows.items())
            )
        yield _table(["δ", *SETS], ([name, *_cutoffs(row)] for name, row in first_phase.items()))
        if plots:
            plots.draw(searched)

    def entities(self) -> Iterator[str]:
        if not self._options.entities:
            return
        sentences = load_sentences(self._options.entities)
        scores = crf.cross_validate(sentences, search=False, seed=self._options.seed)
        words, spans = entity_report.figures(scores.words), entity_report.figures(scores.spans)
        rows = [
            [name, *(f"{row['f1']:.2f}" for row in figures.values())]
            for name, figures in (("By word", words), ("By span", spans))
        ]
        yield _table(["Table 7", *words], rows)

    def default(self) -> Iterator[str]:
        evaluations = {
            name: DefaultExperiment(
                each, self._folds[name], Settings(), self._cache, silent
            ).evaluate()
            for name, each in self._datasets.items()
        }
        stages = {"Default detector, all findings": "phase2", "Default detector, errors": "errors"}
        rows = ([name, *_cells(evaluations, stage)] for name, stage in stages.items())
        yield _table(["Table 8", *SETS], rows)

    def _evaluate(self, embedding: str, ner: str = "none", umap: str = "") -> Evaluations:
        evaluations = {}
        for name, dataset in self._datasets.items():
            paper = PaperSettings(use_model=self._options.use_model)
            paper = paper._replace(model=MODELS.get(name, paper.model))
            settings = Settings(profile="paper", embedding=embedding, ner=ner, paper=paper)
            folds = self._folds[name]
            experiment = PaperExperiment(dataset, folds, settings, self._cache, silent, umap)
            evaluations[name] = experiment.evaluate()
        return evaluations


def _cells(evaluations: Evaluations, stage: str) -> Iterator[str]:
    for evaluation in evaluations.values():
        scores = measures(evaluation.stages[stage])
        yield f"{scores['f1']} ({scores['recall'].mean:.2f}, {scores['precision'].mean:.2f})"


def _cutoffs(evaluations: Evaluations) -> Iterator[str]:
    for evaluation in evaluations.values():
        yield f"{fmean(fold.cutoff for fold in evaluation.folds):.2f}"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in SETS:
        parser.add_argument(name, type=Path, help="its labelled data, as `reqlint evaluate` reads")
    parser.add_argument("--entities", type=Path, metavar="FILE", help="BIO tags, for Table 7")
    parser.add_argument("--use-model", default="", metavar="HANDLE", help="adds the rows of USE")
    parser.add_argument("--plots", type=Path, metavar="DIR")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    with closing(Cache(cache_folder())) as cache:
        reproduction = Reproduction(options, cache)
        for part in options.only:
            for table in getattr(reproduction, part)():
                print(table, flush=True)


if __name__ == "__main__":
    try:
        main()
    except ReqlintError as error:
        sys.exit(str(error))
