"""Which comparison the hook makes, and how much it says."""

import shutil

from tests.history.projects import BEEP, HARMLESS, LONG, NO_BEEP, NO_ORDER, ORDER, SHORT, spec

OLD = spec(ORDER, NO_ORDER)


def test_two_refs_are_compared_whatever_is_on_disk(project, monkeypatch):
    base = project.commit({"a.md": OLD})
    tip = project.commit({"b.md": spec(LONG, SHORT, prefix="B")})
    project.commit({"b.md": None})
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", base)
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "HEAD~1")
    status, output = project.hook()
    assert status == 1 and SHORT in output and ORDER not in output
    assert f"(HEAD~1 against {base[:8]})" in output
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "0" * 40)
    assert "2 errors" in project.hook()[1]
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "gone")
    assert project.hook()[0] == 2
    assert project.hook("--base", tip)[0] == 0


def test_a_run_by_hand_checks_the_tracked_changes(project):
    project.commit({"a.md": OLD, "b.md": spec(LONG, BEEP, prefix="B")})
    project.write({"b.md": spec(LONG, BEEP, SHORT, prefix="B"), "c.md": spec(NO_BEEP, prefix="C")})
    status, output = project.hook()
    assert status == 1 and "1 new error in 5 requirements (working files against HEAD)" in output


def test_in_a_clean_tree_every_finding_counts(project):
    project.commit({"a.md": OLD})
    project.write({"untracked.txt": ""})
    status, output = project.hook()
    assert status == 1 and "1 error in" in output and "every finding counts" in output


def test_a_file_that_a_build_rewrote_is_no_pass_in_ci(project, monkeypatch):
    project.commit({"a.md": OLD, "README.md": "Version 1"})
    project.write({"README.md": "Version 2"})
    assert project.hook()[0] == 0
    monkeypatch.setenv("CI", "true")
    monkeypatch.setenv("PRE_COMMIT", "1")
    assert project.hook()[0] == 1


def test_without_git_every_finding_counts(project):
    shutil.rmtree(".git")
    project.write({"a.md": OLD})
    assert project.hook()[0] == 1


def test_a_passing_commit_shows_its_new_warnings(project):
    project.commit({"a.md": OLD, "reqlint.toml": '[rules]\ncontradiction = "warning"\n'})
    project.stage({"b.md": spec(LONG, SHORT, prefix="B")})
    status, output = project.hook("--staged")
    assert status == 0 and SHORT in output and ORDER not in output
    assert project.hook("--staged", "--fail-on", "warning")[0] == 1


def test_a_passing_commit_names_an_old_broken_file_within_its_one_line(project):
    project.commit({"a.md": OLD.encode("utf-16")})
    project.stage({"b.md": spec(HARMLESS)})
    status, output = project.hook("--staged")
    assert status == 0 and output.count("\n") == 1 and "a.md:1: not checked" in output


def test_settings_and_acceptances_are_never_irrelevant(project):
    project.commit({"a.md": OLD, "pyproject.toml": '[tool.reqlint]\nexclude = ["a.md"]\n'})
    project.stage({"pyproject.toml": ""})
    assert project.hook("--staged")[0] == 1
    project.commit({})
    project.stage({".reqlint/accepted.toml": "<<<<<<< HEAD\n"})
    assert project.hook("--staged")[0] == 2
