import pytest

from tests.readers.reading import clashing_ids, labelled, project, read, texts


@pytest.mark.parametrize(
    "source",
    [
        "- REQ-1: The lid must lock.",
        "1. **REQ-1** The lid must lock.",
        "- [x] `REQ-1` — The lid must lock.",
        "[REQ-1] The lid must lock.",
        "**REQ-1 (P1):** The lid must lock.",
        "**REQ-1: Safety** The lid must lock.",
        "**REQ-1**\n\nThe lid must lock.",
        "> REQ-1. The lid must lock.",
        "## REQ-1: The lid must lock.",
        "## 3.1 REQ-1 Safety\nStatus: Draft\n\nThe lid must lock.",
        "## Safety (REQ-1)\nThe lid must lock.\n### Rationale\nSteam must not escape.",
        "## Safety\nID: REQ-1\nDescription: The lid must lock.",
        "## REQ-1\n| Field | Value |\n|-|-|\n| Description | The lid must lock. |",
        "| ID | REQ-1 |\n|-|-|\n| Requirement | The lid must lock. |",
        "| id | NOTES | TEXT |\n|-|-|-|\n| | | |\n| REQ-1 | It must. | The lid must lock. |",
        "| Kettle | |\n|-|-|\n| ID | Description |\n| REQ-1 | The lid must lock. |",
        "| ID | Text |\n|-|-|\n\n| REQ-1 | The lid must lock. |",
        "---\nid: REQ-1\n---\n# Safety\n## Statement\nThe lid must lock.",
        "The lid must:\n\n- REQ-1: lock.",
    ],
)
def test_ways_to_give_an_id(source):
    assert labelled(read("kettle.md", source)) == ["REQ-1: The lid must lock."]


def test_a_file_of_one_statement_takes_its_id_from_its_name():
    document = read("REQ-7-lid.md", "# Lid\n## Statement\nIt locks.\n## Rationale\nSteam burns.")
    assert labelled(document) == ["REQ-7: It locks."]


def test_items_on_consecutive_lines_are_apart():
    document = read("kettle.md", "K-1: It must boil\nK-2: It must stop\nK-3: Quiet at night")
    assert labelled(document) == ["K-1: It must boil", "K-2: It must stop", "K-3: Quiet at night"]


def test_the_name_of_a_standard_is_no_id():
    assert labelled(read("a.md", "- SHA-256: It MUST be used.")) == ["SHA-256: It MUST be used."]
    assert read("a.md", "- SHA-256: It MUST be used.").requirements[0].id is None


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("README.md", "You must install the tools first."),
        ("README.md", "## Requirements\nPython must be installed."),
        ("guide.md", "The cable should be plugged in."),
        ("guide.md", "You MUST restart the kettle."),
        ("notes.md", "- PROJ-12: we must tidy the shed\n- PROJ-13: Paint it"),
        ("a.md", "```\nThe lid shall lock.\n```\n\n    The lid shall lock."),
        ("a.md", "<!--\nThe lid shall lock.\n-->\n\n~~The lid shall lock.~~"),
        ("a.md", "Write `The lid SHALL lock` in the form."),
        ("a.md", 'The key words "MUST" and "MAY" are to be interpreted as in RFC 2119.'),
        ("a.md", "The lid MUST have these parts:"),
        ("a.md", "Boiling (NOT RECOMMENDED)"),
        ("a.md", "# K\n## Out of scope\n- FR-1: The lid shall sing."),
        ("a.md", "# K\n## 4. Example\nThe lid shall sing."),
        ("a.md", "# K\n## Lid\n**Status**: Deprecated\n### Song\nThe lid shall sing."),
        ("a.md", "---\nstatus: superseded\n---\nThe lid shall sing."),
        ("terms.md", "IN NO EVENT SHALL THE MAKERS OF THIS KETTLE PAY."),
        ("requirements.md", "# K\n## Introduction\nThis page will grow in time."),
    ],
)
def test_what_is_no_requirement(path, source):
    assert texts(read(path, source)) == []


@pytest.mark.parametrize(
    ("path", "heading"),
    [("requirements.md", ""), ("reqs/lid.md", ""), ("lid.md", "## Functional requirements\n")],
)
def test_lower_case_modals_count_where_requirements_are_announced(path, heading):
    assert texts(read(path, heading + "The lid must lock.")) == ["The lid must lock."]


def test_one_retired_item_does_not_retire_its_section():
    document = read("a.md", "## Lid\n\nK-1: It must sing.\nStatus: Retired\n\nK-2: It must lock.")
    assert labelled(document) == ["K-2: It must lock."]


def test_context_is_free_of_ids_numbers_and_stock_headings():
    source = """
        # SRS-7 Kettle Requirements Specification
        ## 3. Functional Requirements
        ### 3.1 Lid (Priority: P1)
        #### RQ.SRS-7.Lid.AutoLock
        It shall lock.
    """
    (found,) = read("a.md", source).requirements
    assert found.context == ("Kettle", "Lid", "Lid Auto Lock")
    assert read("b/c.md", source).requirements == (found._replace(path="b/c.md"),)


