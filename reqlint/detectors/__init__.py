"""The two phases put together: one detector for each profile."""

from collections.abc import Collection, Sequence
from typing import Protocol

from reqlint.cache import Cache
from reqlint.errors import ReqlintError
from reqlint.model import Clash, Requirement
from reqlint.progress import Progress
from reqlint.settings import Settings


class Detector(Protocol):
    def find(
        self, requirements: Sequence[Requirement], focus: Collection[Requirement] | None = None
    ) -> list[Clash]:
        """The clashes among them, each once; with a focus, only those with a side in it."""

    def judge(self, pairs: Sequence[tuple[Requirement, Requirement]]) -> list[Clash | None]:
        """What it would say of each pair if it retrieved it."""

    def similar(self, requirement: Requirement) -> list[tuple[Requirement, float]]:
        """Its nearest, nearest first, among those of the last `find`. Runs no model."""

    def evidence(self, first: Requirement, second: Requirement) -> list[tuple[str, str]]:
        """What a judgement of the pair rests on, as labelled lines."""


def check_choice(settings: Settings) -> None:
    for name, value in (("embedding", settings.embedding), ("ner", settings.ner)):
        if value and settings.profile != "paper":
            raise ReqlintError(
                f"{name} '{value}' belongs to the paper profile; add --profile paper, or set"
                ' profile = "paper"'
            )


def make_detector(settings: Settings, cache: Cache, progress: Progress, project: str) -> Detector:
    check_choice(settings)
    if settings.profile == "paper":
        from reqlint.detectors.paper import PaperDetector

        return PaperDetector(settings, cache, progress)
    from reqlint.detectors.default import DefaultDetector

    return DefaultDetector(settings, cache, progress, project)
