"""The incremental engine that the command line, the hook and the language server all call."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Self

from reqlint.cache import Cache, cache_folder
from reqlint.detectors import Detector, make_detector
from reqlint.documents import Fetch, blob_hash, read_documents
from reqlint.fingerprints import fingerprint, identities
from reqlint.model import Clash, Document, Finding, Reading, Report, Requirement, Severity
from reqlint.progress import Progress, silent
from reqlint.readers.assembly import assemble
from reqlint.rules import duplicate_id
from reqlint.settings import Settings


class Workspace:
    """Takes file texts in and gives findings out. For one thread at a time.

    It embeds, tags and judges only what changed, and loads no model until a pair needs one.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        project: str = "",
        cache: Cache | None = None,
        progress: Progress = silent,
    ) -> None:
        """`project` names the files as a set, such as by their root, so that their neighbours
        can be found in the cache. It affects speed alone."""
        self.settings = settings or Settings()
        self.cache = cache or Cache(cache_folder(), self.settings.cache_megabytes)
        self.documents: dict[str, Document] = {}
        self._project = project
        self._progress = progress
        self._reading: Reading | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cache.close()

    @cached_property
    def detector(self) -> Detector:
        return make_detector(self.settings, self.cache, self._progress, self._project)

    def set_file(self, path: str, content: str | bytes) -> None:
        """For text that is being typed, which is not worth a place in the cache."""
        from reqlint.readers.document import read_document

        self.set_documents({path: read_document(path, content, self.settings.reading)})

    def set_files(self, contents: Mapping[str, bytes]) -> None:
        hashes = {path: blob_hash(content) for path, content in contents.items()}
        self.set_blobs(hashes, lambda _: contents)

    def set_blobs(self, hashes: Mapping[str, str], fetch: Fetch) -> None:
        """Files by path and blob hash; only those that the cache lacks are fetched."""
        reading = self.settings.reading
        self.set_documents(read_documents(hashes, fetch, reading, self.cache, self._progress))

    def set_documents(self, documents: Mapping[str, Document]) -> None:
        self.documents |= documents
        self._reading = None

    def remove_file(self, path: str) -> None:
        self.documents.pop(path, None)
        self._reading = None

    def reading(self) -> Reading:
        self._reading = self._reading or assemble(self.documents)
        return self._reading

    def check(self, focus: Collection[Requirement] | None = None) -> Report:
        """Every finding, accepted or not; with a focus, only those with a side in it."""
        reading = self.reading()
        checked = [requirement for requirement in reading.requirements if requirement.checked]
        wanted = None if focus is None else {each for each in focus if each.checked}
        clashes = self.detector.find(checked, wanted) if checked and wanted != set() else []
        if self.settings.profile == "default":
            clashes += [
                clash
                for clash in duplicate_id.find(reading.requirements)
                if focus is None or clash.first in focus or clash.second in focus
            ]
        return reading.report(self.findings_of(clashes, reading.requirements))

    def findings_of(
        self, clashes: Iterable[Clash], among: Sequence[Requirement]
    ) -> tuple[Finding, ...]:
        """In order of place, each with its later side first. Rules that are off give none."""
        rules = self.settings.rules
        reported = [clash for clash in clashes if rules[clash.verdict.rule] is not Severity.OFF]
        names = identities([side for clash in reported for side in clash[:2]], among)
        findings = []
        for first, second, verdict in reported:
            name = fingerprint(verdict.rule, names[first], names[second])
            finding = Finding(
                verdict.rule,
                rules[verdict.rule],
                verdict.message,
                (first, second),
                verdict.marks,
                name,
            )
            findings.append(finding.swapped() if first[:3] < second[:3] else finding)
        return tuple(
            sorted(findings, key=lambda each: ([side[:6] for side in each.sides], each.rule))
        )
