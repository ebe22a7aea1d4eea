import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import reqlint
from reqlint.cache import Cache
from reqlint.cli.explain import description
from reqlint.entities.opposites import opposed
from reqlint.model import Rule, Statement
from reqlint.rules import judging
from reqlint.rules.pair import Opinion
from reqlint.rules.wording import differing_spans
from reqlint.settings import Thresholds
from reqlint.words import split

CASES = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text("utf-8"))
PAIRS = [pair for group in CASES.values() for pair in group]
SENTENCES = sorted({sentence for _, *sentences in PAIRS for sentence in sentences})
EXAMPLE = re.compile(r"(Not reported|Reported):\n +(.+)\n +(.+)")
DOCUMENTED = [
    (rule if heading == "Reported" else None, first, second)
    for rule in (Rule.CONTRADICTION, Rule.MISMATCH, Rule.DUPLICATE, Rule.OVERLAP)
    for heading, first, second in EXAMPLE.findall(description(rule))
]
JUDGE = reqlint.Workspace(cache=Cache(None)).detector.phase_two


def pair_of(first, second):
    return JUDGE.pair((Statement(first), Statement(second)))


@pytest.mark.parametrize(("rule", "first", "second"), PAIRS + DOCUMENTED)
def test_a_pair_gets_its_rule(rule, first, second):
    finding = reqlint.compare(first, second)
    assert (finding and finding.rule) == rule


@pytest.mark.parametrize(("rule", "first", "second"), PAIRS)
def test_the_cases_need_no_verifier(rule, first, second):
    pair = pair_of(first, second)
    assert judging.proof(pair) if rule else judging.plainly_compatible(pair)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The modem shall support 9600 baud.", "The modem shall support 115200 baud."),
        ("When a note has 1 kB, then it is saved", "When a note has 50 kB, then it is saved"),
        ("The parser shall split at , in a row.", "The parser shall split at ; in a row."),
        ("The tool shall accept -v.", "The tool shall not accept -V."),
        ("The fan shall run if switch A is shut.", "The fan shall not run if the switch is shut."),
        ("The app shall notify the organizer.", "The app shall not notify the organization."),
        ("The log shall name the operator.", "The log shall name the operation."),
        ("The app shall lock the account.", "The app shall not lock the accountant."),
        (
            "The app shall send a reminder 24 hours before a visit.",
            "The app shall send a reminder 1 hour before a visit.",
        ),
        ("The kiosk shall sell a 500 ml bottle.", "The kiosk shall sell a 1 l bottle."),
        ("Some reports shall be public.", "Some reports shall not be public."),
        ("The pump may log faults.", "The pump need not log faults."),
        (
            "The kettle shall boil 1 litre in 3 minutes.",
            "The kettle shall boil 2 litres in 6 minutes.",
        ),
        ("The hub shall send logs to the agent.", "The agent shall not send logs to the hub."),
        ("The timeout shall be 1.000 ms.", "The timeout shall be 1 s."),
        ("The rack shall work from 6 V to 18 V.", "The rack shall work at 12 V."),
        ("A term shall have at most one x:main.", "A term may have more than one x:other."),
        (
            "The camera shall not keep frames whose blur exceeds 80 percent.",
            "The camera shall keep frames whose blur is 80 percent or less.",
        ),
    ],
)
def test_what_only_looks_provable_is_not_proved(first, second):
    assert judging.proof(pair_of(first, second)) is None


def test_without_a_number_or_two_strengths_there_is_no_mismatch():
    pair = pair_of(
        "The app shall sync after a restart.", "The app shall sync after a cold restart."
    )
    verdict = judging.belief(pair, Opinion(0.0, 1.0, 0.0, 0.0, 0.0), Thresholds())
    assert verdict.rule is Rule.OVERLAP


def test_the_same_words_at_one_strength_are_a_duplicate_and_no_mismatch():
    pair = pair_of("After each sale, the till shall beep.", "The till shall beep after each sale.")
    verdict = judging.belief(pair, Opinion(0.0, 0.7, 0.3, 0.0, 0.0), Thresholds())
    assert verdict.rule is Rule.DUPLICATE


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The pump shall run 5 s before each cycle.", "The pump shall run 5 s after each cycle."),
        ("It shall forward port 80 to port 443.", "It shall forward port 443 to port 80."),
    ],
)
def test_small_words_and_the_order_of_numbers_make_other_words(first, second):
    assert not pair_of(first, second).same_words


