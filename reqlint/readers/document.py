"""Reads one file, by whichever syntax and style it has."""

import re

from reqlint.model import Document, Problem
from reqlint.readers import facts
from reqlint.readers.collector import Collector
from reqlint.readers.limits import MAX_FILE_BYTES, UnreadableError
from reqlint.readers.selection import DOORSTOP_SKIPS, MARKDOWN_SUFFIXES, YAML_SUFFIXES
from reqlint.settings import ReadSettings

_SAMPLE_BYTES = 256 * 1024
# Each becomes one space, so columns stay true. Parsers would reject them or end a line there.
_ODD_CHARACTERS = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\xa0\u2000-\u200a\u2028\u2029\u202f\u3000"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LINE_COMMENT = re.compile(r"(?:^[ \t]*(?:\.\.|//)|(?<!\S)#)[ \t]*reqlint:.*", re.MULTILINE)


def read_document(path: str, content: bytes | str, settings: ReadSettings) -> Document:
    """What the file at a root-relative path says. Bad input gives problems, never an exception."""
    name = path.rpartition("/")[2]
    if name in DOORSTOP_SKIPS:
        return Document(path, facts=((facts.DOORSTOP_SKIP, name),))
    data = content if isinstance(content, bytes) else content.encode(errors="replace")
    if len(data) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 2**20
        return _refused(path, data, 1, f"larger than {limit} MiB; split or exclude it", settings)
    try:
        source = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        reason = f"not UTF-8 (byte 0x{error.object[error.start]:02X}); save the file as UTF-8"
        return _refused(path, data, line, reason, settings)
    if "\0" in source:
        reason = "not UTF-8 (it has NUL bytes, as UTF-16 does); save the file as UTF-8"
        return _refused(path, data, 1, reason, settings)
    source = _ODD_CHARACTERS.sub(" ", source.replace("\r\n", "\n").replace("\r", "\n"))
    collector = Collector(path, source)
    try:
        return collector.document(_read(collector, settings))
    except UnreadableError as error:
        return _refused(path, data, collector.line_of(error.offset), str(error), settings)


def _read(collector: Collector, settings: ReadSettings) -> str:
    """Returns the style. Each parser is imported only when a file needs it."""
    name = collector.path.lower()
    if name.endswith(MARKDOWN_SUFFIXES):
        from reqlint.readers.markdown_files import read_markdown

        return read_markdown(collector)
    if "reqlint:" in collector.source:
        collector.obey(
            (found.start(), found[0]) for found in _LINE_COMMENT.finditer(collector.source)
        )
    if name.endswith(YAML_SUFFIXES):
        from reqlint.readers.yaml_files import read_yaml

        return read_yaml(collector, settings)
    if name.endswith(".sdoc"):
        from reqlint.readers.dialects.strictdoc import read_sdoc

        return read_sdoc(collector)
    if name.endswith(".rst"):
        from reqlint.readers.dialects.sphinx_needs import read_rest

        return read_rest(collector)
    return ""


def _refused(path: str, data: bytes, line: int, reason: str, settings: ReadSettings) -> Document:
    """A file that cannot be read fails the check only if it seems to hold requirements."""
    from reqlint.readers.recognition import looks_like_requirements

    sample = data[:_SAMPLE_BYTES].replace(b"\0", b"").decode("ascii", "ignore")
    complaint = (Problem(path, line, reason),)
    if looks_like_requirements(path, sample, settings):
        return Document(path, problems=complaint)
    return Document(path, skipped=complaint)
