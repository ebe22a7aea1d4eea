"""The settings and their defaults. `config.py` reads them from a project."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from reqlint.model import Rule, Severity

DEFAULT_SEVERITIES: Mapping[Rule, Severity] = MappingProxyType(
    dict.fromkeys(Rule, Severity.ERROR)
    | {Rule.POSSIBLE_CONTRADICTION: Severity.WARNING, Rule.OVERLAP: Severity.WARNING}
)

MAX_NEIGHBOURS = 16
CHOICES = {
    "profile": ("default", "paper"),
    "embedding": ("tfidf", "use", "bert-tfidf"),
    "ner": ("general", "software", "none"),
}
RANGES: dict[str, tuple[float, float]] = {
    "neighbours": (1, MAX_NEIGHBOURS),
    "cache_megabytes": (1, 1_000_000),
    **dict.fromkeys(("floor", "close", "error", "warning", "duplicate", "overlap"), (0, 1)),
}


class YamlShape(NamedTuple):
    """Where a team's own YAML keeps its requirements: one `[[yaml]]` table."""

    files: tuple[str, ...] = ()
    """Gitignore patterns; none means every YAML file."""
    item: str = ""
    """The dotted path to the items, such as `controls[].checks[]`."""
    id: str = "id"
    text: str = "text"
    status: str = "status"
    parent: str = "parent"


class ReadSettings(NamedTuple):
    """All that reading depends on."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    yaml: tuple[YamlShape, ...] = ()


class Thresholds(NamedTuple):
    neighbours: int = 3
    """How many of its nearest neighbours a statement is compared with."""
    floor: float = 0.35
    """The similarity under which no pair is a candidate."""
    close: float = 0.8
    """The similarity from which a pair is a candidate whatever its rank."""
    error: float = 0.9
    """The verifier's confidence from which a conflict is an error."""
    warning: float = 0.6
    duplicate: float = 0.9
    overlap: float = 0.6


class PaperSettings(NamedTuple):
    """The parameters of `--profile paper`."""


class Settings(NamedTuple):
    reading: ReadSettings = ReadSettings()
    profile: str = "default"
    embedding: str = ""
    ner: str = ""
    encoder_folder: str = ""
    verifier_folder: str = ""
    ner_model: str = ""
    cache_megabytes: int = 1024
    rules: Mapping[Rule, Severity] = DEFAULT_SEVERITIES
    thresholds: Thresholds = Thresholds()
    paper: PaperSettings = PaperSettings()
