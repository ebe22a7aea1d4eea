"""One version of one file, and its positions in the client's encoding."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from reqlint.model import Requirement
from reqlint.positions import LineIndex

BOM = "\ufeff"


def path_of(uri: str) -> Path | None:
    """None for what is not a file, such as an untitled buffer or one side of a diff."""
    path = to_fs_path(uri)
    return Path(path) if path and "\0" not in path and os.path.isabs(path) else None


@dataclass(frozen=True, eq=False)
class Source:
    """Compared by identity: a file keeps its Source until it changes."""

    uri: str
    """Clients differ in how they spell a URI, so an open file keeps the client's spelling."""
    content: str | bytes
    """The text of an open file, or the bytes on disk."""
    version: int | None = None

    @property
    def is_open(self) -> bool:
        return isinstance(self.content, str)

    def range_of(self, requirement: Requirement, codec: PositionCodec) -> types.Range:
        return types.Range(
            self._position(requirement.line, requirement.column, codec),
            self._position(requirement.end_line, requirement.end_column, codec),
        )

    def line_range(self, line: int, codec: PositionCodec) -> types.Range:
        """A line without its indent."""
        text = self._lines.line_text(line)
        indent = len(text) - len(text.lstrip()) if text.strip() else 0
        return types.Range(
            self._position(line, indent + 1, codec), self._position(line, len(text) + 1, codec)
        )

    def _position(self, line: int, column: int, codec: PositionCodec) -> types.Position:
        before = self._lines.line_text(line)[: column - 1]
        # Editors hide the BOM of a file that they load. One that sends it also counts it.
        if line == 1 and isinstance(self.content, str) and self.content.startswith(BOM):
            before = BOM + before
        units = len(before) if before.isascii() else codec.client_num_units(before)
        return types.Position(max(line - 1, 0), units)

    @cached_property
    def _lines(self) -> LineIndex:
        content = self.content
        return LineIndex(content if isinstance(content, str) else content.decode(errors="replace"))
