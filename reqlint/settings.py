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
    "criterion": ("balance", "youden"),
    "umap_start": ("pca", "spectral", "random"),
    "umap_metric": ("cosine", "euclidean"),
}
RANGES: dict[str, tuple[float, float]] = {
    "neighbours": (1, MAX_NEIGHBOURS),
    "cache_megabytes": (1, 1_000_000),
    "cutoff": (0, 1),
    "umap_neighbours": (2, 200),
    "umap_dimensions": (2, 512),
    "umap_min_distance": (0, 1),
    "umap_epochs": (11, 10_000),
    "umap_learning_rate": (0.0001, 10),
    "umap_seed": (0, 2**32 - 1),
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
    neighbours: int = 5
    """How many of its nearest neighbours a statement is compared with."""
    floor: float = 0.3
    """The similarity under which no pair is a candidate."""
    close: float = 0.85
    """The similarity from which a pair is a candidate whatever its rank."""
    error: float = 0.8
    """The verifier's confidence from which a conflict is an error."""
    warning: float = 0.35
    duplicate: float = 0.7
    overlap: float = 0.4


class PaperSettings(NamedTuple):
    """The parameters of `--profile paper`."""

    cutoff: float = 0.0
    """δ, the similarity from which a requirement is a candidate; 0 takes the embedding's own."""
    criterion: str = "balance"
    """How `evaluate` and `calibrate` read δ off the ROC curve."""
    neighbours: int = 5
    """m, how many of its most similar requirements a candidate is compared with."""
    overlap: float = 1.0
    """T, the share of a candidate's entity words that one of them must have."""
    model: str = "sentence-transformers/all-distilroberta-v1"
    use_model: str = "https://tfhub.dev/google/universal-sentence-encoder/4"
    umap: bool = True
    umap_neighbours: int = 5
    umap_dimensions: int = 32
    umap_min_distance: float = 0.1
    umap_start: str = "pca"
    umap_epochs: int = 11
    umap_learning_rate: float = 0.01
    umap_metric: str = "cosine"
    umap_seed: int = 0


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