@pytest.mark.parametrize(("title", "expected"), [("Sync", Rule.OVERLAP), ("Offline sync", None)])
def test_a_special_case_under_its_own_heading_is_no_overlap(title, expected):
    general = Statement("The app shall sync notes.", ("Sync",))
    special = Statement("The app shall sync offline notes.", (title,))
    narrower = Opinion(0.0, 0.0, 0.0, 1.0, 0.0)
    verdict = judging.belief(JUDGE.pair((general, special)), narrower, Thresholds())
    assert (verdict and verdict.rule) == expected


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Backups shall run daily.", "Backups shall run weekly."),
        ("All pages shall require login.", "The help page shall be accessible without login."),
    ],
)
def test_a_short_pair_is_not_screened_out(first, second):
    assert reqlint.compare(first, second).rule == "contradiction"


def test_a_number_after_a_measure_is_a_value_and_no_name():
    pair = pair_of("The page shall use font size 12.", "The page shall use font size 14.")
    assert not judging.plainly_compatible(pair)


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("The server shall support revoking a privilege.", True),
        ("The server shall support granting only one privilege.", False),
        ("The server shall support granting up to 3 privileges.", False),
        ("The server shall not support revoking a privilege.", False),
        ("The server shall revoke a privilege.", False),
    ],
)
def test_two_plain_capabilities_are_never_an_error(second, expected):
    pair = pair_of("The server shall support granting a privilege.", second)
    verdict = judging.belief(pair, Opinion(1.0, 0.0, 0.0, 0.0, 0.0), Thresholds())
    assert (verdict is None or verdict.rule is not Rule.CONTRADICTION) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Report export weekly", True),
        ("Report export timing", True),
        ("Schedule", False),
        ("Report export daily", False),
    ],
)
def test_titles_that_name_the_difference_set_two_cases_apart(title, expected):
    daily = Statement("The app shall export the daily sales report.", ("Report export daily",))
    weekly = Statement("The app shall export the weekly sales report.", (title,))
    assert JUDGE.pair((daily, weekly)).titled_apart == expected


def test_a_title_does_not_excuse_what_only_shuts_out():
    cards = Statement("The till shall accept only cards as payment.", ("Till payment cards",))
    cash = Statement("The till shall accept cash as payment.", ("Till payment cash",))
    assert not JUDGE.pair((cards, cash)).titled_apart


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("The app shall show hints.", "The app shall hide hints.", [("show", "hide")]),
        ("Names are case-sensitive.", "Names are case-sensitive here.", []),
        (
            "All the files shall be signed.",
            "All the files shall be unsigned.",
            [("signed", "unsigned")],
        ),
        ("The app shall show hints.", "Operators may hide any column of a table.", []),
    ],
)
def test_opposites_count_between_like_sentences(first, second, expected):
    found = opposed(split(first), split(second))
    assert [(one.text, other.text) for one, other in found] == expected


@given(st.sampled_from(SENTENCES), st.sampled_from(SENTENCES))
def test_a_judgement_is_the_same_whichever_side_comes_first(first, second):
    one, other = reqlint.compare(first, second), reqlint.compare(second, first)
    assert (one and (one.rule, one.message, one.marks, one.fingerprint)) == (
        other and (other.rule, other.message, other.marks[::-1], other.fingerprint)
    )


@given(st.text(min_size=1, max_size=40).filter(str.strip), st.sampled_from(SENTENCES))
def test_marks_lie_inside_their_statements_whatever_the_text(noise, sentence):
    finding = reqlint.compare(f"{sentence} {noise}", f"{sentence} {noise}")
    assert finding.rule == "duplicate"
    for side, marks in zip(finding.sides, finding.marks, strict=True):
        assert all(0 <= start <= end <= len(side.text) for start, end in marks)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (
            "It shall read .yaml and .yml files.",
            "It shall read only the .yaml files.",
            "only the .yaml",
        ),
        ("Logs shall be kept.", "A reset shall delete every old log.", "delete every old log"),
    ],
)
def test_a_mark_is_a_phrase_that_can_be_read(first, second, expected):
    assert second[slice(*differing_spans(pair_of(first, second))[1])] == expected


def test_a_finding_quotes_and_marks_the_clashing_words():
    finding = reqlint.compare(
        "Passwords shall be at least 12 characters long.",
        "Passwords must not be more than eight characters long.",
    )
    marked = [
        side.text[slice(*marks[0])]
        for side, marks in zip(finding.sides, finding.marks, strict=True)
    ]
    assert marked == ["at least 12 characters", "not be more than eight characters"]
    assert all(words in finding.message for words in marked)
    assert finding.severity == "error"
