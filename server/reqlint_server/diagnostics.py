"""Turns snapshots into diagnostics, and gives out only those that the client lacks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lsprotocol import types
from pygls.workspace import PositionCodec

from reqlint.model import Finding, Requirement, Rule, Severity
from reqlint.reports.terminal import printable
from reqlint_server.snapshot import Remark, Snapshot
from reqlint_server.sources import Source
from reqlint_server.wording import label, label_and_place

SOURCE = "reqlint"
SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
}
VERBS = {
    Rule.DUPLICATE: "Duplicates",
    Rule.DUPLICATE_ID: "Shares its ID with",
    Rule.POSSIBLE_CONTRADICTION: "May conflict with",
    Rule.OVERLAP: "Overlaps",
}


def verb_of(finding: Finding) -> str:
    return VERBS.get(finding.rule, "Conflicts with")


def location_of(
    requirement: Requirement, snapshot: Snapshot, codec: PositionCodec
) -> types.Location:
    source = snapshot.source(requirement.path)
    return types.Location(source.uri, source.range_of(requirement, codec))


def diagnostic_of(finding: Finding, snapshot: Snapshot, codec: PositionCodec) -> types.Diagnostic:
    """On the finding's first side."""
    here, partner = finding.sides
    link = types.DiagnosticRelatedInformation(
        location_of(partner, snapshot, codec), f"{label(partner)}: {printable(partner.text)}"
    )
    return types.Diagnostic(
        range=location_of(here, snapshot, codec).range,
        message=f"{verb_of(finding)} {label_and_place(partner)}: {printable(finding.message)}",
        severity=SEVERITIES[finding.severity],
        code=finding.rule.value,
        source=SOURCE,
        related_information=[link],
        data={"fingerprint": finding.fingerprint},
    )


def _remark_diagnostic(remark: Remark, source: Source, codec: PositionCodec) -> types.Diagnostic:
    levels = types.DiagnosticSeverity
    return types.Diagnostic(
        range=source.line_range(remark.problem.line, codec),
        message=printable(remark.problem.message),
        severity=levels.Error if remark.fails else levels.Information,
        code="problem" if remark.fails else "note",
        source=SOURCE,
    )


class _Basis(NamedTuple):
    """All that one file's diagnostics are made from."""

    source: Source
    findings: Sequence[Finding]
    partners: Sequence[Source]
    remarks: Sequence[Remark]


class Publisher:
    def __init__(self, codec: PositionCodec) -> None:
        self._codec = codec
        self._sent: dict[str, tuple[_Basis, list[types.Diagnostic]]] = {}

    def changes(
        self, snapshots: Sequence[Snapshot], edited: str | None
    ) -> Iterator[types.PublishDiagnosticsParams]:
        """The edited file first. Where folders nest, the first snapshot speaks for a file."""
        files: dict[str, tuple[Snapshot, str]] = {}
        for snapshot in snapshots:
            marked = (*snapshot.findings_by_file, *snapshot.remarks_by_file)
            for name in (*snapshot.open_names.values(), *marked):
                files.setdefault(snapshot.source(name).uri, (snapshot, name))
        # Before the rest: to the client, the old URI may be another spelling of a new one.
        for uri in [uri for uri in self._sent if uri not in files]:
            if self._sent.pop(uri)[1]:
                yield types.PublishDiagnosticsParams(uri, [])
        for uri in sorted(files, key=lambda uri: uri != edited):
            if change := self._change(*files[uri]):
                yield change

    def _change(self, snapshot: Snapshot, name: str) -> types.PublishDiagnosticsParams | None:
        source = snapshot.source(name)
        findings = snapshot.findings_by_file.get(name, [])
        partners = [snapshot.source(finding.sides[1].path) for finding in findings]
        basis = _Basis(source, findings, partners, snapshot.remarks_by_file.get(name, []))
        old_basis, old = self._sent.get(source.uri, (None, None))
        if basis == old_basis:
            return None
        new = [diagnostic_of(finding, snapshot, self._codec) for finding in findings]
        new += [_remark_diagnostic(remark, source, self._codec) for remark in basis.remarks]
        self._sent[source.uri] = basis, new
        # An editor drags its marks along with the text, so each new version needs them afresh.
        is_new_version = source.is_open and (old_basis is None or old_basis.source is not source)
        if new == old and not is_new_version:
            return None
        return types.PublishDiagnosticsParams(source.uri, new, source.version)
