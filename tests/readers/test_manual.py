"""The examples of docs/formats.md, as written and as editors save them."""

import re
from pathlib import Path

import pytest

from reqlint.config import read_settings
from reqlint.readers.document import read_document
from tests.readers.reading import labelled, selected

MANUAL = (Path(__file__).parents[2] / "docs" / "formats.md").read_text("utf-8")
FILE = r"^`([^`\n]+)`\n\n```\w+\n((?:(?!```).*\n)*)```\n"
EXAMPLES = re.findall(FILE + r"\n```text\n((?:(?!```).*\n)*)```", MANUAL, re.MULTILINE)
FILES = {path: content.encode() for path, content in re.findall(FILE, MANUAL, re.MULTILINE)}
SETTINGS = read_settings(Path(), FILES.get).reading
SAVED_AS = {
    "written": lambda text: text,
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no-final-newline": lambda text: text.rstrip("\n"),
    "leading-blank-lines": lambda text: "\n\n" + text,
    "trailing-spaces": lambda text: text.replace("\n", " \n"),
    "no-break-spaces": lambda text: text.replace(" ", "\xa0"),
    "tabs-between-words": lambda text: re.sub(r"(?<=[a-z]{3}) (?=[a-z]{4}\b)", "\t", text),
}


def test_every_file_of_the_manual_has_its_statements():
    assert {path for path, _, _ in EXAMPLES} == FILES.keys() - {"reqlint.toml"}
    assert len(EXAMPLES) == MANUAL.count("```text")


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize(("path", "source", "expected"), EXAMPLES, ids=[e[0] for e in EXAMPLES])
def test_example(path, source, expected, form):
    saved = SAVED_AS[form](source)
    document = read_document(path, saved.encode(), SETTINGS)
    assert labelled(document) == expected.splitlines()
    assert not document.problems
    for requirement in document.requirements:
        if "{{" not in source:
            last_word = re.findall(r"\w+", requirement.text)[-1]
            assert re.findall(r"\w+", selected(saved, requirement))[-1] == last_word
