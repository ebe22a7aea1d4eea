"""Finds the requirement that a request is about."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.workspace import PositionCodec

from reqlint.model import Finding, Requirement
from reqlint_server.diagnostics import location_of
from reqlint_server.snapshot import Snapshot
from reqlint_server.sources import path_of


class File(NamedTuple):
    snapshot: Snapshot
    name: str
    codec: PositionCodec

    def location(self, requirement: Requirement) -> types.Location:
        return location_of(requirement, self.snapshot, self.codec)

    def requirement_at(self, position: types.Position) -> Requirement | None:
        """The statement under the cursor; failing that, of its line, or of the item there."""
        line = position.line + 1
        requirements = self.snapshot.requirements_in(self.name)
        on_line = [each for each in requirements if each.line <= line <= each.end_line]
        for requirement in on_line:
            if position < self.location(requirement).range.end:
                return requirement
        if on_line:
            return on_line[-1]
        return next((each for each in requirements if each.item_line == line), None)

    def findings_in(self, selection: types.Range) -> list[Finding]:
        """Those on the selected lines, each with the side that is there first."""
        first, last = selection.start.line + 1, selection.end.line + 1
        found: dict[str, Finding] = {}
        for finding in self.snapshot.findings_by_file.get(self.name, ()):
            if finding.sides[0].line <= last and first <= finding.sides[0].end_line:
                found.setdefault(finding.fingerprint, finding)
        return list(found.values())


def find_file(uri: str, snapshots: Sequence[Snapshot], codec: PositionCodec) -> File | None:
    path = path_of(uri)
    if path is None:
        return None
    for snapshot in snapshots:
        name = snapshot.open_names.get(uri) or _name_under(snapshot.root, path)
        if name in snapshot.sources:
            return File(snapshot, name, codec)
    return None


def _name_under(root: Path, path: Path) -> str:
    real = Path(os.path.realpath(path))
    return real.relative_to(root).as_posix() if real.is_relative_to(root) else ""
