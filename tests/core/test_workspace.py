import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqlint import Settings, Workspace
from reqlint.cache import Cache
from reqlint.model import Rule, Severity
from reqlint.reports import text
from reqlint.settings import Thresholds

SENTENCES = [
    f"The {thing} {demand}."
    for thing in ("pump", "fan", "heater")
    for demand in (
        "shall start within 2 s",
        "shall start within 500 ms",
        "shall log faults",
        "shall not log faults",
        "shall keep no record of any fault",
        "shall report its speed",
    )
]
FILES = st.sampled_from(["specs/a.md", "specs/b.md", "specs/c.md"])
EDITS = st.lists(
    st.tuples(FILES, st.none() | st.lists(st.sampled_from(SENTENCES), max_size=6)), max_size=6
)


def items(sentences, prefix="REQ"):
    return "".join(f"- **{prefix}-{n}**: {each}\n" for n, each in enumerate(sentences, 1))


def checked(files, settings=None):
    with Workspace(settings, project=repr(files)) as workspace:
        for path, content in files.items():
            workspace.set_file(path, content)
        return workspace.check()


def rules(files):
    return [str(finding.rule) for finding in checked(files).findings]


@settings(max_examples=25)
@given(EDITS)
def test_any_series_of_edits_ends_with_the_findings_of_a_fresh_run(edits):
    files, few = {}, Settings(thresholds=Thresholds(neighbours=1))
    with Workspace(few) as workspace:
        for path, sentences in edits:
            if sentences is None:
                files.pop(path, None)
                workspace.remove_file(path)
            else:
                files[path] = items(sentences, path[-4].upper() * 3)
                workspace.set_file(path, files[path])
            workspace.check()
        assert workspace.check() == checked(dict(reversed(files.items())), few)


def test_the_cache_changes_no_finding():
    files = {"specs/a.md": items(SENTENCES)}
    uncached = Workspace(cache=Cache(None))
    uncached.set_file("specs/a.md", files["specs/a.md"])
    assert uncached.check().findings
    assert checked(files) == checked(files) == uncached.check()


def test_a_focus_gives_the_findings_that_have_a_side_in_it():
    with Workspace() as workspace:
        workspace.set_file("specs/a.md", items(SENTENCES + SENTENCES[:2]))
        every = workspace.check().findings
        for requirement in workspace.reading().requirements:
            expected = tuple(finding for finding in every if requirement in finding.sides)
            assert workspace.check([requirement]).findings == expected


def test_unrelated_requirements_change_no_judgement():
    shuffler = random.Random(0)
    nouns = "invoice ledger coupon parcel tariff voucher receipt refund basket courier".split()
    verbs = "print archive translate index sign number stamp post rank sort".split()
    others = [f"The clerk shall {verb} each {noun}." for verb in verbs for noun in nouns]
    files = {"specs/a.md": items(SENTENCES)}
    crowded = checked(files | {"specs/b.md": items(shuffler.sample(others, 40), "SHOP")})
    ours = tuple(each for each in crowded.findings if each.sides[0].path == "specs/a.md")
    assert ours == checked(files).findings


def test_one_edit_among_2000_numbered_files_embeds_one_sentence(tmp_path):
    files = {f"reqs/V-{n}.yml": f"text: Valve {n} shall close.\n".encode() for n in range(2000)}
    for expected in (2000, 1):
        with Workspace(cache=Cache(tmp_path)) as workspace:
            workspace.set_files(files)
            report = workspace.check()
            assert (report.requirements, report.findings) == (2000, ())
            assert workspace.detector.index.embedded == expected
        files["reqs/V-7.yml"] = b"text: Valve 7 shall close slowly.\n"


def test_one_sentence_against_500_is_found_with_each_and_shown_briefly():
    series = [f"The gateway shall log every request of tenant {n}." for n in range(500)]
    ban = "The gateway shall not log every request of any tenant."
    report = checked({"specs/a.md": items([*series, ban])})
    assert {finding.sides[0].text for finding in report.findings} == {ban}
    assert len(report.findings) > 490  # The verifier judges each, and may waver on a few.
    shown = text.render(report)
    assert f"{len(report.findings) - 5} more findings" in shown
    assert shown.count("-->") == 10


def test_many_copies_give_a_finding_each_and_not_one_for_each_two():
    assert rules({"specs/a.md": items(["The pump shall log faults."] * 300)}) == ["duplicate"] * 299


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("## Heater\n\n`Stop` MUST be idempotent.", "## Pump\n\n`Stop` MUST be idempotent.", []),
        (
            "## Heater\n\nIt MUST be idempotent.",
            "## Heater\n\nIt MUST be idempotent.",
            ["duplicate"],
        ),
        ("## Set-up\n\nThe pump MUST beep.", "## Alarms\n\nThe pump MUST beep.", ["duplicate"]),
        (
            "## Set-up\n\nThe pump MUST beep.",
            "## Alarms\n\nThe pump MUST NOT beep.",
            ["contradiction"],
        ),
        ("## Day mode\n\nThe pump MUST beep.", "## Night mode\n\nThe pump MUST NOT beep.", []),
        (
            "## Heater API\n\nEach vendor MUST document the limits.",
            "## Pump API\n\nEach vendor MUST document the limits.",
            [],
        ),
        ("## Heater\n\nUsers MAY skip these steps.", "## Pump\n\nUsers MAY skip these steps.", []),
        (
            "## K-1: Dry run\n\nThe pump shall stop. The fault shall be logged.",
            "## K-2: Open lid\n\nThe heater shall pause. The fault shall be logged.",
            [],
        ),
        (
            "## K-1: Dry run\n\nThe pump shall stop. The fault shall be logged.",
            "## K-2: Open lid\n\nThe heater shall pause. The fault shall not be logged.",
            ["possible-contradiction"],
        ),
        (
            "## K-1: Pump start\n\nThe pump shall beep.",
            "## K-2: Pump sound\n\nThe pump shall beep.",
            ["duplicate"],
        ),
        (
            "## Linux\n\nThe agent MUST use 2 threads.",
            "## Windows\n\nThe agent MUST use 4 threads.",
            [],
        ),
    ],
)
def test_headings_give_the_scope_that_a_statement_lacks(first, second, expected):
    assert rules({"specs/a.md": f"# Boiler\n\n{first}\n\n{second}\n"}) == expected


