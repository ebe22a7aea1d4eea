"""Decides by its path alone whether a file is worth reading. Every commit runs this."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from reqlint.errors import ReqlintError
from reqlint.settings import ReadSettings

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
YAML_SUFFIXES = (".yml", ".yaml")
DOORSTOP_SKIPS = (".doorstop.skip", ".doorstop.skip-all")

SUFFIXES = (*MARKDOWN_SUFFIXES, *YAML_SUFFIXES, ".sdoc", ".rst", *DOORSTOP_SKIPS)
_FOREIGN_FOLDERS = frozenset({"node_modules", "site-packages", "venv", "__pycache__", "_build"})
# Other hidden folders hold the settings of tools and the prompts of coding agents.
_HIDDEN_FOLDERS_WITH_SPECS = re.compile(r"\.(kiro|specify|.*spec.*|req.*|docs?|doorstop)")
_FOREIGN_FILES = re.compile(
    r"(?:(?:un)?licen[cs]e(?:[-_.](?:mit|apache|bsd|l?gpl|cc)[\w.-]*)?|copying|notice|patents"
    r"|third[-_]party[\w-]*|change[-_]?log.*|changes|news|release[-_]?notes|contributing|cla"
    r"|code[-_]of[-_]conduct|pull_request_template|(?:pnpm|conda)-lock|.*\.lock"
    r"|(?-i:AGENTS|CLAUDE|GEMINI|SKILL))\.\w+",
    re.IGNORECASE,
)
# Among requirements, "vendor" and "license" are features of the product.
_REQUIREMENTS_FOLDER = re.compile(r"(?:^|/)(?:specs?|reqs?|requirements)/", re.IGNORECASE)


def is_candidate(path: str, settings: ReadSettings) -> bool:
    """Whether the file at a root-relative path may hold requirements, or bear on some."""
    if not path.lower().endswith(SUFFIXES):
        return False
    if settings.exclude and matches(path, settings.exclude):
        return False
    folder, _, name = path.rpartition("/")
    if settings.include and name not in DOORSTOP_SKIPS and not matches(path, settings.include):
        return False
    foreign = _foreign_parts(folder)
    if name.endswith(".gra.md") or (
        _FOREIGN_FILES.fullmatch(name)
        and (name[:3].isupper() or not _REQUIREMENTS_FOLDER.search(path))
    ):
        foreign += (name,)
    return all(is_named_by_include(part, settings) for part in foreign)


def is_foreign_folder(path: str) -> bool:
    """Whether a folder holds a tool's files or another project's."""
    name = path.rpartition("/")[2]
    if name.startswith("."):
        return not _HIDDEN_FOLDERS_WITH_SPECS.fullmatch(name)
    if name in ("vendor", "third_party"):
        return not _REQUIREMENTS_FOLDER.search(path)
    return name in _FOREIGN_FOLDERS


def is_named_by_include(name: str, settings: ReadSettings) -> bool:
    """Whether `include` spells out a name. A mere `**/*.md` does not ask for node_modules."""
    return any(name in pattern.split("/") for pattern in settings.include)


def matches(path: str, patterns: tuple[str, ...]) -> bool:
    return _compiled(patterns).match_file(path)


@lru_cache(maxsize=4096)
def _foreign_parts(folder: str) -> tuple[str, ...]:
    parts = folder.split("/")
    paths = accumulate(parts, "{}/{}".format)
    return tuple(part for part, path in zip(parts, paths, strict=True) if is_foreign_folder(path))


@lru_cache(maxsize=64)
def _compiled(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns)
    except (ValueError, re.error) as error:
        raise ReqlintError(f"a file pattern in the settings is malformed: {error}") from error
