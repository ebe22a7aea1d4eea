"""Whole specifications, so that a drift in false alarms or in recall shows."""

from collections import Counter

from reqlint import Settings
from training.edits import specifications
from training.measure import tally
from training.pairs import written_pairs

SAMPLE = ("kiro-expenses", "oft-gateway", "speckit-herbarium")


def test_dense_specifications_stay_quiet_and_their_conflicts_are_found():
    sample = [each for each in specifications(None) if each.name in SAMPLE]
    counts = sum((tally(each, Settings()) for each in sample), Counter())
    assert counts["requirements"] > 600 and counts["conflicts"] > 100
    assert counts["errors"] <= 0.012 * counts["requirements"]
    assert counts["conflicts blocked"] >= 0.65 * counts["conflicts"]
    assert counts["compatible blocked"] <= 0.07 * counts["compatible"]


def test_no_development_sentence_is_trained_on():
    trained = {
        side.text
        for folder in ("pairs", "dense")
        for example in written_pairs(folder)
        for side in (example.anchor, example.partner)
    }
    edits = [edit.new.text for each in specifications(None) for edit in each.edits]
    assert len(edits) > 1000 and trained.isdisjoint(edits)
