import pytest

from tests.readers.reading import clashing_ids, labelled, project, read, texts

FIRST = """
    # Feature Specification: Boil
    **Status**: Draft
    ## User Scenarios & Testing *(mandatory)*
    1. **Given** water, **When** it boils, **Then** the lamp MUST glow
    ## Requirements *(mandatory)*
    ### Functional Requirements
    - **FR-001**: System MUST beep.
    - **FR-002a**: System MUST blink.
    ## Success Criteria
    - **SC-001**: A litre boils in 3 minutes.
"""


def with_later(text):
    later = f"# Feature Specification: Night\n{text}\n\n- **FR-001**: System MUST hum."
    return project({"specs/001-boil/spec.md": FIRST, "specs/002-night/spec.md": later})


def test_items_have_their_feature_and_title():
    found = read("specs/001-boil/spec.md", FIRST).requirements
    assert [(r.id, r.illustrates) for r in found] == [
        ("FR-001", False),
        ("FR-002a", False),
        ("SC-001", True),
    ]
    assert {(r.feature, r.context, r.scope) for r in found} == {("specs/001-boil", ("Boil",), "")}


def test_numbering_starts_again_in_each_feature():
    reading = with_later("")
    assert [found.id for found in reading.requirements].count("FR-001") == 2
    assert clashing_ids(reading) == []


@pytest.mark.parametrize(
    "text",
    [
        "This supersedes FR-001 of spec 001.",
        "**Supersedes**: `specs/001-boil/` FR-001",
        "FR-001 of 001-boil is superseded by FR-001.",
        "- **FR-002**: System MUST rest. Replaces 001/FR-001.",
    ],
)
def test_a_later_spec_supersedes_an_item(text):
    live = texts(with_later(text))
    assert "System MUST beep." not in live
    assert {"System MUST blink.", "System MUST hum."} <= set(live)


def test_a_later_spec_supersedes_a_whole_feature():
    assert texts(with_later("**Supersedes**: specs/001-boil")) == ["System MUST hum."]


@pytest.mark.parametrize(
    "text",
    ["**Supersedes (partial)**: specs/001-boil", "FR-001 of spec 001 is not superseded by this."],
)
def test_a_doubtful_supersession_hides_nothing(text):
    assert len(with_later(text).requirements) == 4


@pytest.mark.parametrize(
    "path",
    [
        "specs/001-boil/plan.md",
        "specs/001-boil/checklists/requirements.md",
        "specs/001-boil/review-notes.md",
        ".specify/templates/spec-template.md",
    ],
)
def test_working_files_are_skipped(path):
    document = read(path, FIRST)
    assert (len(document.requirements), len(document.skipped)) == (0, 1)


def test_the_constitution_belongs_to_no_feature():
    source = """
        # Kettle Constitution
        ### I. Safety
        Every heater must have a fuse.
        ## Governance
        Amendments MUST be signed.
    """
    document = read(".specify/memory/constitution.md", source)
    assert labelled(document) == ["Every heater must have a fuse."]
    assert document.requirements[0].feature == ""
