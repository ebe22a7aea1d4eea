"""Kiro, Doorstop, OpenFastTrace, StrictDoc and Sphinx-Needs."""

import pytest

from tests.readers.reading import clashing_ids, labelled, project, read, texts

KIRO = """
    # Requirements Document
    ## Introduction
    The kettle SHALL be described here.
    ## Requirements
    ### Requirement 2
    **User Story:** As a cook, I want to boil water, so that I can make tea
    #### Acceptance Criteria
    1. THE Kettle SHALL beep
    1. WHEN it boils THEN THE Kettle SHALL stop
"""


def test_kiro_ids_are_positions_and_the_wish_is_context():
    found = read(".kiro/specs/boil/requirements.md", KIRO).requirements
    assert [r.id for r in found] == ["2.1", "2.2"]
    assert {(r.context, r.namespace, r.feature) for r in found} == {
        (("boil water",), None, ".kiro/specs/boil")
    }


def test_kiro_is_known_outside_its_folder_and_its_designs_are_skipped():
    assert read("docs/boil.md", KIRO).style == "kiro"
    assert read(".kiro/specs/boil/design.md", KIRO).requirements == ()


def test_kiro_criteria_with_dotted_numbers():
    source = "### Requirement 1\n#### Acceptance Criteria\n1.1 It SHALL go\n1.2 It SHALL stop"
    assert labelled(read("a.md", source)) == ["1.1: It SHALL go", "1.2: It SHALL stop"]


def doorstop(text="It shall boil.", active="true", normative="true", links="[]"):
    return f"active: {active}\nnormative: {normative}\nlinks: {links}\ntext: {text}\n"


@pytest.mark.parametrize(
    "links", ["[SYS-1, SYS-2]", "\n- SYS-1: abc=\n- SYS-2", "[{SYS-1: a}, SYS-2]"]
)
def test_doorstop_links_are_parents(links):
    (found,) = read("reqs/SRS-1.yml", doorstop(links=links)).requirements
    assert (found.id, found.parents) == ("SRS-1", ("SYS-1", "SYS-2"))


def test_doorstop_in_markdown_leaves_out_subsections():
    source = """
        ---
        active: true
        links:
        - SYS-1: abc=
        normative: true
        ---
        # Cut-off
        It SHALL stop.
        ### Acceptance criteria
        A test SHALL pass.
    """
    (found,) = read("reqs/SRS-1.md", source).requirements
    assert (found.text, found.context, found.parents) == (
        "It SHALL stop.",
        ("Cut-off",),
        ("SYS-1",),
    )


def test_doorstop_items_that_are_not_live():
    reading = project(
        {
            "a/R1.yml": doorstop(active="false"),
            "a/R2.yml": doorstop(normative="false"),
            "b/.doorstop.skip": "",
            "b/R3.yml": doorstop(),
            "b/broken.yml": doorstop("[oops"),
            "b/below/R4.yml": doorstop(),
            "c/.doorstop.skip-all": "",
            "c/below/R5.yml": doorstop(),
        }
    )
    assert ([found.id for found in reading.requirements], reading.problems) == (["R4"], ())


def test_doorstop_trees_have_their_own_ids_and_tests_illustrate():
    reading = project(dict.fromkeys(["a/REQ1.yml", "b/REQ1.yml", "c/TST1.yml"], doorstop()))
    assert [found.illustrates for found in reading.requirements] == [False, False, True]
    assert clashing_ids(reading) == []


def test_open_fast_trace():
    source = """
        # Pump - SW Design
        ## Keep the flow steady
        `feat~flow~1`

        Needs: dsn
        ## Stop
        `dsn~stop~3`
        Status: approved

        The pump shall stop.

        Comment:
        It must be quick.

        It must be quiet.

        Covers:
        - `feat~flow~2`
        ## Sing
        `dsn~sing~1`

        Status: rejected

        The pump shall sing.

        <!-- oft:off -->
        `dsn~hum~1`

        The pump shall hum.
    """
    document = read("README.md", source)
    assert labelled(document) == [
        "feat~flow: Keep the flow steady",
        "dsn~stop: The pump shall stop.",
    ]
    stop = document.requirements[1]
    assert (stop.parents, stop.scope, stop.context) == (("feat~flow",), "Pump", ("Pump", "Stop"))