def test_a_condition_heading_is_context():
    source = """
        ## Condition 1.2
        > The kettle is cordless.
        ### Conditional Requirement 1.2.1
        > The base **MUST** stay cool.
    """
    (found,) = read("a.md", source).requirements
    assert (found.id, found.context) == ("1.2.1", ("When: The kettle is cordless.",))


def test_parents_come_from_dots_nesting_and_fields():
    source = """
        - FR-1: It must boil.
          - K-5: It must be quick.
        - FR-1.1: It must boil twice.
        - FR-2: It must stop.
          - Refines: SYS-3, SYS-4
    """
    parents = {r.id: r.parents for r in read("a.md", source).requirements}
    assert parents == {
        "FR-1": (),
        "K-5": ("FR-1",),
        "FR-1.1": ("FR-1",),
        "FR-2": ("SYS-3", "SYS-4"),
    }


def test_a_component_document_has_its_own_scope_and_ids():
    table = "# {} Component\n\nID | Description\n-|-\nC-1 | It shall stop\n"
    reading = project({"a.md": table.format("Pump"), "b.md": table.format("Heater")})
    assert [found.scope for found in reading.requirements] == ["Pump", "Heater"]
    assert clashing_ids(reading) == []
    assert clashing_ids(read("a.md", table.format("Pump") + "C-1 | It shall go\n")) == ["C-1"]


def test_one_id_in_markdown_and_yaml_clashes():
    reading = project({"a.md": "- REQ-1: It must boil.", "b.yml": "REQ-1: It must stop."})
    assert clashing_ids(reading) == ["REQ-1"]


def test_numbering_that_starts_again_does_not_clash():
    run = "".join(f"- FR-{n}: It must do {n}.\n" for n in (1, 2, 3))
    assert clashing_ids(project({"a.md": run, "b.md": run})) == []
    assert clashing_ids(project({"a.md": run, "b.md": run + "- FR-2: It must go."})) == ["FR-2"]


def test_criteria_and_mentions_do_not_clash():
    source = """
        ## Summary
        - FR-1: Boiling
        ## FR-1
        It shall boil.
        - AC-1: It must be quick.
        ## FR-2
        - AC-1: It must be quiet.
    """
    reading = project({"a.md": source, "plan.md": "- FR-1: done in March"})
    assert "FR-1: Boiling" not in labelled(reading)
    assert clashing_ids(reading) == []


def test_a_story_illustrates():
    source = """
        ## US-2: Tea
        As a cook

        I want hot water

        so that I can make tea
        ### Acceptance Criteria
        - Given cold water
        - When I press Boil
        - Then it heats
        - And the lamp glows
    """
    document = read("a.md", source)
    assert texts(document) == [
        "As a cook I want hot water",
        "Given cold water, when I press Boil, then it heats",
        "Given cold water, when I press Boil, then the lamp glows",
    ]
    assert all(found.illustrates and found.id == "US-2" for found in document.requirements)


def test_a_switch_in_a_fence_is_only_an_example():
    source = "```\n<!-- reqlint: off -->\n```\nThe lid shall lock."
    assert texts(read("a.md", source)) == ["The lid shall lock."]


ITEM = "- **FR-001**: The kettle shall beep.\n"


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("srs.md", f"# SRS\n\n**UID**: DOC-1\n\n## Requirements\n\n{ITEM}"),
        ("srs.md", f"```{{spec}} Lid\n:id: S_1\n\nThe lid shall lock.\n```\n\n{ITEM}"),
        ("srs.md", f"# Radio\n\n## Coverage\n\n{ITEM}"),
        ("srs.md", f"# Editor\n\n## Version history\n\n{ITEM}"),
        ("srs.md", f"# Drone\n\n## Pre-flight checklist\n\n{ITEM}"),
        ("srs.md", f"# Kettle\n\n## Contents\n\n{ITEM}\n## Sounds\n\n{ITEM}"),
        ("docs/specs/2024-roadmap/payments.md", ITEM),
        ("a.yml", "jobs: []\nrequirements:\n- {id: FR-001, text: The kettle shall beep.}\n"),
    ],
)
def test_what_stands_around_an_item_does_not_hide_it(path, source):
    assert labelled(read(path, source)).count("FR-001: The kettle shall beep.") == 1


def test_a_quoted_please_does_not_address_the_reader():
    assert len(read("a.md", 'The dialog shall show "Please wait".').requirements) == 1


def test_an_accent_reads_the_same_however_it_is_encoded():
    composed, decomposed = (read("a.md", f"The caf{e} shall open.") for e in ("\xe9", "e\u0301"))
    assert labelled(composed) == labelled(decomposed) != []
