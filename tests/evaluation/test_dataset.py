import csv
import io

import pytest

from reqlint.errors import ReqlintError
from reqlint.evaluation.dataset import load_dataset

PAPER_LAYOUT = """\
ID,Requirement,Conflict,Conflict-Label
1,The gate shall open.,Yes,Yes (2)
2,The gate shall not open.,Yes,"Yes (1, 3)"
3,The gate may open.,Yes,Yes (2)
4,The horn shall sound.,No,No
"""


def content(dataset):
    texts = dataset.texts
    return texts, {frozenset((texts[first], texts[second])) for first, second in dataset.pairs}


def loaded(tmp_path, text):
    (tmp_path / "data.csv").write_text(text, "utf-8")
    return load_dataset(tmp_path / "data.csv")


def separated_by(separator):
    def resave(text):
        saved = io.StringIO()
        csv.writer(saved, delimiter=separator).writerows(csv.reader(text.splitlines()))
        return saved.getvalue()

    return resave


def with_rows(change):
    return lambda text: "\n".join([text.splitlines()[0], *change(text.splitlines()[1:])])


SAVINGS = {
    "bom": lambda text: "\ufeff" + text,
    "semicolons": separated_by(";"),
    "tabs": separated_by("\t"),
    "separator hint": lambda text: "sep=;\n" + separated_by(";")(text),
    "capitals": lambda text: text.replace("id", "ID", 1).replace("conflict", "Conflict"),
    "title": lambda text: "Greenhouse; spring review,,\n\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n,\n\n"),
    "empty columns": lambda text: text.replace("\n", ",,\n"),
    "repeated header": lambda text: text + text.splitlines()[0],
    "separate accents": lambda text: text.replace("é", "e\u0301"),
    "other order": with_rows(reversed),
}


def test_a_folder_gives_its_conflicting_pairs_alone(greenhouse):
    dataset = load_dataset(greenhouse)
    texts, pairs = content(dataset)
    assert (len(texts), len(pairs), dataset.in_conflict.sum()) == (21, 6, 12)
    assert {"The boiler shall heat the north bay.", "The boiler must heat the north bay."} in pairs


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_spreadsheet_s_way_of_saving_changes_nothing(greenhouse, saving):
    expected = load_dataset(greenhouse)
    for file in greenhouse.iterdir():
        file.write_text(SAVINGS[saving](file.read_text("utf-8")), "utf-8", newline="")
    assert load_dataset(greenhouse) == expected


def test_the_paper_s_layout_and_pairs_of_texts_say_the_same(tmp_path):
    expected = {
        frozenset(("The gate shall open.", "The gate shall not open.")),
        frozenset(("The gate may open.", "The gate shall not open.")),
    }
    texts, pairs = content(loaded(tmp_path, PAPER_LAYOUT))
    assert (len(texts), pairs) == (4, expected)
    text_pairs = """\
,Text1,Text2,Class
0,The gate shall open.,The gate shall not open.,Conflict
1,The gate shall not open.,The gate may open.,Conflict
2,The gate may open.,The horn shall sound.,Neutral
"""
    assert content(loaded(tmp_path, text_pairs)) == (texts, pairs)


def test_numbered_pairs_keep_two_requirements_with_one_text_apart(tmp_path):
    numbered = """\
,Pair_id,Text1,Text2,Class
0,"(1, 2)",Gates shall open.,Gates shall open.,Conflict
1,"(1, 3)",Gates shall open.,Horns shall sound.,Neutral
"""
    dataset = loaded(tmp_path, numbered)
    assert (len(dataset.requirements), dataset.pairs) == (3, ((0, 1),))
    with pytest.raises(ReqlintError, match="csv:3: the ID '2' has another text"):
        loaded(tmp_path, numbered.replace("(1, 3)", "(1, 2)"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("open.,Yes,Yes (2)", "open.,Yes,Yes (9)", "data.csv:2: unknown ID '9'"),
        ("open.,Yes,Yes (2)", "open.,Yes,Yes (1)", "data.csv:2: the ID '1' is paired with itself"),
        ("open.,Yes,Yes (2)", "open.,Yes,Yes (4)", "data.csv:2: its partner '4' is marked"),
        ("open.,Yes,Yes (2)", "open.,Yes,Yes", "data.csv:2: the label 'Yes' must name the partner"),
        ("No,No", "No,Yes (1)", "data.csv:5: Conflict is 'No', but"),
        ("No,No", "Maybe,No", "data.csv:5: unknown label 'Maybe'"),
        ("4,", "3,", "data.csv:5: the ID '3' is already used on line 4"),
        ("4,", ",", "data.csv:5: the requirement has no ID"),
        ("The horn shall sound.", "", "data.csv:5: a requirement's text must have 1 to"),
        ("shall sound", "shall, at noon, sound", "data.csv:5: more cells than the header"),
        ("The horn", '"The horn', "data.csv:5: not valid CSV"),
        ("Requirement", "Sentence", "data.csv has no header row with the columns ID, text"),
        ("Requirement", "Text,Description", "data.csv:1: 'Text' and 'Description' could each be"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(ReqlintError) as error:
        loaded(tmp_path, PAPER_LAYOUT.replace(old, new, 1))
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,99,conflict", "pairs.csv:9: unknown ID '99'"),
        ("2,1,compatible", "pairs.csv:9: line 2 gives this pair the opposite label"),
        ("15,16,", "pairs.csv:9: unknown label ''"),
    ],
)
def test_a_bad_pair_is_named_with_its_line(greenhouse, refusal, row, message):
    with (greenhouse / "pairs.csv").open("a") as pairs:
        pairs.write(row)
    assert message in refusal("evaluate", greenhouse)


def test_an_unreadable_file_is_named(greenhouse, refusal):
    (greenhouse / "pairs.csv").unlink()
    assert "pairs.csv: No such file" in refusal("evaluate", greenhouse)
    file = greenhouse / "requirements.csv"
    file.write_text(file.read_text("utf-8"), "cp1252")
    assert "requirements.csv is not UTF-8" in refusal("evaluate", greenhouse)
