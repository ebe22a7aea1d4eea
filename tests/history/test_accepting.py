import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reqlint
from reqlint.history.accepted import ACCEPTED_FILE, load_accepted
from reqlint.history.accepted_file import Acceptance, Side, parse, rendered
from reqlint.model import Rule
from tests.history.projects import BEEP, LONG, NO_BEEP, NO_ORDER, ORDER, SHORT, spec


def accept_all(project, *mode, reason="Both stand"):
    names = [found["fingerprint"] for found in project.report(*mode)["findings"]]
    status, output = project.reqlint("accept", *names, "--reason", reason)
    assert status == 0, output
    return names


def stale(report):
    return [note for note in report["notes"] if "stale" in note["message"]]


def ids(report):
    return sorted(sorted(side["id"] for side in found["sides"]) for found in report["findings"])


def test_an_accepted_pair_is_hidden_and_counted(project):
    project.write({"a.md": spec(ORDER, NO_ORDER)})
    (name,) = accept_all(project)
    report = project.report()
    assert (report["status"], report["findings"], report["accepted"]) == (0, [], 1)
    assert reqlint.check().findings == ()
    assert tomllib.loads(Path(ACCEPTED_FILE).read_text())[name]["reason"] == "Both stand"


def test_two_table_rows_are_accepted_without_touching_the_table(project):
    table = f"| ID | Requirement |\n|---|---|\n| K-1 | {ORDER} |\n| K-2 | {NO_ORDER} |\n"
    project.write({"a.md": table})
    assert len(accept_all(project)) == 1
    assert (project.report()["status"], Path("a.md").read_text()) == (0, table)


def test_only_a_staged_acceptance_counts_for_the_index(project):
    project.stage({"a.md": spec(ORDER, NO_ORDER)})
    accept_all(project, "--staged")
    assert project.new() != []
    project.stage({})
    assert project.new() == []


@pytest.mark.parametrize("cache", ["warm", "cold"])
def test_a_staged_finding_is_found_although_the_disk_differs(project, monkeypatch, cache):
    project.stage({"a.md": spec(LONG, SHORT)})
    project.write({"a.md": spec(LONG)})
    name = project.report("--staged")["findings"][0]["fingerprint"]
    if cache == "cold":
        monkeypatch.setenv("REQLINT_CACHE_DIR", str(project.root.parent / "cold"))
    assert project.reqlint("accept", name, "--reason", "Two products")[0] == 0
    status, output = project.reqlint("explain", name)
    assert status == 0
    for label in ("similarity", "entity overlap", "Passwords", "contradiction", "Two products"):
        assert label in output


def test_a_fingerprint_from_a_check_of_some_paths_is_found(project):
    project.write({"docs/a.md": spec(ORDER, NO_ORDER), "b.md": spec(NO_ORDER, prefix="B")})
    accept_all(project, "docs")
    assert ids(project.report()) == [["B-1", "K-1"], ["B-1", "K-2"]]


def test_a_fingerprint_of_a_project_in_a_subfolder_is_found(project):
    project.write({"one/a.md": spec(ORDER, NO_ORDER), "one/reqlint.toml": ""})
    accept_all(project, "one")
    assert project.new("one") == []


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["NAME", "0123456789ab", "--reason", "x"], "no finding has the fingerprint 0123456789ab"),
        (["K-1", "--reason", "x"], "is no fingerprint"),
        (["NAME", "--reason", " "], "give a reason"),
        (["NAME", "--prune"], "--prune alone"),
        (["--reason", "x"], "give fingerprints"),
    ],
)
def test_a_bad_command_accepts_nothing(project, arguments, complaint):
    project.write({"a.md": spec(ORDER, NO_ORDER)})
    name = project.report()["findings"][0]["fingerprint"]
    status, output = project.reqlint("accept", *(word.replace("NAME", name) for word in arguments))
    assert status == 2 and complaint in output
    assert not Path(ACCEPTED_FILE).exists()


def test_the_fingerprint_of_a_mended_pair_is_refused(project):
    project.write({"a.md": spec(ORDER, NO_ORDER)})
    name = project.report()["findings"][0]["fingerprint"]
    project.write({"a.md": spec(ORDER, BEEP)})
    assert project.reqlint("accept", name, "--reason", "Late")[0] == 2


def test_it_survives_moves_and_renumbering(project):
    project.write({"a.md": spec(ORDER, NO_ORDER)})
    accept_all(project)
    moved = {"x/b.md": spec(NO_ORDER, prefix="B", title="Shop"), "c.md": spec(ORDER, start=9)}
    project.write({"a.md": None, **moved})
    report = project.report()
    assert (report["findings"], report["accepted"], report["notes"]) == ([], 1, [])


@pytest.mark.parametrize("copy", ["a.md", "z.md"])
def test_it_never_covers_a_copy_and_pruning_accepts_nothing(project, copy):
    project.stage({"m.md": spec(ORDER, NO_ORDER)})
    accept_all(project)
    project.commit({})
    project.stage({copy: spec(NO_ORDER, start=3)})
    assert "Pruned 0" in project.reqlint("accept", "--prune")[1]
    assert (
        ids(project.report()) == ids(project.report("--staged")) == [["K-1", "K-3"], ["K-2", "K-3"]]
    )


def test_equal_copies_are_accepted_one_pair_at_a_time(project):
    project.write({"requirements.md": f"{ORDER}\n\n" * 3})
    for left in (3, 2, 1):
        findings = project.report()["findings"]
        assert len(findings) == left
        project.reqlint("accept", findings[-1]["fingerprint"], "--reason", "Emphasis")
        assert project.report()["findings"] == findings[:-1]


