import random

import pytest

from tests.history.projects import (
    BEEP,
    HARMLESS,
    LONG,
    NO_BEEP,
    NO_ORDER,
    ORDER,
    SHORT,
    new_pairs,
    spec,
)

OLD = spec(ORDER, LONG, NO_ORDER, SHORT)
AS_YAML = "requirements:\n" + "".join(
    f"  - id: K-{n}\n    text: {text}\n" for n, text in enumerate([ORDER, LONG, NO_ORDER, SHORT], 1)
)
STOP = "It shall stop within one cycle."


@pytest.mark.parametrize(
    "change",
    [
        pytest.param({"a.md": None, "docs/b.md": OLD}, id="rename"),
        pytest.param(
            {"a.md": spec(ORDER, LONG), "b.md": spec(NO_ORDER, SHORT, start=3)}, id="split"
        ),
        pytest.param({"a.md": spec(SHORT, NO_ORDER, LONG, ORDER)}, id="reorder"),
        pytest.param({"a.md": OLD.replace(" shall ", "\n  shall ")}, id="rewrap"),
        pytest.param({"a.md": OLD.replace("K-", "REQ-10")}, id="renumber"),
        pytest.param({"a.md": OLD.replace("\n", "\r\n")}, id="line ends"),
        pytest.param({"a.md": OLD.replace("# Requirements", "# Web shop")}, id="title"),
        pytest.param({"a.md": None, "requirements.yaml": AS_YAML}, id="to YAML"),
        pytest.param({"a.md": OLD.replace("long.", "long")}, id="full stops"),
        pytest.param({"a.md": OLD + f"- **K-9**: {HARMLESS}\n"}, id="unrelated"),
    ],
)
def test_nothing_is_new_after(project, change):
    project.commit({"a.md": OLD})
    project.stage(change)
    assert project.new("--staged") == project.new("--base", "HEAD") == []
    assert len(project.new("--all")) == 2


def test_any_rearrangement_shows_just_the_planted_conflict(project):
    project.commit({"0.md": spec(ORDER, LONG, NO_ORDER, SHORT, BEEP), "1.md": "", "2.md": ""})
    for seed in range(6):
        chance = random.Random(seed)
        planted = [NO_BEEP] * (seed % 2)
        texts = [ORDER, LONG, NO_ORDER, SHORT, BEEP, *planted]
        chance.shuffle(texts)
        cuts = [0, *sorted(chance.choices(range(len(texts)), k=2)), None]
        project.stage(
            {f"{n}.md": spec(*texts[cuts[n] : cuts[n + 1]], prefix="KLM"[n]) for n in range(3)}
        )
        assert project.new() == [[text, BEEP] for text in planted]


def test_many_unrelated_additions_change_no_old_pair_whatever_the_cache_holds(project, monkeypatch):
    project.commit({"a.md": OLD})
    before = project.report()["findings"]
    project.stage(
        {"valves.md": spec(*(f"Valve {n} shall close." for n in range(1000)), prefix="V")}
    )
    warm = project.report("--staged")
    assert (warm["status"], warm["findings"], warm["requirements"]) == (0, [], 1004)
    assert project.report()["findings"] == before
    project.stage({"valves.md": spec(HARMLESS, BEEP, NO_BEEP, prefix="V")})
    warm = project.report("--staged")
    monkeypatch.setenv("REQLINT_CACHE_DIR", str(project.root.parent / "cold"))
    assert project.report("--staged") == warm


def test_swapping_one_conflict_for_another_is_new(project):
    project.commit({"a.md": spec(ORDER, NO_ORDER)})
    project.stage({"a.md": spec(BEEP, NO_BEEP)})
    assert project.new() == [[NO_BEEP, BEEP]]


def test_a_swap_is_new_in_the_same_mould_too(project):
    project.commit({"a.md": spec(ORDER, NO_ORDER)})
    project.stage({"a.md": spec(ORDER, NO_ORDER).replace("place an order", "delete a review")})
    assert len(project.new()) == 1


def test_turning_a_bound_round_is_no_rewording(project):
    project.commit({"a.md": spec(SHORT, SHORT.replace("8", "12"))})
    project.stage({"a.md": spec(SHORT, LONG)})
    assert project.new() == [[LONG, SHORT]]


def test_the_changed_side_comes_first(project):
    project.commit({"z.md": spec(ORDER)})
    project.stage({"a.md": spec(NO_ORDER, prefix="A")})
    assert project.new() == [[NO_ORDER, ORDER]]


def test_only_the_copy_of_an_old_side_is_new(project):
    project.commit({"m.md": spec(ORDER, NO_ORDER)})
    project.stage({"a.md": spec(NO_ORDER, prefix="A")})
    new = [found for found in project.report("--staged")["findings"] if found["new"]]
    assert sorted((found["rule"], found["sides"][0]["id"]) for found in new) == [
        ("contradiction", "A-1"),
        ("duplicate", "A-1"),
    ]


def test_a_heading_that_brings_two_scopes_together_is_new(project):
    project.commit({"a.md": f"## Pump\n\n- **K-1**: {STOP}\n\n## Heater\n\n- **K-2**: {STOP}\n"})
    assert project.new("--all") == []
    project.stage({"a.md": f"## Pump\n\n- **K-1**: {STOP}\n\n## Pump\n\n- **K-2**: {STOP}\n"})
    assert project.new() == [[STOP, STOP]]


