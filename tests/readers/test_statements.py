import pytest

from tests.readers.reading import labelled, read, texts


def item(text):
    return read("kettle.md", "- **FR-1**: " + text.replace("\n", "\n  "))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It must boil. It must stop.", ["It must boil.", "It must stop."]),
        ("It must boil. This will please cooks.", ["It must boil."]),
        ("It MUST boil. Cooks should like that.", ["It MUST boil."]),
        ("It must boil. For example, tea must steep.", ["It must boil."]),
        ("Water boils. It stays warm.", ["Water boils. It stays warm."]),
        ("It must brew, e.g. Green tea.", ["It must brew, e.g. Green tea."]),
        ("It must hold max. 1.5 litres.", ["It must hold max. 1.5 litres."]),
        ("It must log `a. B` daily.", ["It must log a. B daily."]),
        ("It must beep (once. Not twice) daily.", ["It must beep (once. Not twice) daily."]),
        ("It must say “hot” and ‘cold’.", ["It must say \"hot\" and 'cold'."]),
        ("It **must** [boil](x.md) &amp; [cool].", ["It must boil & cool."]),
        ("It must ~~not~~ boil<!-- never -->.", ["It must boil."]),
        ("It must <del>not</del> boil<br>water.", ["It must boil water."]),
        ("It must boil (P1) as planned (see FR-2).", ["It must boil as planned."]),
        ("It must write text (UTF-8) to <file>.", ["It must write text (UTF-8) to <file>."]),
        ("It must read `a[i]` and b[j].", ["It must read a[i] and b[j]."]),
        ("It must boil [NEEDS CLARIFICATION: fast? How fast].", ["It must boil."]),
        ("It must hide (deleted) recipes.", ["It must hide (deleted) recipes."]),
        ("Reserved: bits must be zero.", ["Reserved: bits must be zero."]),
        ("It must wait 1,5 s or 1\u202f000 ms.", ["It must wait 1,5 s or 1 000 ms."]),
        ("It must boil\nThe lid must lock", ["It must boil", "The lid must lock"]),
    ],
)
def test_sentences(text, expected):
    assert texts(item(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It must show:\n- heat\n- time", ["It must show: heat, time"]),
        ("It must not:\n- Leak; and\n- rust.", ["It must not leak", "It must not rust."]),
        ("It must either:\n- beep\n- blink", ["It must either: beep, blink"]),
        (
            "It must stop when:\n- the lid is open, or\n- the tank is dry",
            ["It must stop when: the lid is open, or the tank is dry"],
        ),
        (
            "When it boils:\n- The lamp must blink\n- the fan must stop",
            ["When it boils, the lamp must blink", "When it boils, the fan must stop"],
        ),
        (
            "When:\n- it boils\n- it is full\n\nthe lamp must blink.",
            ["When: it boils, it is full the lamp must blink."],
        ),
        ("These rules apply:\n- The lid must lock.", ["The lid must lock."]),
        (
            "It must:\n- show:\n  - heat\n  - time\n- beep",
            ["It must show: heat, time", "It must beep"],
        ),
        ("It must accept:\n```\nBOIL n\n```", ["It must accept: BOIL n"]),
        ("It must boil.\n- Rationale: tea must steep\n- Owner: Ann", ["It must boil."]),
    ],
)
def test_lists(text, expected):
    assert texts(item(text)) == expected


def test_a_later_sentence_of_an_entry_has_the_entry_for_context():
    document = item("It must accept:\n- `name`: a label. It must be unique.")
    assert (document.requirements[1].text, document.requirements[1].context) == (
        "It must be unique.",
        ("name",),
    )


@pytest.mark.parametrize(
    "line",
    [
        "- **FR-1** *(superseded)*: It MUST beep.",
        "- **FR-1**: [Superseded by FR-2] It MUST beep.",
        "- **FR-1**: It MUST beep. (Deprecated)",
        "- **FR-1**: ~~It MUST beep.~~",
        "- **FR-1**: It MUST [some action, e.g., beep]",
        "- **FR-1**: It MUST beep.\n  - Status: rejected",
    ],
)
def test_items_that_are_not_live_are_skipped_with_a_reason(line):
    document = read("kettle.md", line)
    assert not document.requirements
    assert [passage.message[:5] for passage in document.skipped] == ["FR-1:"]


@pytest.mark.parametrize(
    ("text", "checked"),
    [
        ("やかんは百度で加熱を止めなければならない", False),
        ("WHEN 蓋が開いたとき THE Kettle SHALL 加熱を停止する", False),
        ("Der Kessel muss das Wasser erhitzen.", False),
        ("La bouilloire doit chauffer un litre d'eau.", False),
        ('The lamp must show "沸騰しました".', True),
        ("The café's kettle must draw 5 μA at 20 °C.", True),
    ],
)
def test_other_languages_are_listed_unchecked(text, checked):
    assert [(r.text, r.checked) for r in item(text).requirements] == [(text, checked)]


def test_statements_of_one_item_share_its_id_and_line():
    document = read("kettle.md", "# K\n\n### K-1\n\nIt shall boil.\n\nIt shall stop.")
    assert labelled(document) == ["K-1: It shall boil.", "K-1: It shall stop."]
    assert [(r.line, r.item_line) for r in document.requirements] == [(5, 3), (7, 3)]
