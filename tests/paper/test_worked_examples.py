"""The sentences are those of Tables 4 and 5 in Malik et al., arXiv 2206.13690."""

import pytest

import reqlint
from reqlint.entities.tagger import shipped_tagger
from reqlint.paper.entities import overlap_ratio, tagged
from reqlint.settings import Settings

HALF_CHARGE = "The UAV shall charge to 50 % in less than 3 hours."
FULL_CHARGE = "The UAV shall fully charge in less than 3 hours."
AVIARY = "The aviary shall support autonomous mission plans as well as pilot-directed flight."
CANDIDATE = "The UAV flight range shall be no less than 20 kilometers."
OTHERS = (
    "The UAV flight range shall be no less than 20 miles.",
    "The UAV flight range shall be a minimum of 20 miles.",
    "The UAV shall be able to autonomously plan a flight consisting of a set of waypoints within"
    " its range and flight capabilities.",
)


def ratios(tag):
    return [overlap_ratio(tagged(CANDIDATE, tag), tagged(other, tag)) for other in OTHERS]


def entities(text, tag):
    read = tagged(text, tag)
    return [(entity.kind, read.quote(entity)) for entity in read.entities]


def test_table_4_with_tags_that_give_the_paper_s_seven_words():
    limit = "UAV flight range be less than minimum 20 kilometers miles"

    def tag(words):
        inside = "UAV plan flight waypoints" if "plan" in words else limit
        return ["B-Object" if word in inside.split() else "O" for word in words]

    assert ratios(tag) == [7 / 7, 5 / 7, 2 / 7]


def test_table_4_with_the_crf():
    """It counts "no" in place of "be", and takes the end of the last sentence for a condition."""
    assert ratios(shipped_tagger()) == [7 / 7, 4 / 7, 1 / 7]


def test_table_5_general_entities(general):
    assert entities(FULL_CHARGE, general) == [
        ("Noun", "UAV"),
        ("Verb", "charge"),
        ("Noun", "hours"),
    ]
    nouns = [("Noun", word) for word in ("mission", "plans", "flight")]
    assert entities(AVIARY, general) == [("Verb", "support"), *nouns]


def test_table_5_software_entities_on_which_the_crf_agrees():
    tag = shipped_tagger()
    expected = {("Actor", "UAV"), ("Operator", "less than"), ("Metric", "3 hours")}
    assert expected <= set(entities(FULL_CHARGE, tag))
    assert {("Actor", "aviary"), ("Action", "support")} <= set(entities(AVIARY, tag))


@pytest.mark.parametrize(
    ("ner", "first", "second", "is_conflict"),
    [
        ("software", CANDIDATE, OTHERS[0], True),
        ("software", CANDIDATE, OTHERS[2], False),
        ("general", HALF_CHARGE, FULL_CHARGE, True),
        ("none", HALF_CHARGE, FULL_CHARGE, True),
        # The CRF counts "fully" and "50", so that each side has five of the other's six words.
        ("software", HALF_CHARGE, FULL_CHARGE, False),
    ],
)
def test_the_examples_from_end_to_end(general, ner, first, second, is_conflict):
    finding = reqlint.compare(first, second, Settings(profile="paper", embedding="tfidf", ner=ner))
    assert (finding.rule if finding else None) == ("conflict" if is_conflict else None)


def test_the_ratio_is_one_sided_and_nothing_without_entities():
    def tag(words):
        return ["B-Object" if word.istitle() else "O" for word in words]

    short, long, bare = (tagged(text, tag) for text in ("Pump", "Pump Pump Valve", "nothing"))
    assert (overlap_ratio(short, long), overlap_ratio(long, short)) == (1, 0.5)
    assert overlap_ratio(bare, bare) == 0


def test_only_a_unit_after_a_number_is_left_out():
    read = tagged("hours within two hours for 5 users", lambda words: ["B-Metric"] * len(words))
    assert [word.text for word in read.counted_words] == "hours within two for 5 users".split()