def test_removing_the_link_that_excused_a_pair_is_new(project):
    items = f"requirements:\n- id: K-1\n  text: {BEEP}\n- id: K-2\n  text: {BEEP}\n"
    project.commit({"requirements.yaml": f"{items}  parent: K-1\n"})
    assert project.new("--all") == []
    project.stage({"requirements.yaml": items})
    assert project.new() == [[BEEP, BEEP]]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (spec(LONG, SHORT).replace("Passwords", "Passwrods"), spec(LONG, SHORT)),
        (spec(LONG, SHORT), spec(LONG, "Passwords must be no more than 8 characters long.")),
        (f"{LONG}\n\n{SHORT}\n".replace("long", "lnog"), f"{LONG}\n\n{SHORT}\n"),
        (spec(LONG, SHORT).replace("long", "lnog"), spec(LONG, SHORT, start=7)),
    ],
    ids=["typo", "rewording", "typo without IDs", "typo and renumbering"],
)
def test_other_words_for_an_old_pair_are_old(project, before, after):
    project.commit({"requirements.md": before})
    project.stage({"requirements.md": after})
    report = project.report("--staged")
    assert (report["status"], [found["new"] for found in report["findings"]]) == (0, [False])


def test_another_number_is_new(project):
    project.commit({"a.md": spec(LONG, SHORT)})
    project.stage({"a.md": spec(LONG, SHORT.replace("8", "6"))})
    assert project.new() == [[SHORT.replace("8", "6"), LONG]]


def test_a_small_edit_that_makes_a_conflict_is_new(project):
    project.commit({"a.md": spec(LONG, SHORT.replace("8", "64"))})
    project.stage({"a.md": spec(LONG, SHORT)})
    assert project.new() == [[SHORT, LONG]]


def test_an_id_is_newly_used_twice_only_once(project):
    project.commit({"a.md": spec(ORDER), "b.md": spec(BEEP, start=2)})
    project.stage({"b.md": spec(BEEP)})
    assert project.new() == [[BEEP, ORDER]]
    project.commit({})
    project.stage({"b.md": spec(HARMLESS)})
    assert project.new() == []
    project.stage({"a.md": spec(ORDER, start=5), "b.md": spec(BEEP, start=5)})
    assert project.new() == []
    project.stage({"a.md": spec(ORDER), "b.md": spec(BEEP), "c.md": spec(LONG)})
    assert project.new() == [[LONG, ORDER]]


def test_a_later_feature_contradicts_an_earlier_without_sharing_its_ids(project):
    def feature(text):
        return f"# Feature Specification: Shop\n\n## Requirements\n\n- **FR-001**: {text}\n"

    project.commit({"specs/001-a/spec.md": feature(ORDER)})
    project.stage({"specs/009-b/spec.md": feature(NO_ORDER)})
    assert project.new() == [[NO_ORDER, ORDER]]


def test_the_summary_counts_the_old_findings_that_still_stand(project):
    project.commit({"a.md": OLD})
    project.stage({"b.md": spec(HARMLESS, prefix="B")})
    unaware = project.report("--staged")
    project.reqlint("check")
    assert project.report("--staged") == unaware
    assert project.reqlint("check", "--staged") == (
        0,
        "No new conflicts in 5 requirements (staged files against HEAD); 2 old findings known.\n",
    )
    project.stage({"a.md": spec(ORDER, LONG, NO_ORDER)})
    assert "; 1 old finding known." in project.reqlint("check", "--staged")[1]


def test_new_settings_make_no_old_pair_new(project):
    project.commit({"a.md": OLD, "reqlint.toml": '[rules]\ncontradiction = "off"\n'})
    project.stage(
        {"a.md": OLD.replace("# Req", "# Shop req"), "reqlint.toml": "[thresholds]\nclose = 0.7\n"}
    )
    assert project.new() == []


def test_a_newly_included_file_is_new(project):
    files = {"a.md": spec(ORDER), "b.md": spec(NO_ORDER, prefix="B")}
    project.commit({**files, "reqlint.toml": 'exclude = ["b.md"]\n'})
    project.stage({"reqlint.toml": ""})
    assert project.new() == [[NO_ORDER, ORDER]]


def test_bad_settings_stop_their_commit_but_not_the_one_that_mends_them(project):
    project.commit({"a.md": OLD})
    project.stage({"reqlint.toml": '\nexlude = ["b.md"]\n'})
    status, output = project.reqlint("check", "--staged")
    assert status == 2 and "reqlint.toml:2: unknown setting 'exlude'" in output
    project.commit({})
    project.stage({"reqlint.toml": 'exclude = ["b.md"]\n'})
    assert project.new() == []


def test_a_pattern_that_matches_nothing_warns(project):
    project.stage({"a.md": spec(ORDER), "reqlint.toml": 'include = ["a.md", "spces/**"]\n'})
    report = project.report("--staged")
    assert report["status"] == 0
    assert [note["message"] for note in report["notes"]] == [
        "the `include` pattern 'spces/**' matches no file"
    ]


def test_a_broken_file_stops_only_the_change_that_touches_it(project):
    broken = f"requirements:\n- id: Y-1\n  text: [{HARMLESS}\n"
    project.commit({"a.md": spec(ORDER), "requirements.yaml": broken})
    project.stage({"a.md": spec(ORDER, BEEP)})
    report = project.report("--staged")
    assert (report["status"], report["problems"]) == (0, [])
    assert [note["path"] for note in report["notes"]] == ["requirements.yaml"]
    project.stage({"a.md": spec(ORDER, NO_ORDER), "requirements.yaml": f"{broken}\n"})
    report = project.report("--staged")
    assert (report["status"], new_pairs(report)) == (2, [[NO_ORDER, ORDER]])
    assert [problem["path"] for problem in report["problems"]] == ["requirements.yaml"]
