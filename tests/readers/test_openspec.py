from tests.readers.reading import clashing_ids, project, read, texts

LIVE = "openspec/specs/heating/spec.md"
CUT_OFF = "### Requirement: Cut-off\nThe kettle SHALL stop at 100 °C.\n"


def delta(operation, title="Cut-off", degrees=95):
    return (
        f"## {operation} Requirements\n"
        f"### Requirement: {title}\nThe kettle SHALL stop at {degrees} °C.\n"
    )


def with_changes(**changes):
    files = {f"openspec/changes/{n}/specs/heating/spec.md": text for n, text in changes.items()}
    return project({LIVE: CUT_OFF, **files})


def degrees(reading):
    return [int(text.split()[-2]) for text in texts(reading)]


def test_modified_replaces_its_namesake():
    reading = with_changes(cool=delta("MODIFIED"))
    (found,) = reading.requirements
    assert (degrees(reading), reading.notes) == ([95], ())
    assert (found.scope, found.feature) == ("heating", "openspec/changes/cool")
    assert found.context == read(LIVE, CUT_OFF).requirements[0].context


def test_modified_with_a_misspelt_title_meets_the_original_and_gets_a_note():
    reading = with_changes(cool=delta("MODIFIED", "Cutoff"))
    assert degrees(reading) == [95, 100]
    assert [(note.line, "no namesake" in note.message) for note in reading.notes] == [(2, True)]


def test_removed_deletes_and_added_adds():
    assert degrees(with_changes(cool=delta("REMOVED"))) == []
    assert degrees(with_changes(cool=delta("ADDED", "Mild"))) == [95, 100]


def test_a_rename_is_followed():
    rename = "## RENAMED Requirements\n- FROM: `### Requirement: Cut-off`\n"
    rename += "- TO: `### Requirement: Limit`\n"
    assert degrees(with_changes(cool=rename)) == [100]
    assert degrees(with_changes(cool=rename + delta("MODIFIED", "Limit"))) == [95]


def test_two_changes_to_one_requirement_both_stand():
    reading = with_changes(a=delta("MODIFIED"), b=delta("MODIFIED", degrees=90))
    assert (degrees(reading), clashing_ids(reading)) == ([95, 90], [])


def test_the_archive_and_proposals_are_dead():
    files = {
        LIVE: CUT_OFF,
        "openspec/changes/archive/2024-cool/specs/heating/spec.md": delta("MODIFIED"),
        "openspec/changes/cool/proposal.md": "The kettle SHALL stop at 80 °C.",
    }
    assert degrees(project(files)) == [100]


def test_metadata_is_not_the_statement():
    source = """
        ### Requirement: Lid
        **Owner**: Kitchen team

        The lid SHALL lock.
        ### Requirement: Lamp
        **Reviewed by:** Kitchen team
        While the lid is open the lamp SHALL
        NOT glow.
    """
    assert texts(read(LIVE, source)) == [
        "The lid SHALL lock.",
        "While the lid is open the lamp SHALL NOT glow.",
    ]


def test_each_outcome_of_a_scenario_is_a_statement():
    source = """
        ### Requirement: Lid
        The lid SHALL lock.
        #### Scenario: Hot water
        - **GIVEN** hot water
        - **WHEN** the lid is pressed
        - **AND** the kettle is full
        - **THEN** the display shows:
          - a lock
          - the heat
        - **WHEN** it has cooled
        - **THEN** the lid opens, when pressed
    """
    _, *outcomes = read(LIVE, source).requirements
    assert [found.text for found in outcomes] == [
        "Given hot water, when the lid is pressed and the kettle is full, "
        "then the display shows: a lock, the heat",
        "Given hot water, when it has cooled, then the lid opens, when pressed",
    ]
    assert {(r.id, r.item_line, r.illustrates, r.context) for r in outcomes} == {
        ("Lid", 1, True, ("heating", "Lid", "Hot water"))
    }
