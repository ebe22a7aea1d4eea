import json

import pytest

from reqlint.cli.main import main


@pytest.fixture(autouse=True)
def kettle(tmp_path, monkeypatch):
    (tmp_path / "docs").mkdir()
    (tmp_path / "reqlint.toml").write_text("")
    (tmp_path / "docs/lid.md").write_text(
        "- FR-1: It must lock.\n- FR-2 (superseded): It must sing.\n- FR-3: 蓋を閉める\n", "utf-8"
    )
    (tmp_path / "base.yml").write_text("K-1: It must be flat.\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


def test_each_file_has_its_style_and_count(capsys):
    assert main(["list"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "base.yml: yaml, 1 requirement",
        "docs/lid.md: markdown, 2 requirements (1 not checked)",
        "3 requirements (1 not checked) in 2 files. Skipped 1 passage; --verbose says why.",
    ]


def test_verbose_shows_statements_and_skips(capsys):
    main(["list", "--verbose", "docs"])
    assert capsys.readouterr().out.splitlines()[1:4] == [
        "      1  FR-1: It must lock.",
        "      2  skipped: FR-2: marked as no longer in force",
        "      3  (not checked) FR-3: 蓋を閉める",
    ]


def test_json_paths_are_relative_to_the_current_folder(capsys, monkeypatch):
    monkeypatch.chdir("docs")
    main(["list", "--format", "json"])
    listing = json.loads(capsys.readouterr().out)
    keys = ("id", "path", "line", "column", "end_column", "checked")
    assert [tuple(side[key] for key in keys) for side in listing["requirements"]] == [
        ("FR-1", "lid.md", 1, 9, 22, True),
        ("FR-3", "lid.md", 3, 9, 14, False),
    ]
    assert (listing["version"], listing["problems"]) == (1, [])


def test_a_broken_file_is_listed_beside_the_others(capsys, tmp_path):
    (tmp_path / "base.yml").write_text("K-1: It must: be flat.\n")
    assert main(["list"]) == 2
    output = capsys.readouterr().out
    assert "base.yml:1: problem: invalid YAML" in output
    assert "docs/lid.md: markdown" in output


def test_finding_nothing_is_said_aloud(capsys, tmp_path):
    (tmp_path / "empty").mkdir()
    assert main(["list", "empty"]) == 0
    assert capsys.readouterr().out == "No requirements were found.\n"
