"""Each range selects exactly its sentence, whatever stands around it and however it is counted."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.server.editor import Editor
from tests.server.specs import corners, write

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LETTERS = st.text(st.sampled_from(["😀", "𝒳", "水", "é", "\u0301", "a"]), min_size=1, max_size=3)
SPACES = st.sampled_from([" ", "\t", "\u2028", "\f", "\u00a0", "\x85"])
LAYOUTS = {
    "md": (
        "Notes{space}{noise}\n\n- **K-{number}**: {sentence}\n",
        "Some{space}{noise} notes. {sentence} More {noise}.\n",
        "| ID | Note | Requirement |\n|--|--|--|\n| K-{number} | {noise}{space} | {sentence} |\n",
        "> Some {noise} notes. {wrapped}\n",
    ),
    "yaml": (
        '# {space}x\nrequirements:\n- {{by: {noise}, id: K-{number}, text: "{sentence}"}}\n',
        "requirements:\n- id: K-{number}\n  text: >\n    Some{space}{noise} notes. {wrapped}\n",
    ),
}


@st.composite
def documents(draw, suffix, number, verb, word):
    """A file's text, and the part of it that is the statement."""
    layout = draw(st.sampled_from(LAYOUTS[suffix]))
    line_end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    indent = "> " if suffix == "md" else "    "
    gap = f"\n{indent}" if "{wrapped}" in layout else draw(SPACES)
    statement = f"The kettle {verb} show the {word} sign{gap}when the water in it boils."
    fields = {"noise": draw(LETTERS), "space": draw(SPACES), "number": number}
    text = layout.format(sentence=statement, wrapped=statement, **fields)
    bom = draw(st.sampled_from(["", "\ufeff"]))
    return bom + text.replace("\n", line_end), statement.replace("\n", line_end)


def selected(text, span, encoding):
    codec, width = CODECS[encoding]
    starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]
    line, character, end_line, end_character = corners(span)
    start = len(text[: starts[line]].encode(codec)) + character * width
    end = len(text[: starts[end_line]].encode(codec)) + end_character * width
    return text.encode(codec)[start:end].decode(codec)


@pytest.mark.parametrize("encoding", CODECS)
def test_ranges_select_the_sentence(tmp_path, encoding):
    capabilities = {"general": {"positionEncodings": [encoding]}}
    with Editor(tmp_path, capabilities=capabilities, debounceSeconds=0) as editor:
        assert editor.server["capabilities"]["positionEncoding"] == encoding

        @settings(max_examples=40)
        @given(st.data(), st.permutations(list(LAYOUTS)), LETTERS)
        def check(data, suffixes, word):
            typed, statement = data.draw(documents(suffixes[0], 1, "shall", word))
            saved, partner = data.draw(documents(suffixes[1], 2, "shall not", word))
            opened = write(tmp_path / f"spec.{suffixes[0]}", "")
            write(tmp_path / f"spec.{suffixes[1]}", saved)
            editor.open(opened, typed)
            try:
                (mark,) = editor.checked(opened)
            finally:
                editor.close(opened)
            assert selected(typed, mark["range"], encoding) == statement
            link = mark["relatedInformation"][0]["location"]["range"]
            assert selected(saved.removeprefix("\ufeff"), link, encoding) == partner

        check()
