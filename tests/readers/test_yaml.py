import pytest

from reqlint.settings import ReadSettings, YamlShape
from tests.readers.reading import clashing_ids, labelled, project, read, texts


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.yml", "requirements: [{id: K-1, text: The lid must lock.}]"),
        ("a.yml", "- Req_ID: K-1\n  Description: The lid must lock."),
        ("a.yml", "K-1: The lid must lock."),
        ("a.yml", "lid:\n  K-1:\n    statement: >\n      The lid\n      must lock."),
        ("K-1.yml", "text: The lid must lock.\nrationale: Steam must not escape."),
        ("a.yml", "title: Kettle\n---\nid: K-1\ntext: !note 'The lid **must** lock.'"),
        ("a.yml", 'requirements:\n  - "K-1: The lid must lock."'),
    ],
)
def test_shapes(path, source):
    assert labelled(read(path, source)) == ["K-1: The lid must lock."]


@pytest.mark.parametrize(
    "text", ["Boil", "Status: it is shown", "1. Heat - then pour", "# Lid", "<lid>", "`lid`"]
)
def test_every_item_of_a_requirements_list_is_read(text):
    (found,) = read("a.yml", f'requirements:\n- id: REQ-1\n  text: "{text}"').requirements
    assert found.id == "REQ-1"


def test_ids_stay_as_written():
    items = "".join(f"- id: {name}\n  text: It shall go.\n" for name in ("1.10", "NO", "010"))
    assert [found.id for found in read("a.yml", items).requirements] == ["1.10", "NO", "010"]


def test_a_repeated_key_is_two_items():
    assert clashing_ids(read("a.yml", "K-1: It must boil.\nK-1: It must stop.")) == ["K-1"]


def test_a_missing_dash_is_a_problem():
    document = read("a.yml", "- id: K-1\n  text: It shall go.\n  id: K-2\n  text: It shall stop.")
    assert "`id` twice" in document.problems[0].message


@pytest.mark.parametrize(
    "source",
    [
        "requirements:\n  build: [python >=3.8, pip]",
        "jobs:\n  test:\n    steps:\n      - id: K-1\n        description: It must pass.",
        "rules:\n  - id: no-eval\n    description: Code must not call eval",
        "openapi: 3.1.0\ninfo:\n  description: The caller shall log in.",
        "metadata:\n  name: {{ include 'x' . }}\n{{- if .Values.required }}\n",
        "required: [unclosed",
    ],
)
def test_other_yaml_is_left_alone(source):
    document = read("deploy.yml", source)
    assert (document.requirements, document.problems) == ((), ())


def test_nested_controls_give_context_and_leave_out_advice():
    source = """
        controls:
          - id: KT-01
            title: Guard the lid
            objective: Steam must not escape.
            assessment-requirements:
              - id: KT-01.01
                text: The lid MUST lock.
                recommendation: Makers should use a magnet.
              - id: KT-01.02
                text: The lid MUST sing.
                state: Retired
    """
    (found,) = read("a.yml", source).requirements
    assert (found.id, found.context, found.parents) == ("KT-01.01", ("Guard the lid",), ("KT-01",))


def test_an_item_with_no_modal_verb_counts_among_requirements():
    source = """
        - {id: r-1, description: It shall beep., system_requirements: [s-1]}
        - {id: r-2, description: Beeps are short.}
    """
    assert [(r.id, r.parents) for r in read("a.yml", source).requirements] == [
        ("r-1", ("s-1",)),
        ("r-2", ()),
    ]


def test_comments_switch_items_off():
    source = "# reqlint: off\nK-1: It must go.\n# reqlint: on\nK-2: It must stop."
    assert labelled(read("a.yml", source)) == ["K-2: It must stop."]


def test_a_shape_can_take_ids_from_keys():
    shape = YamlShape(item="rules.*", text="say", status="life.stage", parent="up")
    source = """
        rules:
          lid: {say: It locks., up: [safety]}
          song: {say: It sings., life: {stage: dropped}}
    """
    (found,) = read("a.yml", source, ReadSettings(yaml=(shape,))).requirements
    assert (found.id, found.text, found.parents) == ("lid", "It locks.", ("safety",))


def test_a_shape_that_fits_nothing_in_its_files_gets_a_note():
    settings = ReadSettings(yaml=(YamlShape(files=("a.yml",), item="rulez[]"),))
    assert len(read("a.yml", "rules: []", settings).notes) == 1
    assert read("b.yml", "rules: []", settings).notes == ()


RTEMS_ITEM = """
    type: requirement
    enabled-by: {not: CORDLESS}
    links:
    - {role: requirement-refinement, uid: ../../req/safety}
    - {role: interface-function, uid: ../if/lock}
    text: The ${../if/lock:/params[0]/name} shall name a ${/glossary/lid:/term}.
"""


def test_rtems_links_are_resolved_against_the_file():
    (found,) = read("spec/lid/req/lock.yml", RTEMS_ITEM).requirements
    assert (found.id, found.parents) == ("/lid/req/lock", ("/req/safety",))
    assert found.context == ("lid lock", "When not CORDLESS")
    assert found.text == "The lid_lock_parameter_0 shall name a lid."


def test_rtems_references_take_the_names_of_other_items():
    head = "enabled-by: true\nlinks: []\n"
    reading = project(
        {
            "spec/lid/req/lock.yml": RTEMS_ITEM,
            "spec/lid/if/lock.yml": head + "type: interface\nparams: [{name: target}]",
            "spec/glossary/lid.yml": head + "type: glossary\nterm: hinged lid",
        }
    )
    assert texts(reading) == ["The target shall name a hinged lid."]


def test_oscal_joins_parts_and_leaves_out_guidance():
    source = """
        catalog:
          groups:
          - title: Care
            controls:
            - id: kt-1
              title: Descaling
              params: [{id: p, select: {choice: [weekly, monthly]}}]
              parts:
              - name: statement
                prose: "Descale {{ insert: param, p }} to:"
                parts:
                - {name: item, prose: Save power; and}
                - {name: item, prose: Keep the taste.}
              - {name: guidance, prose: Cooks should use vinegar.}
              controls:
              - id: kt-1.1
                parts: [{name: statement, prose: Log the date.}]
              - id: kt-1.2
                props: [{name: status, value: withdrawn}]
                parts: [{name: statement, prose: Use sand.}]
    """
    document = read("a.yml", source)
    assert labelled(document) == [
        "kt-1: Descale weekly or monthly to save power",
        "kt-1: Descale weekly or monthly to keep the taste.",
        "kt-1.1: Log the date.",
    ]
    last = document.requirements[-1]
    assert (last.context, last.parents) == (("Care", "Descaling"), ("kt-1",))


def test_an_item_without_text_is_skipped_aloud():
    document = read("a.yml", "requirements:\n- id: K-1\n  text:\n")
    assert [passage.message for passage in document.skipped] == ["K-1: it has no text"]
