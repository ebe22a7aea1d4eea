import marshal
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqlint.readers.assembly import assemble
from reqlint.readers.limits import MAX_FILE_BYTES, MAX_STATEMENT_CHARACTERS
from tests.readers.invariants import FRAGMENTS, PATHS, check_invariants
from tests.readers.reading import labelled, project, read

ITEM = "requirements:\n- id: K-1\n  text: It shall boil.\n"


@pytest.mark.parametrize(
    ("path", "content", "line", "cause"),
    [
        ("a.yml", ITEM + "- id: K-2\n  text: It shall: stop\n", 5, "invalid YAML"),
        ("a.yml", ITEM + "\ttitle: Boil\n", 4, "tab"),
        ("a.yml", ITEM + "deep: " + "[" * 50_000, 4, "nest"),
        ("a.md", "- " * 50_000 + "It shall boil.", 1, "nested more than 64"),
        ("a.md", "# K\nIt shall stop at 100 °C.".encode("cp1252"), 2, "not UTF-8"),
        ("a.yml", ITEM.encode("utf-16"), 1, "not UTF-8"),
        ("a.md", "It shall boil.".encode("utf-16-le"), 1, "not UTF-8"),
    ],
    ids=["colon", "tab", "deep-yaml", "deep-list", "cp1252", "utf-16", "utf-16-without-bom"],
)
def test_a_broken_requirements_file_is_a_located_problem(path, content, line, cause):
    (problem,) = read(path, content).problems
    assert (problem.path, problem.line) == (path, line)
    assert cause in problem.message


@pytest.mark.parametrize("content", [bytes(range(256)), "Un café.".encode("cp1252")])
def test_another_broken_file_is_only_skipped(content):
    document = read("notes.md", content)
    assert (len(document.problems), len(document.skipped)) == (0, 1)


def test_a_file_over_the_size_limit_is_refused():
    (problem,) = read("a.md", b"It shall boil. ".ljust(MAX_FILE_BYTES + 1)).problems
    assert "larger than 16 MiB" in problem.message


def test_a_statement_over_the_limit_is_listed_unchecked_with_a_note():
    document = read("a.md", "It shall " + "boil " * 100_000)
    (found,) = document.requirements
    assert (len(found.text) <= MAX_STATEMENT_CHARACTERS, found.checked) == (True, False)
    assert "not checked" in document.notes[0].message


def test_aliases_are_not_expanded():
    bomb = "".join(f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]\n" for n in range(11))
    source = f"l0: &l0 It shall go.\n{bomb}loop: &loop [*loop]\n{ITEM}- id: K-2\n  text: *l0\n"
    document = read("a.yml", source)
    assert labelled(document) == ["K-1: It shall boil."]
    assert "alias" in document.skipped[0].message


def test_tags_construct_nothing():
    source = "requirements:\n- !!python/object:kettle.Lid\n  id: K-1\n  text: It shall boil."
    assert labelled(read("a.yml", source)) == ["K-1: It shall boil."]


def test_deep_quotes_and_lone_surrogates_are_read():
    assert labelled(read("a.md", ">" * 50_000 + " It shall boil \ud800.")) == ["It shall boil ?."]


def test_a_broken_file_leaves_the_others_whole_and_in_order():
    documents = {"c.yml": read("c.yml", ITEM), "a.md": read("a.md", "The lid shall lock.")}
    reading = assemble({**documents, "b.yml": read("b.yml", ITEM + "[")})
    assert [problem.path for problem in reading.problems] == ["b.yml"]
    assert reading.requirements[0] is documents["a.md"].requirements[0]
    assert reading.requirements[1] is documents["c.yml"].requirements[0]


def test_a_reading_holds_only_plain_values():
    (found,) = project({"a.yml": ITEM}).requirements
    assert marshal.loads(marshal.dumps(tuple(found))) == found


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.sampled_from(PATHS), st.lists(st.sampled_from(FRAGMENTS), max_size=20).map("".join))
def test_any_text_gives_a_sound_document(path, source):
    check_invariants(path, source.encode())


@pytest.mark.parametrize(
    ("statement", "unwanted"),
    [
        (
            "from reqlint.readers import assembly, selection; selection.is_candidate('a.md', S)",
            {"yaml", "pyromark", "pathspec"},
        ),
        (
            "from reqlint.readers.document import read_document as r; r('a.md', '---', S)",
            {"yaml", "pathspec"},
        ),
    ],
)
def test_parsers_are_imported_only_when_needed(statement, unwanted):
    script = f"import sys, reqlint.settings as s; S = s.ReadSettings(); {statement}"
    command = [sys.executable, "-c", f"{script}; print(*sys.modules)"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not unwanted & set(imported)
