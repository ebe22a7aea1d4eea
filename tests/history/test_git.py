import os
import shutil
from pathlib import Path

import pytest

from tests.history.projects import BEEP, HARMLESS, LONG, NO_BEEP, NO_ORDER, ORDER, SHORT, spec

FINE, CLASHING = spec(ORDER, HARMLESS), spec(ORDER, NO_ORDER)
PAIR = [[NO_ORDER, ORDER]]


def everything_on_disk():
    return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}


def test_staged_means_the_index_and_base_means_the_disk(project):
    project.commit({"a.md": spec(ORDER)})
    project.stage({"a.md": CLASHING})
    project.write({"a.md": FINE})
    assert (project.new("--staged"), project.new("--base", "HEAD")) == (PAIR, [])
    project.stage({"a.md": FINE})
    project.write({"a.md": CLASHING})
    assert (project.new("--staged"), project.new("--base", "HEAD")) == ([], PAIR)


def test_untracked_and_intended_files_are_not_staged(project):
    project.commit({"a.md": spec(ORDER)})
    project.write({"b.md": spec(NO_ORDER, prefix="B")})
    assert (project.new("--staged"), project.new("--base", "HEAD")) == ([], PAIR)
    project.git("add", "--intent-to-add", "b.md")
    assert (project.new("--staged"), project.new("--base", "HEAD")) == ([], PAIR)


def test_staged_settings_count_and_those_on_disk_do_not(project):
    project.stage({"a.md": CLASHING})
    project.write({"reqlint.toml": 'exclude = ["a.md"]\n'})
    assert project.new() == PAIR


def test_no_check_writes_to_the_repository(project):
    project.commit({"a.md": FINE, "b.md": spec(BEEP, prefix="B")})
    project.stage({"a.md": CLASHING})
    os.utime("b.md", (1, 1))
    before = everything_on_disk()
    assert project.new("--staged") == project.new("--base", "HEAD") == PAIR
    assert project.hook()[0] == 1
    assert everything_on_disk() == before


def test_the_base_is_the_merge_base(project):
    fork = project.commit({"a.md": spec(ORDER, LONG, SHORT)})
    project.commit({"a.md": spec(ORDER, LONG)})
    project.git("switch", "-c", "topic", fork)
    project.commit({"b.md": spec(NO_ORDER, prefix="B")})
    assert project.new("--base", "main") == PAIR
    comparison = project.report("--base", "main")["comparison"]
    assert comparison == f"working files against {fork[:8]}, the merge base with main"


@pytest.mark.parametrize("base", ["origin/nowhere", "", "--output=x", "HEAD~9", "1" * 40])
def test_an_unknown_base_gives_a_remedy(project, base):
    project.commit({"a.md": FINE})
    status, output = project.reqlint("check", f"--base={base}")
    assert status == 2 and f"unknown revision '{base}'" in output and "git fetch" in output


def test_the_commands_that_a_shallow_clone_is_given_mend_it(project, monkeypatch):
    project.commit({"a.md": spec(ORDER)})
    project.git("switch", "-c", "topic")
    project.commit({"a.md": CLASHING})
    project.git("clone", "--depth=1", project.root.as_uri(), "../clone")
    monkeypatch.chdir("../clone")
    for remedy in ("git fetch origin main:refs/remotes/origin/main", "git fetch --unshallow"):
        status, output = project.reqlint("check", "--base", "origin/main")
        assert status == 2 and f"`{remedy}`" in output
        project.run(*remedy.split())
    assert project.new("--base", "origin/main") == PAIR


def test_unrelated_histories_cannot_be_compared(project):
    project.commit({"a.md": FINE})
    project.git("switch", "--orphan", "other")
    project.commit({"a.md": CLASHING})
    status, output = project.reqlint("check", "--base", "main")
    assert status == 2 and "no merge base of main and HEAD" in output


def test_with_a_base_of_zeros_every_finding_counts(project):
    project.commit({"a.md": CLASHING})
    status, output = project.reqlint("check", "--base", "0" * 40)
    assert status == 1 and "1 error in" in output and "every finding counts" in output


def test_a_merge_by_hand_is_held_against_both_parents(project):
    fork = project.commit({"notes.md": "Start\n"})
    project.commit({"notes.md": "Ours\n", "a.md": spec(ORDER, BEEP, NO_BEEP)})
    project.git("switch", "-c", "topic", fork)
    project.commit({"notes.md": "Theirs\n", "b.md": spec(NO_ORDER, LONG, SHORT, prefix="B")})
    assert project.try_git("merge", "main")[0] == 1
    status, output = project.reqlint("check", "--staged")
    assert status == 2 and "notes.md has an unresolved merge conflict" in output
    assert project.new("--base", "main") != []
    project.stage({"notes.md": "Both\n"})
    assert project.new() == [[ORDER, NO_ORDER]]


def test_first_commit_and_detached_head(project):
    project.stage({"a.md": CLASHING})
    assert project.new() == PAIR
    project.git("switch", "--detach", project.commit({}))
    project.stage({"b.md": spec(BEEP, NO_BEEP, prefix="B")})
    assert project.new() == [[NO_BEEP, BEEP]]


