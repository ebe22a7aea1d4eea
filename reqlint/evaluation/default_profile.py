"""Evaluates and calibrates the default detector."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from reqlint.cache import Cache
from reqlint.detectors.default import DefaultDetector
from reqlint.detectors.judge import Statements
from reqlint.evaluation.dataset import Dataset, Flags
from reqlint.evaluation.folds import Rows, splits
from reqlint.evaluation.metrics import Confusion, confusion, roc
from reqlint.evaluation.results import Calibration, Evaluation, FoldResult
from reqlint.model import Severity, Verdict
from reqlint.progress import Progress
from reqlint.rules import judging
from reqlint.settings import Settings, Thresholds

STEPS = [*(percent / 100 for percent in range(30, 100, 5)), 0.98, 0.99]
STAGES = {"errors": {Severity.ERROR}, "phase2": {Severity.ERROR, Severity.WARNING}}
# A false error stops a commit, so precision counts double for errors.
AIMS = (
    ("error", "errors", 0.5),
    ("duplicate", "errors", 0.5),
    ("warning", "phase2", 1.0),
    ("overlap", "phase2", 1.0),
)
"""Each threshold in turn, with the stage and the beta of the F-score that chooses it."""

Outcome = dict[str, Flags]
"""For each stage, the requirements that it flags."""


class DefaultExperiment:
    def __init__(
        self,
        dataset: Dataset,
        folds: Sequence[Rows],
        settings: Settings,
        cache: Cache,
        progress: Progress,
    ) -> None:
        self._folds = folds
        self._dataset = dataset
        self._truth = dataset.in_conflict
        self._settings = settings
        self._detector = DefaultDetector(settings, cache, progress, str(dataset.path.resolve()))

    def evaluate(self) -> Evaluation:
        """With its thresholds as they are, and neighbours taken inside the fold."""
        return Evaluation(self._dataset, {"profile": "default"}, list(map(self._fold, self._folds)))

    def calibrate(self) -> Calibration:
        """With neighbours from the whole document, since that is where `check` takes them."""
        outcome = self._outcomes()
        present = self._settings.thresholds
        turns = [(self._best(outcome, training), test) for training, test in splits(self._folds)]
        effects = {}
        for stage, name in (("errors", "errors"), ("phase2", "all findings")):
            effects[f"{name}, present"] = [
                self._score(outcome(present)[stage], test) for test in self._folds
            ]
            effects[f"{name}, calibrated"] = [
                self._score(outcome(chosen)[stage], test) for chosen, test in turns
            ]
        best = self._best(outcome, np.arange(len(self._truth)))
        values = {field: getattr(best, field) for field, _, _ in AIMS}
        return Calibration(self._dataset, {"profile": "default"}, "thresholds", values, effects)

    def _fold(self, rows: Rows) -> FoldResult:
        requirements = [self._dataset.requirements[row] for row in rows]
        candidates = self._detector.candidates(requirements)
        outcome = self._outcome(self._detector.phase_two.verdicts(candidates).items())
        flags = {"phase1": self._flags(candidates)} | outcome
        stages = {name: self._score(flags[name], rows) for name in ("phase1", "phase2", "errors")}
        similarities = [
            max((score for _, score in self._detector.similar(each)), default=0.0)
            for each in requirements
        ]
        curve = roc(self._truth[rows], np.array(similarities))
        return FoldResult(self._settings.thresholds.floor, curve, stages)

    def _outcomes(self) -> Callable[[Thresholds], Outcome]:
        """Runs the models once; only the reading of the verifier's answers has thresholds."""
        judge = self._detector.phase_two
        candidates = self._detector.candidates(self._dataset.requirements)
        judge.verdicts(candidates)  # Shows progress, and leaves the answers in the cache.
        proved, doubtful = [], []
        for sides, score in zip(candidates, self._detector.similarities(candidates), strict=True):
            pair = judge.pair(sides)
            if verdict := judging.proof(pair):
                proved.append((sides, verdict))
            elif judging.worth_asking(pair, score):
                doubtful.append(pair)
        opinions = judge.opinions(doubtful)

        @cache
        def outcome(thresholds: Thresholds) -> Outcome:
            believed = [
                (pair.statements, verdict)
                for pair, opinion in zip(doubtful, opinions, strict=True)
                if (verdict := judging.belief(pair, opinion, thresholds))
            ]
            return self._outcome(proved + believed)

        return outcome

    def _best(self, outcome: Callable[[Thresholds], Outcome], rows: Rows) -> Thresholds:
        best = self._settings.thresholds
        for field, stage, beta in AIMS:
            present = getattr(best, field)
            # Nearest first, so that a threshold moves only as far as the data asks.
            steps = [step for _, step in sorted((abs(s - present), s) for s in {present, *STEPS})]
            changes: list[dict[str, Any]] = [{field: step} for step in steps]
            options = [best._replace(**change) for change in changes]
            scores = [self._score(outcome(each)[stage], rows).f_score(beta) for each in options]
            best = options[scores.index(max(scores))]
        return best._replace(warning=min(best.warning, best.error))

    def _outcome(self, verdicts: Collection[tuple[Statements, Verdict]]) -> Outcome:
        rules = self._settings.rules
        return {
            stage: self._flags(sides for sides, each in verdicts if rules[each.rule] in severities)
            for stage, severities in STAGES.items()
        }

    def _flags(self, pairs: Iterable[Statements]) -> Flags:
        named = {statement.text for pair in pairs for statement in pair}
        return np.array([text in named for text in self._dataset.texts])

    def _score(self, flagged: Flags, rows: Rows) -> Confusion:
        return confusion(self._truth[rows], flagged[rows])
