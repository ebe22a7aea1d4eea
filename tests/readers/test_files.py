import os
import sys

import pytest

from reqlint.errors import ReqlintError
from reqlint.files import find_files, load_files
from reqlint.readers.limits import MAX_FILE_BYTES
from reqlint.readers.selection import is_candidate
from reqlint.settings import ReadSettings
from tests.readers.reading import DEFAULTS


def make(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("")


@pytest.mark.parametrize(
    "path",
    [
        *("a.md", "b/A.YAML", "a.sdoc", "a.rst", "reqs/.doorstop.skip"),
        *(".kiro/specs/a/requirements.md", ".specify/memory/constitution.md"),
        *("reqs/license.md", "openspec/specs/vendor/spec.md", "door-lock.yml"),
    ],
)
def test_candidates(path):
    assert is_candidate(path, DEFAULTS)


@pytest.mark.parametrize(
    "path",
    [
        *("a.py", "LICENSE.md", "reqs/CHANGELOG.md", "AGENTS.md", "pnpm-lock.yaml", "a.gra.md"),
        *(".github/workflows/ci.yml", "web/node_modules/a/spec.md", "vendor/a/reqs/b.md"),
    ],
)
def test_other_files(path):
    assert not is_candidate(path, DEFAULTS)


def test_include_narrows_and_exclude_wins():
    settings = ReadSettings(include=("docs/**", ".github/reqs.md"), exclude=("old/",))
    paths = ["a.md", "docs/a.md", "docs/old/a.md", "docs/node_modules/a.md", ".github/reqs.md"]
    assert [p for p in paths if is_candidate(p, settings)] == ["docs/a.md", ".github/reqs.md"]


def test_nested_gitignores(tmp_path):
    make(tmp_path, "a.md", "a.tmp.md", "out/a.md", "docs/b.md", "docs/c.md", "docs/keep.tmp.md")
    make(tmp_path, "docs/x.tmp.md")
    (tmp_path / ".gitignore").write_text("*.tmp.md\nout/\n!\n\\\n")
    (tmp_path / "docs/.gitignore").write_text("/b.md\n!keep.tmp.md\n")
    in_docs = ["docs/c.md", "docs/keep.tmp.md"]
    assert find_files(tmp_path, [tmp_path], DEFAULTS) == ["a.md", *in_docs]
    assert find_files(tmp_path, [tmp_path / "docs"], DEFAULTS) == in_docs


def test_include_and_explicit_paths_override_gitignore(tmp_path):
    make(tmp_path, "out/a.md", "gen.md", "other/a.md")
    (tmp_path / ".gitignore").write_text("out/\nother/\ngen.md\n")
    settings = ReadSettings(include=("out/*.md", "*.md"))
    assert find_files(tmp_path, [tmp_path], settings) == ["gen.md", "out/a.md"]
    assert find_files(tmp_path, [tmp_path / "out"], DEFAULTS) == ["out/a.md"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs links and names of any bytes")
def test_links_are_not_followed_and_odd_names_survive(tmp_path):
    root, odd = tmp_path / "project", os.fsdecode(b"-caf\xe9,\n.md")
    make(tmp_path, "outside/a.md", f"project/{odd}")
    (root / "loop").symlink_to(root)
    (root / "away").symlink_to(tmp_path / "outside")
    (root / "away.md").symlink_to(tmp_path / "outside/a.md")
    assert find_files(root, [root], DEFAULTS) == [odd]
    assert load_files(root, [odd]) == ({odd: b""}, [])
    with pytest.raises(ReqlintError, match="outside the project"):
        find_files(root, [root / "away.md"], DEFAULTS)


def test_a_missing_path_is_an_error(tmp_path):
    with pytest.raises(ReqlintError, match="nowhere: no such file"):
        find_files(tmp_path, [tmp_path / "nowhere"], DEFAULTS)


def test_loading_is_bounded_and_reports_what_will_not_open(tmp_path):
    with (tmp_path / "big.md").open("wb") as file:
        file.truncate(2 * MAX_FILE_BYTES)
    contents, problems = load_files(tmp_path, ["big.md", "gone.md"])
    assert len(contents["big.md"]) == MAX_FILE_BYTES + 1
    assert [problem.path for problem in problems] == ["gone.md"]


def test_a_malformed_pattern_is_an_error():
    with pytest.raises(ReqlintError, match="pattern in the settings is malformed"):
        is_candidate("a.md", ReadSettings(exclude=("!",)))
