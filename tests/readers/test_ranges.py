import json

from hypothesis import given, settings
from hypothesis import strategies as st

from reqlint.positions import LineIndex
from reqlint.readers.document import read_document
from tests.readers.invariants import split_lines
from tests.readers.reading import DEFAULTS, selected

quick = settings(derandomize=True, max_examples=80, deadline=None, database=None)
WORDS = ["boil", "🫖", "湯沸かし", "e\u0301te\u0301", "a\u2028b", "a\x0cb", "a\tb", "it's", "1.5"]
sentences = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(
        lambda words: f"It shall {' '.join(words)} now."
    ),
    min_size=1,
    max_size=3,
)


def wrapped(indent):
    return lambda sentence: sentence.replace(" now", f"\n{indent}now")


LAYOUTS = [
    ("a.md", "# 🫖\n\n- **K-1**: {}\n", wrapped("  ")),
    ("a.md", "> {}\n", wrapped("> ")),
    ("a.md", "ID | Text\n-|-\nK-1 | {}\n", str),
    ("a.yml", "# 🫖\nK-1: {}\n", wrapped("  ")),
    ("a.yml", "K-1: >\n  {}\n", wrapped("  ")),
    ("a.yml", "K-1: |-  # 🫖\n  {}\n", wrapped("  ")),
    ("a.yml", "K-1: '{}'\n", lambda sentence: wrapped("  ")(sentence).replace("'", "''")),
    ("a.yml", 'K-1: "{}"\n', lambda s: json.dumps(s.replace("🫖", "é"))[1:-1]),
    ("a.rst", ".. req:: 🫖\n   :id: K_1\n\n   {}\n", wrapped("   ")),
    ("a.sdoc", "[REQUIREMENT]\nSTATEMENT: >>>\n{}\n<<<\n", wrapped("")),
]


@settings(quick, max_examples=300)
@given(sentences, st.sampled_from(LAYOUTS), st.sampled_from(["\n", "\r\n", "\r"]), st.booleans())
def test_each_range_selects_exactly_its_sentence(sentences, layout, newline, bom):
    path, template, spell = layout
    written = [spell(sentence) for sentence in sentences]
    source = "\ufeff" * bom + template.format(" ".join(written)).replace("\n", newline)
    document = read_document(path, source.encode(), DEFAULTS)
    assert [selected(source, found) for found in document.requirements] == [
        sentence.replace("\n", newline) for sentence in written
    ]


def test_a_range_takes_in_the_markup_at_its_ends():
    source = "Hot. `Stop` MUST be **quick**"
    (found,) = read_document("a.md", source, DEFAULTS).requirements
    assert selected(source, found) == "`Stop` MUST be **quick**"


@quick
@given(st.text("a🫖\n\r\u2028\x0c", max_size=12))
def test_a_position_points_at_its_character(text):
    index = LineIndex(text)
    lines = split_lines(text)
    assert [index.line_text(number + 1) for number in range(len(lines))] == lines
    for offset, character in enumerate(text):
        line, column = index.position(offset)
        assert lines[line - 1][column - 1 : column] == character.strip("\r\n")


def test_only_cr_and_lf_end_a_line():
    lines = LineIndex("a\u2028b\x0cc\r\nd\re\n")
    assert list(map(lines.line_text, range(1, 5))) == ["a\u2028b\x0cc", "d", "e", ""]


def test_positions_outside_the_text_are_clamped():
    index = LineIndex("\ufeffab\r\nc")
    assert index.position(0) == index.position(1) == (1, 1)
    assert index.line_text(7) == ""
