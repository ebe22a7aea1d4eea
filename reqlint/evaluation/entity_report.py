"""The scores of an entity tagger, as a table and as plain values."""

from statistics import fmean

from reqlint.evaluation.crf import Scores, micro
from reqlint.evaluation.metrics import MEASURES, Confusion
from reqlint.evaluation.summaries import aligned

Figures = dict[str, dict[str, float]]


def figures(counts: dict[str, Confusion]) -> Figures:
    """For each kind and for both averages: precision, recall, F1 and the number labelled."""
    rows = {
        kind: {name: getattr(each, name) for name in MEASURES}
        | {"support": each.true_positives + each.false_negatives}
        for kind, each in (counts | {"micro": micro(counts.values())}).items()
    }
    macro = {name: fmean(rows[kind][name] for kind in counts) for name in MEASURES}
    return rows | {"macro": macro | {"support": rows["micro"]["support"]}}


def table(scores: Scores) -> str:
    words, spans = figures(scores.words), figures(scores.spans)
    body = [
        [
            kind,
            *(f"{row[name]:.2f}" for name in MEASURES),
            f"{row['support']:,}",
            f"{spans[kind]['f1']:.2f}",
            f"{spans[kind]['support']:,}",
        ]
        for kind, row in words.items()
    ]
    header = ["", "Precision", "Recall", "F1", "Words", "Span F1", "Spans"]
    return "\n".join(aligned([header, *body]))
