"""The core's Workspace for one root and one set of settings, kept in step with the sources."""

import os
import random
import string
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from threading import Lock

from reqlint.model import Report, Requirement
from reqlint.settings import Settings
from reqlint.workspace import Workspace
from reqlint_server.disk import Disk
from reqlint_server.sources import Source, path_of
from reqlint_server.stages import Stages

# This pair has units and nothing can be proved of it, so it passes through every model.
WARM_UP_PAIR = (
    "The {name} pump shall fill the tank with at least 2 litres of water.",
    "The {name} pump shall leave the water tank empty for 5 seconds after it starts.",
)


class Engine:
    def __init__(self, root: Path, scope: Path, settings: Settings, stages: Stages) -> None:
        project = os.path.realpath(scope)
        self.workspace = Workspace(settings, project=project, progress=stages.on_progress)
        self.disk = Disk(root, scope, settings.reading)
        self.sources: Mapping[str, Source] = {}
        self._stages = stages
        self._checking = Lock()
        self._is_warm = False

    def named(self, buffers: Iterable[Source]) -> dict[str, Source]:
        """Those of the open files that belong here."""
        return {
            name: buffer
            for buffer in buffers
            if (path := path_of(buffer.uri)) and (name := self.disk.name_of(path))
        }

    def hold(self, sources: Mapping[str, Source]) -> None:
        for name in self.sources.keys() - sources.keys():
            self.workspace.remove_file(name)
        saved = {}
        for name, source in sources.items():
            if source is self.sources.get(name):
                continue
            if isinstance(source.content, bytes):
                saved[name] = source.content
            else:
                self.workspace.set_file(name, source.content)
        if saved:
            self.workspace.set_files(saved)
        self.sources = sources

    def reports(self) -> Iterator[tuple[Report, bool]]:
        open_files = {name for name, source in self.sources.items() if source.is_open}
        stages = self._stages.reports(self.workspace, open_files)
        whole = False
        while not whole:
            with self._checking:
                report, whole = next(stages)
            yield report, whole

    def warm_up(self) -> None:
        """Loads the models before an edit needs them; a check from the cache loads none."""
        if self._is_warm or not self.workspace.reading().requirements:
            return
        never_cached = "".join(random.choices(string.ascii_lowercase, k=8))
        first, second = (
            Requirement("", line, 1, line, 1, sentence.format(name=never_cached))
            for line, sentence in enumerate(WARM_UP_PAIR, 1)
        )
        self.workspace.detector.judge([(first, second)])
        self._is_warm = True

    def similar(self, requirement: Requirement) -> list[tuple[Requirement, float]] | None:
        """Safe in any thread: it only reads the last check, and gives up if one is running."""
        if not self._checking.acquire(blocking=False):
            return None
        try:
            return self.workspace.detector.similar(requirement) if requirement.checked else []
        finally:
            self._checking.release()
