"""Evaluates and calibrates the paper profile."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reqlint.cache import Cache
from reqlint.evaluation import umap_search
from reqlint.evaluation.dataset import Dataset, Flags
from reqlint.evaluation.folds import Rows, splits
from reqlint.evaluation.metrics import Confusion, Numbers, choose_cutoff, confusion, roc
from reqlint.evaluation.results import Calibration, Evaluation, FoldResult
from reqlint.paper.embedding import Embedding
from reqlint.paper.entities import EntityFilter
from reqlint.paper.neighbours import nearest
from reqlint.progress import Progress
from reqlint.settings import PaperSettings, Settings

OVERLAPS = [percent / 100 for percent in range(100, -1, -5)]


class Trial(NamedTuple):
    """What both phases see of each requirement under some settings. It uses no label."""

    paper: PaperSettings
    similarities: Numbers
    overlaps: Numbers

    def candidates(self) -> Flags:
        return self.similarities >= self.paper.cutoff

    def conflicts(self) -> Flags:
        return self.candidates() & (self.overlaps >= self.paper.overlap)

    def under(self, *, cutoff: float, overlap: float) -> "Trial":
        return self._replace(paper=self.paper._replace(cutoff=cutoff, overlap=overlap))


class PaperExperiment:
    def __init__(
        self,
        dataset: Dataset,
        folds: Sequence[Rows],
        settings: Settings,
        cache: Cache,
        progress: Progress,
        umap: str = "",
    ) -> None:
        """`umap` is one of the modes of `umap_search`."""
        self._folds = folds
        self._umap = umap or ("search" if settings.paper.umap else "off")
        self._dataset = dataset
        self._truth = dataset.in_conflict
        self._paper = settings.paper
        self._embedding = Embedding(settings, cache, progress)
        self._filter = EntityFilter(settings)
        self._progress = progress

    def evaluate(self) -> Evaluation:
        """By the paper's protocol, which takes neighbours inside the fold."""
        trials = self._trials(self._folds)
        results = []
        for training, test in splits(self._folds):
            best = self._best_first_phase(trials, training)
            stages = {
                "phase1": self._score(best.candidates(), test),
                "phase2": self._score(best.conflicts(), test),
            }
            curve = roc(self._truth[test], best.similarities[test])
            reduction = umap_search.values_of(best.paper) if self._reduces(best) else None
            results.append(FoldResult(best.paper.cutoff, curve, stages, reduction))
        return Evaluation(self._dataset, self._description(), results)

    def calibrate(self) -> Calibration:
        """With neighbours from the whole document, since that is where `check` takes them."""
        everything = np.arange(len(self._truth))
        trials = self._trials([everything])
        present = self._trial(self._paper, [everything]).under(
            cutoff=self._embedding.cutoff(self._paper), overlap=self._paper.overlap
        )
        effects = {
            "present": [self._score(present.conflicts(), test) for test in self._folds],
            "calibrated": [
                self._score(self._best(trials, training).conflicts(), test)
                for training, test in splits(self._folds)
            ],
        }
        best = self._best(trials, everything)
        values: dict[str, float | str | bool] = {"cutoff": best.paper.cutoff}
        if self._filter.name != "none":
            values["overlap"] = best.paper.overlap
        if self._embedding.name == "bert-tfidf":
            values["umap"] = best.paper.umap
        if self._reduces(best):
            values |= umap_search.values_of(best.paper)
        return Calibration(self._dataset, self._description(), "paper", values, effects)

    def _trials(self, groups: Sequence[Rows]) -> list[Trial]:
        if self._embedding.name != "bert-tfidf":
            return [self._trial(self._paper, groups)]
        papers = umap_search.trials(self._paper, self._umap, len(set(self._dataset.texts)))
        trials = []
        for done, paper in enumerate(papers):
            self._progress("Trying UMAP settings", done, len(papers))
            trials.append(self._trial(paper, groups))
        return trials

    def _trial(self, paper: PaperSettings, groups: Sequence[Rows]) -> Trial:
        texts = self._dataset.texts
        vectors = self._embedding.vectors(texts, paper)
        similarities, overlaps = np.zeros(len(texts)), np.zeros(len(texts))
        for rows in groups:
            for row, neighbours in zip(rows, nearest(vectors[rows], paper.neighbours), strict=True):
                others = [texts[rows[neighbour.row]] for neighbour in neighbours]
                similarities[row] = neighbours[0].similarity
                overlaps[row] = self._filter.best_match(texts[row], others)[1]
        return Trial(paper, similarities, overlaps)

    def _best_first_phase(self, trials: Sequence[Trial], rows: Rows) -> Trial:
        def with_cutoff(trial: Trial) -> Trial:
            criterion = self._paper.criterion
            cutoff = choose_cutoff(self._truth[rows], trial.similarities[rows], criterion)
            return trial.under(cutoff=cutoff, overlap=self._paper.overlap)

        return max(map(with_cutoff, trials), key=lambda one: self._score(one.candidates(), rows).f1)

    def _best(self, trials: Sequence[Trial], rows: Rows) -> Trial:
        first = self._best_first_phase(trials, rows)
        options = (first.under(cutoff=first.paper.cutoff, overlap=share) for share in OVERLAPS)
        return max(options, key=lambda one: self._score(one.conflicts(), rows).f1)

    def _score(self, flagged: Flags, rows: Rows) -> Confusion:
        return confusion(self._truth[rows], flagged[rows])

    def _reduces(self, trial: Trial) -> bool:
        return self._embedding.reduces(trial.paper)

    def _description(self) -> dict[str, str]:
        return {"profile": "paper", "embedding": self._embedding.name, "ner": self._filter.name}