SDOC = """
    [DOCUMENT]
    TITLE: {}

    [[SECTION]]
    TITLE: Lid

    [TEXT]
    STATEMENT: This chapter shall be short.

    [REQUIREMENT]
    UID: K-1
    TITLE: Lock
    STATEMENT: >>>
    The lid shall lock as `the guide <https://example.org>`_ says.
    <<<
    RATIONALE: >>>
    [REQUIREMENT]
    <<<
    RELATIONS:
    - TYPE: Parent
      VALUE: SYS-1
    - TYPE: File
      VALUE: lid.c

    [[/SECTION]]

    [CONSTRAINT]
    STATEMENT: The base shall be flat.
"""


def test_strictdoc():
    first, second = read("a.sdoc", SDOC.format("Kettle")).requirements
    assert first.text == "The lid shall lock as the guide says."
    assert (first.id, first.context, first.parents) == (
        "K-1",
        ("Kettle", "Lid", "Lock"),
        ("SYS-1",),
    )
    assert (second.text, second.context) == ("The base shall be flat.", ("Kettle",))
    assert read("a.sdoc", SDOC.format("Backlog")).requirements == ()


def test_strictdoc_with_an_unclosed_field_is_a_problem():
    (problem,) = read("a.sdoc", "[REQUIREMENT]\nSTATEMENT: >>>\nIt shall go.").problems
    assert (problem.line, "no closing <<<" in problem.message) == (2, True)


def test_strictdoc_in_markdown():
    source = """
        # Kettle
        **UID**: DOC-1

        This page shall be kept short.
        ## Lock
        **UID**: K-1 \\
        **Relations**: SYS-1

        **Statement**: The lid shall lock.

        **Rationale**: Steam must stay in.
    """
    (found,) = read("a.md", source).requirements
    assert (found.id, found.text, found.parents) == ("K-1", "The lid shall lock.", ("SYS-1",))


def test_needs_in_rest():
    source = """
        Kettle
        ======

        Lid
        ---

        .. req:: Lock
           :id: R_LOCK
           :links: F_SAFE,
              F_LID

           The :term:`lid` shall lock.

           .. note:: Cooks must wait.

           .. spec:: The latch is magnetic
              :id: S_LATCH

        .. test:: Lock
           :id: T_LOCK

           The lid shall be pulled.

        .. code-block:: rst

           .. req:: Example
              :id: R_EXAMPLE

        ..
           .. req:: Commented out
              :id: R_OLD
    """
    lock, latch = read("a.rst", source).requirements
    assert (lock.text, lock.context) == ("The lid shall lock.", ("Kettle", "Lid", "Lock"))
    assert (lock.parents, latch.parents) == (("F_SAFE", "F_LID"), ("R_LOCK",))
    assert latch.text == "The latch is magnetic"


def test_needs_in_myst():
    source = """
        ```{treq} Lock
        ---
        id: R_LOCK
        derives:
          - F_SAFE
        ---
        **Statement**: The lid shall lock.

        **Rationale**: Steam must stay in.
        ```
        ````markdown
        ```{req} Example
        The lid shall sing.
        ```
        ````
        <!--
        :::{req} Commented out
        :::
        -->
        ```{eval-rst}
        .. req:: Glow

           The lamp shall glow.
        ```
    """
    document = read("a.md", source)
    assert texts(document) == ["The lid shall lock.", "The lamp shall glow."]
    assert document.requirements[0].parents == ("F_SAFE",)


def test_kiro_reads_nothing_below_a_traceability_heading():
    source = "## Traceability\n\n### Requirement 9\n\n1. THE Kettle SHALL whistle\n"
    document = read(".kiro/specs/boil/requirements.md", source)
    assert (len(document.requirements), len(document.skipped)) == (0, 1)