@pytest.mark.parametrize(
    ("child", "expected"),
    [
        ("The pump shall start within 2 s.", []),
        ("The pump shall start within 1 s.", []),
        ("The pump shall start within 5 s.", ["mismatch"]),
        ("The pump shall start in more than 5 s.", ["contradiction"]),
    ],
)
def test_a_child_may_restate_or_tighten_its_parent(child, expected):
    parent = "- id: SYS-1\n  text: The pump shall start within 2 s.\n"
    content = f"requirements:\n{parent}- id: SW-1\n  parent: SYS-1\n  text: {child}\n"
    assert rules({"requirements.yaml": content}) == expected


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("Guests MUST NOT be able to order.", "contradiction"),
        ("Guests MUST be able to order.", "overlap"),
    ],
)
def test_a_later_feature_may_reuse_an_id_but_not_undo_a_demand(later, expected):
    first = "- **FR-001**: Guests MUST be able to order.\n"
    assert rules(
        {"specs/001-a/spec.md": first, "specs/009-b/spec.md": f"- **FR-001**: {later}\n"}
    ) == [expected]


@pytest.mark.parametrize(("modal", "expected"), [("SHALL", []), ("SHALL NOT", ["contradiction"])])
def test_two_stories_may_repeat_a_criterion_but_not_undo_it(modal, expected):
    group = (
        "### Requirement {}\n\n**User Story:** As a cook, I want to {}, so that I get tea\n\n"
        "#### Acceptance Criteria\n\n1. IF the tank is empty, THE Kettle {} beep\n\n"
    )
    content = group.format(1, "boil water", "SHALL") + group.format(2, "keep it warm", modal)
    assert rules({".kiro/specs/kettle/requirements.md": content}) == expected


def test_an_id_is_no_parent_in_another_feature():
    files = {
        "specs/001-a/spec.md": "- **FR-001**: The checkout MUST load within 2 s.\n",
        "specs/009-b/spec.md": "- **FR-001**: Riders MUST sign in.\n"
        "- **FR-001.1**: The checkout MUST load within 1 s.\n",
    }
    assert rules(files) == ["mismatch"]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (
            "The link shall carry at least 100 Mb/s.",
            "The link shall carry at least 100 MB/s.",
            "mismatch",
        ),
        ("The pump shall log faults.", "THE Pump SHALL log faults.", "duplicate"),
    ],
)
def test_statements_that_differ_only_in_case_meet(first, second, expected):
    assert rules({"specs/a.md": items([first, second])}) == [expected]


def test_conflicts_planted_among_5000_requirements_are_found():
    filler = [f"Valve {n} shall close." for n in range(5000)]
    planted = [
        ("The crane shall lift at least 1 tonne.", "The crane shall lift at most 600 kg."),
        ("Guests may post reviews.", "Guests must never post reviews."),
        (
            "The app shall keep trips until the rider deletes them.",
            "Trips shall be erased automatically after 90 days.",
        ),
    ]
    firsts, seconds = zip(*planted, strict=True)
    report = checked({"specs/a.md": items([*firsts, *filler, *seconds])})
    assert [tuple(side.text for side in each.sides[::-1]) for each in report.findings] == planted


def test_the_number_of_threads_changes_no_finding(monkeypatch):
    def uncached():
        workspace = Workspace(cache=Cache(None))
        workspace.set_file("specs/a.md", items(SENTENCES))
        return workspace.check()

    with_all = uncached()
    monkeypatch.setattr("reqlint.inference.MAX_THREADS", 1)
    assert uncached() == with_all


def test_an_id_used_twice_is_found_and_one_item_with_two_statements_is_not():
    content = "- **K-1**: The kettle shall beep. Its lid shall lock.\n"
    assert rules({"specs/a.md": content}) == []
    assert rules({"specs/a.md": content + "- **K-1**: The base shall be grey.\n"}) == [
        "duplicate-id"
    ]


@pytest.mark.parametrize(
    ("severity", "expected"), [(Severity.WARNING, ["warning"]), (Severity.OFF, [])]
)
def test_a_rule_can_be_softened_or_switched_off(severity, expected):
    chosen = Settings(rules={**Settings().rules, Rule.MISMATCH: severity})
    report = checked({"specs/a.md": items(SENTENCES[:2])}, chosen)
    assert [finding.severity for finding in report.findings] == expected
