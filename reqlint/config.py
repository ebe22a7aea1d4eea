"""Finds a project's root and reads its settings."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from reqlint.errors import ReqlintError
from reqlint.model import Rule, Severity
from reqlint.settings import (
    CHOICES,
    DEFAULT_SEVERITIES,
    RANGES,
    PaperSettings,
    ReadSettings,
    Settings,
    Thresholds,
    YamlShape,
)

VERSION = 1
SETTINGS_FILES = ("reqlint.toml", "pyproject.toml")
OUR_TABLE = rb"(?m)^[^#\n]*\btool\.reqlint\b|^\s*reqlint(?:\.\w|\s*=\s*\{)"
MODEL_PATHS = ("encoder_folder", "verifier_folder", "ner_model")
KIND_NAMES = {bool: "true or false", int: "a whole number", float: "a number", str: "a string"}

Section = TypeVar("Section", Settings, ReadSettings, YamlShape, Thresholds, PaperSettings)


class BadSetting(Exception):
    def __init__(self, key: str, reason: str) -> None:
        super().__init__(reason)
        self.key = key


def find_root(paths: Sequence[Path] = ()) -> Path:
    """The nearest folder over the paths that has settings or is the top of a Git repository."""
    here = Path.cwd()
    try:
        start = Path(os.path.commonpath([path.resolve() for path in paths] or [here]))
    except ValueError:
        raise ReqlintError("the paths are on different drives; check each by itself") from None
    start = start if start.is_dir() else start.parent
    for folder in (start, *start.parents):
        if os.path.exists(folder / ".git") or _settings_file(partial(settings_content, folder)):
            return folder
    return here if start.is_relative_to(here) else start


def load_settings(root: Path) -> Settings:
    return read_settings(root, partial(settings_content, root))


def read_settings(root: Path, content_of: Callable[[str], bytes | None]) -> Settings:
    """The settings of one revision, whose files `content_of` gives by root-relative name."""
    found = _settings_file(content_of)
    if found is None:
        return Settings()
    import tomllib

    name, content = found
    try:
        source = content.decode("utf-8-sig")
        table = tomllib.loads(source)
    except UnicodeDecodeError:
        raise ReqlintError(f"{name} is not UTF-8; save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ReqlintError(f"{name} is not valid TOML: {error}") from None
    try:
        if name != SETTINGS_FILES[0] or table.keys() == {"tool"}:
            table = _table("tool", table.get("tool", {})).get("reqlint", {})
        settings = _settings(table)
    except BadSetting as error:
        raise ReqlintError(f"{name}:{_line_of(error.key, source)}: {error}") from None
    paths: dict[str, Any] = {
        key: str(root / os.path.expanduser(path))
        for key in MODEL_PATHS
        if (path := getattr(settings, key))
    }
    # These two name either a folder or a model on a hub.
    folders: dict[str, Any] = {
        key: str(folder)
        for key in ("model", "use_model")
        if os.path.isdir(folder := root / os.path.expanduser(getattr(settings.paper, key)))
    }
    return settings._replace(**paths, paper=settings.paper._replace(**folders))


def settings_content(folder: Path, name: str) -> bytes | None:
    try:
        return (folder / name).read_bytes() if os.path.isfile(folder / name) else None
    except OSError as error:
        raise ReqlintError(f"cannot read {folder / name}: {error.strerror}") from None


def _settings_file(content_of: Callable[[str], bytes | None]) -> tuple[str, bytes] | None:
    own, shared = SETTINGS_FILES
    if (content := content_of(own)) is not None:
        return own, content
    content = content_of(shared)
    if content and re.search(OUR_TABLE, content):
        return shared, content
    return None


def _line_of(key: str, source: str) -> int:
    start = max(source.find("tool.reqlint"), 0)
    match = re.compile(rf"(?m)^[^#\n]*?(?<![\w-]){re.escape(key)}[\"']?\s*[=\].]").search(
        source, source.rfind("\n", 0, start) + 1
    )
    return source.count("\n", 0, match.start() if match else start) + 1


def _settings(table: Any) -> Settings:
    table = dict(_table("reqlint", table))
    if _checked("version", "version", table.pop("version", VERSION), VERSION) != VERSION:
        raise BadSetting("version", f"this reqlint reads settings of version {VERSION}; upgrade it")
    shapes = table.pop("yaml", [])
    if not isinstance(shapes, list):
        raise BadSetting("yaml", "write each YAML shape as a [[yaml]] table")
    patterns = {key: table.pop(key) for key in ("include", "exclude") if key in table}
    sections = Settings(
        reading=_filled(ReadSettings(), patterns)._replace(
            yaml=tuple(_filled(YamlShape(), _table("yaml", shape)) for shape in shapes)
        ),
        rules=_severities(_table("rules", table.pop("rules", {}))),
        thresholds=_filled(Thresholds(), _table("thresholds", table.pop("thresholds", {}))),
        paper=_filled(PaperSettings(), _table("paper", table.pop("paper", {}))),
    )
    return _filled(sections, table, others=("include", "exclude", "yaml", "version"))


def _table(key: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise BadSetting(key, f"'{key}' must be a table")
    return value


def _unknown(what: str, key: str, known: Iterable[str]) -> BadSetting:
    from difflib import get_close_matches

    names = sorted(known)
    close = get_close_matches(key.lower(), names, n=1)
    remedy = f"did you mean '{close[0]}'?" if close else f"use one of {', '.join(names)}"
    return BadSetting(key, f"unknown {what} '{key}'; {remedy}")


def _filled(defaults: Section, table: Mapping[str, Any], others: Sequence[str] = ()) -> Section:
    known: list[str] = [field.replace("_", "-") for field in defaults._fields if field != "reading"]
    values = {}
    for key, value in table.items():
        if key.replace("_", "-") not in known:
            raise _unknown("setting", key, [*known, *others])
        field = key.replace("-", "_")
        values[field] = _checked(key, field, value, getattr(defaults, field))
    return defaults._replace(**values)


def _checked(key: str, field: str, value: Any, default: Any) -> Any:
    kind = type(default)
    if kind is tuple:
        if not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
            raise BadSetting(key, f"'{key}' must be a list of strings, such as [\"docs/**\"]")
        return tuple(value)
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise BadSetting(key, f"'{key}' must be {KIND_NAMES[kind]}")
    if field in CHOICES and value not in CHOICES[field]:
        raise BadSetting(key, f"'{key}' must be one of {', '.join(CHOICES[field])}")
    if field in RANGES and not RANGES[field][0] <= value <= RANGES[field][1]:
        raise BadSetting(key, f"'{key}' must lie from {RANGES[field][0]} to {RANGES[field][1]}")
    return kind(value)


def _severities(table: Mapping[str, Any]) -> Mapping[Rule, Severity]:
    for rule, severity in table.items():
        if rule not in list(Rule):
            raise _unknown("rule", rule, Rule)
        if severity not in list(Severity):
            raise BadSetting(rule, f"'{rule}' must be one of {', '.join(Severity)}")
    return {**DEFAULT_SEVERITIES, **{Rule(rule): Severity(to) for rule, to in table.items()}}
