"""The hook as Git itself runs it."""

import re
import sys

import pytest

from tests.history.projects import (
    BEEP,
    HARMLESS,
    LONG,
    NO_BEEP,
    NO_ORDER,
    ORDER,
    PROGRAMS,
    SHORT,
    spec,
)

FINE, CLASHING = spec(ORDER, HARMLESS), spec(ORDER, NO_ORDER)


@pytest.fixture(autouse=True)
def hooked(project):
    project.link_hooks()


def test_a_refusal_says_all_that_is_needed_to_go_on(project):
    project.commit({"a.md": spec(ORDER)})
    project.stage({"b.md": spec(NO_ORDER, prefix="B")})
    status, output = project.try_git("commit", "-m", "Clash")
    assert status == 1
    expected = ["error[contradiction]", "b.md:3:12  B-1", NO_ORDER, "a.md:3:12  K-1", ORDER]
    assert sorted(expected, key=output.index) == expected
    assert "(staged files against HEAD)" in output
    project.reqlint(
        "accept", re.search(r"reqlint accept (\w+)", output)[1], "--reason", "Two shops"
    )
    project.stage({})
    status, output = project.try_git("commit", "--quiet", "-m", "Accepted")
    assert status == 0 and output.count("\n") == 1 and "1 accepted" in output


def test_the_verdict_follows_what_is_committed(project):
    project.commit({"a.md": FINE, "b.md": spec(BEEP, prefix="B")})
    project.write({"a.md": CLASHING})
    assert project.try_git("commit", "--all", "-m", "All")[0] == 1
    assert project.try_git("commit", "-m", "Named", "a.md")[0] == 1
    project.stage({"b.md": spec(BEEP, LONG, prefix="B")})
    assert project.try_git("commit", "-m", "The other", "b.md")[0] == 0
    assert project.git("status", "--porcelain") == "M  a.md"


def test_a_clean_merge_is_stopped_only_by_what_neither_parent_had(project):
    fork = project.commit({"notes.txt": ""})
    project.commit({"a.md": spec(ORDER, BEEP, NO_BEEP)})
    project.git("switch", "-c", "topic", fork)
    project.commit({"b.md": spec(LONG, SHORT, NO_ORDER, prefix="B")})
    status, output = project.try_git("merge", "--no-edit", "main")
    assert status == 1 and "1 new error" in output and NO_ORDER in output
    project.stage({"b.md": spec(LONG, SHORT, prefix="B")})
    assert project.try_git("commit", "--no-edit")[0] == 0


def test_ci_catches_what_a_rebase_lets_through(project):
    fork = project.commit({"notes.txt": ""})
    project.commit({"a.md": spec(ORDER)})
    project.git("switch", "-c", "topic", fork)
    project.commit({"b.md": spec(NO_ORDER, prefix="B")})
    project.git("rebase", "main")
    assert project.new("--base", "main") == [[NO_ORDER, ORDER]]


def test_a_linked_worktree_with_the_project_in_a_subfolder(project, monkeypatch):
    project.commit({"docs/a.md": FINE, "docs/reqlint.toml": ""})
    hook = project.root / ".git/hooks/pre-commit"
    hook.unlink()
    hook.write_text(f"#!/bin/sh\nexec '{PROGRAMS}/reqlint-hook' docs\n")
    hook.chmod(0o755)
    project.git("worktree", "add", "../linked")
    monkeypatch.chdir("../linked")
    project.stage({"docs/a.md": CLASHING})
    status, output = project.try_git("commit", "-m", "Clash")
    assert status == 1 and "docs/a.md:4" in output


def test_old_conflicts_stop_neither_an_amended_message_nor_a_deletion(project):
    project.commit({"a.md": CLASHING, "b.md": spec(BEEP, prefix="B")})
    assert project.try_git("commit", "--amend", "--quiet", "-m", "Better") == (
        0,
        "No requirement changed (staged files against HEAD).\n",
    )
    project.stage({"b.md": None})
    assert project.try_git("commit", "-m", "Delete")[0] == 0


@pytest.mark.parametrize(
    ("change", "unwanted"),
    [
        ({"app.py": "print()\n"}, "sqlite3"),
        ({"pyproject.toml": '[project]\nversion = "2"\n'}, "sqlite3"),
        ({"a.md": f"{CLASHING}\nThanks for reading.\n"}, "numpy"),
        ({"a.md": None, "b.md": CLASHING.replace("K-", "R-")}, "numpy"),
        ({"a.md": spec(ORDER)}, "numpy"),
    ],
    ids=["code", "other settings", "prose", "renaming and renumbering", "deletion"],
)
def test_a_commit_that_changes_no_requirement_stays_light(project, monkeypatch, change, unwanted):
    project.commit({"a.md": CLASHING})
    project.stage(change)
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    result = project.run(sys.executable, "-X", "importtime", PROGRAMS / "reqlint-hook")
    imported = set(re.findall(r"\| +(\w+)$", result.stderr, re.MULTILINE))
    assert "argparse" in imported
    assert imported.isdisjoint({unwanted, "numpy", "onnxruntime", "rich", "pint"})


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.md": CLASHING.replace("\n\n", "\n\nThanks for reading.\n\n")}, "No requirement"),
        ({"notes.md": "Nothing binding.\n"}, "No requirement"),
        ({"a.md": CLASHING.replace("Requirements", "Checkout")}, "No new"),
        ({"a.md": CLASHING.replace("K-2", "K-1")}, "duplicate-id"),
        ({"new\nline.md": spec(LONG, SHORT, prefix="N")}, "contradiction"),
        ({"0:prose.md": spec(LONG, SHORT, prefix="N")}, "contradiction"),
        ({"a.md": CLASHING.encode("utf-16")}, "not UTF-8"),
    ],
)
def test_only_prose_is_let_through_without_the_other_files(project, files, said):
    project.commit({"a.md": CLASHING, "prose.md": "Tea is hot.\n"})
    project.stage(files)
    assert said in project.hook("--staged")[1]