def test_a_submodule_is_another_project(project, monkeypatch):
    project.commit({"a.md": spec(ORDER)})
    project.git("clone", ".", "../library")
    project.git("submodule", "add", str(project.root.parent / "library"), "library")
    assert project.new("--staged") == project.new("--base", "HEAD") == []
    monkeypatch.chdir("library")
    project.stage({"a.md": CLASHING})
    assert project.new() == PAIR


def test_a_sparse_checkout_is_checked_against_what_it_hides(project):
    project.commit({"hidden/a.md": spec(ORDER), "shown/b.md": spec(BEEP, prefix="B")})
    project.git("sparse-checkout", "set", "--sparse-index", "shown")
    project.stage({"shown/b.md": spec(NO_ORDER, prefix="B")})
    assert not Path("hidden").exists()
    assert project.new("--staged") == project.new("--base", "HEAD") == PAIR


def test_a_project_in_a_subfolder_has_its_own_root(project, monkeypatch):
    project.commit({"one/reqlint.toml": "", "one/a.md": spec(ORDER), "b.md": spec(NO_BEEP)})
    project.stage({"one/a.md": spec(ORDER, NO_ORDER, BEEP)})
    assert project.new("--staged", "one") == PAIR
    assert project.report("--staged", "one")["findings"][0]["sides"][0]["path"] == "one/a.md"
    monkeypatch.chdir("one")
    assert project.new("--staged") == project.new("--base", "HEAD") == PAIR


def test_paths_narrow_a_comparison_and_must_exist(project):
    project.commit({"gone/a.md": spec(BEEP, prefix="G")})
    project.stage({"docs/a.md": FINE, "docs2/a.md": spec(LONG, SHORT, prefix="B")})
    shutil.rmtree("gone")
    assert project.new("--staged", "docs", "gone") == []
    assert project.new("--staged", "docs2/a.md") == [[SHORT, LONG]]
    status, output = project.reqlint("check", "--staged", "dosc")
    assert status == 2 and "dosc: no such file" in output


def test_without_git_only_a_comparison_fails(project):
    shutil.rmtree(".git")
    project.write({"a.md": CLASHING})
    status, output = project.reqlint("check", "--staged")
    assert status == 2 and "--all` needs no Git" in output
    assert project.new("--all") == PAIR


@pytest.mark.parametrize(
    "name", ["a b,c.md", "-x.md", "a\nb\t.md", os.fsdecode(b"\xff.md"), ":*.md"]
)
def test_odd_file_names(project, name):
    project.commit({"a.md": spec(ORDER)})
    project.write({name: spec(NO_ORDER, prefix="B")})
    assert project.new("--base", "HEAD") == PAIR
    project.stage({})
    assert project.report("--staged")["findings"][0]["sides"][0]["path"] == name


def test_links_are_not_followed(project):
    project.commit({"a.md": spec(ORDER)})
    project.write({"../outside/b.md": spec(NO_ORDER, prefix="B")})
    for name, target in (
        ("b.md", "../outside/b.md"),
        ("out", "../outside"),
        ("loop.md", "loop.md"),
    ):
        Path(name).symlink_to(target)
    assert project.new("--base", "HEAD") == []
    project.stage({})
    assert project.new("--staged") == project.new("--all") == []


def test_a_whole_check_reads_the_files_that_a_commit_holds(project):
    project.write({".gitignore": "built/\n"})
    project.write({"built/a.md": CLASHING, "built/b.md": spec(LONG, SHORT, prefix="B")})
    project.git("add", "--force", "built/a.md")
    assert project.new("--all") == project.new("--staged") == PAIR
    project.write({".git/index": "damaged"})
    assert project.reqlint("list")[0] == 0


@pytest.mark.parametrize("name", ["reqlint.toml", "pyproject.toml"])
def test_linked_settings_hold_in_a_commit_as_on_disk(project, name):
    project.write({"config/shared.toml": '[tool.reqlint]\nexclude = ["b.md"]\n'})
    Path(name).symlink_to("config/shared.toml")
    project.stage({"a.md": CLASHING, "b.md": spec(LONG, SHORT, prefix="B")})
    assert project.new("--all") == project.new("--staged") == PAIR
    project.commit({})
    project.stage({"config/shared.toml": "[tool.reqlint]\n"})
    project.write({"config/shared.toml": '[tool.reqlint]\nexclude = ["*.md"]\n'})
    status, output = project.hook("--staged")
    assert status == 1 and LONG in output and ORDER not in output


@pytest.mark.parametrize("command", ["check", "list"])
def test_a_named_file_that_is_not_read_gets_a_note(project, command):
    project.write({"a.md": FINE, "b.txt": CLASHING, "CHANGELOG.md": CLASHING})
    status, output = project.reqlint(command, "a.md", "b.txt", "CHANGELOG.md")
    assert status == 0 and output.count("not read") == 2
    assert "b.txt:1: note: not read: it is not Markdown" in output