def test_accepting_the_ids_of_a_pair_does_not_accept_its_meaning(project):
    project.write({"a.md": spec(ORDER), "b.md": spec(NO_ORDER)})
    names = {found["rule"]: found["fingerprint"] for found in project.report()["findings"]}
    project.reqlint("accept", names["duplicate-id"], "--reason", "Imported")
    assert [found["rule"] for found in project.report()["findings"]] == ["contradiction"]


def test_it_lapses_with_the_words_and_is_then_pruned(project):
    project.write({"a.md": spec(LONG, SHORT, ORDER, NO_ORDER)})
    accept_all(project)
    project.write({"a.md": spec(LONG, SHORT.replace("8", "6"), ORDER, NO_ORDER)})
    report = project.report()
    assert (ids(report), len(stale(report))) == ([["K-1", "K-2"]], 1)
    assert "Pruned 1 stale acceptance." in project.reqlint("accept", "--prune")[1]
    report = project.report()
    assert (ids(report), report["accepted"], stale(report)) == ([["K-1", "K-2"]], 1, [])


def test_a_check_of_some_paths_calls_nothing_stale(project):
    project.write({"a.md": spec(ORDER, NO_ORDER), "b.md": spec(BEEP, prefix="B")})
    accept_all(project)
    assert project.report("b.md")["notes"] == []


@pytest.mark.parametrize("name", ["a.md", "renamed.md"])
def test_pruning_keeps_what_may_be_in_a_broken_file(project, name):
    project.write({"a.md": spec(ORDER, NO_ORDER)})
    accept_all(project)
    project.write({"a.md": None})
    project.write({name: spec(ORDER, NO_ORDER).encode("utf-16")})
    assert "Kept" in project.reqlint("accept", "--prune")[1]
    assert len(load_accepted(project.root)) == 1


def test_pruning_keeps_what_a_sparse_checkout_hides(project):
    project.write({"hidden/a.md": spec(ORDER, NO_ORDER)})
    accept_all(project)
    project.commit({})
    project.git("sparse-checkout", "set", ".reqlint")
    assert "Pruned 0" in project.reqlint("accept", "--prune")[1]


@pytest.mark.parametrize("file_existed", [False, True])
@pytest.mark.parametrize("same_pair", [False, True])
def test_two_branches_merge_cleanly(project, file_existed, same_pair):
    project.write({"a.md": spec(ORDER, NO_ORDER, LONG, SHORT, BEEP, NO_BEEP)})
    first, ours, theirs = (found["fingerprint"] for found in project.report()["findings"])
    theirs = ours if same_pair else theirs
    if file_existed:
        project.reqlint("accept", first, "--reason", "Early")
    fork = project.commit({})
    project.reqlint("accept", ours, "--reason", "Ours")
    project.commit({})
    project.git("switch", "-c", "topic", fork)
    project.reqlint("accept", theirs, "--reason", "Theirs")
    project.commit({})
    project.git("merge", "main")
    assert project.report()["accepted"] == len({ours, theirs}) + file_existed


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (b"version = 1\n", b"version = 1\n<<<<<<< HEAD\n", ":3: unresolved merge conflict"),
        (b"version = 1", b"version = 2", ":2: this reqlint reads version 1"),
        (b"version = 1", b"", ":1: the line `version = 1` is missing"),
        (b'"Both stand"', b'"Both', ":5: not valid TOML"),
        (b'"Both stand"', b"3", ":5: bad 'reason'"),
        (b'"Both stand"', b'"\xff"', ":5: this is not UTF-8"),
        (b'"contradiction"', b'"clash"', ":4: bad 'rule'"),
        (b".second", b".first", ":4: "),
        (b"text =", b"txt =", ":6: bad 'first'"),
        (b"version = 1\n", b"version = 1\n[[accepted]]\n", ":3: expected a fingerprint"),
    ],
)
def test_a_malformed_file_is_a_located_error_and_is_left_alone(project, old, new, complaint):
    project.write({"a.md": spec(ORDER, NO_ORDER)})
    (name,) = accept_all(project)
    damaged = Path(ACCEPTED_FILE).read_bytes().replace(old, new)
    project.stage({ACCEPTED_FILE: damaged})
    for command in ("check", "check --staged", "accept --prune", f"accept {name} --reason x"):
        status, output = project.reqlint(*command.split())
        assert status == 2 and ACCEPTED_FILE + complaint in output
    assert Path(ACCEPTED_FILE).read_bytes() == damaged


def test_comments_and_windows_line_ends_are_taken_in(project):
    project.write({"a.md": spec(ORDER, NO_ORDER)})
    accept_all(project)
    edited = Path(ACCEPTED_FILE).read_text().replace("\n\n", "\n\n# Ask legal\n")
    project.write({ACCEPTED_FILE: "\ufeff" + edited.replace("\n", "\r\n")})
    project.write({"b.md": spec(LONG, SHORT, prefix="B")})
    accept_all(project)
    assert project.report()["accepted"] == 2
    assert Path(ACCEPTED_FILE).read_text().count("# Ask legal\n") == 1


words = st.text(min_size=1).filter(str.strip)
sides = st.builds(Side, st.none() | words, words, st.lists(words).map(tuple), words)


@settings(max_examples=50)
@given(words, sides, sides)
def test_any_text_is_written_as_toml_and_read_back(reason, first, second):
    entry = Acceptance("0123456789ab", Rule.MISMATCH, reason, (first, second), line=4)
    content = rendered([entry])
    assert parse(content) == [entry]
    assert tomllib.loads(content.decode())["0123456789ab"]["reason"] == reason
