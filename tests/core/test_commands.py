import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import reqlint
from reqlint.cli.boundary import guarded
from reqlint.cli.main import main
from reqlint.config import load_settings
from reqlint.model import Rule

ROOT = Path(__file__).parents[2]
CONFLICT = "- **K-1**: The kettle shall beep.\n- **K-2**: The kettle shall not beep.\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kettle.md").write_text(CONFLICT)
    return tmp_path


def test_the_examples_show_their_three_conflicts(monkeypatch):
    monkeypatch.chdir(ROOT)
    report = reqlint.check(["examples"])
    found = [(finding.rule, *(side.id for side in finding.sides)) for finding in report.findings]
    assert found == [
        ("contradiction", "OPS-1", "ACC-1"),
        ("mismatch", "OPS-2", "RENT-1"),
        ("contradiction", "OPS-3", "ACC-3"),
    ]
    assert report.findings[0].sides[0].path == "examples/operations.yaml"


def test_text_gives_both_places_the_marked_words_and_a_summary(project, capsys):
    assert main(["check"]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert lines[:4] == [
        'error[contradiction]: "shall beep" cannot hold together with "shall not beep"',
        "  --> kettle.md:2:12  K-2",
        "    | The kettle shall not beep.",
        "    |            ^^^^^^^^^^^^^^",
    ]
    assert lines[-1] == "1 error in 2 requirements."


def test_json_paths_are_relative_to_the_current_folder(project, monkeypatch, capsys):
    (project / "reqlint.toml").touch()
    (project / "below").mkdir()
    monkeypatch.chdir("below")
    assert main(["check", "..", "--format", "json", "--fail-on", "never"]) == 0
    (finding,) = json.loads(capsys.readouterr().out)["findings"]
    side = finding["sides"][0]
    assert [side[key] for key in ("path", "line", "column", "end_column")] == [
        "../kettle.md",
        2,
        12,
        38,
    ]


def test_a_broken_file_is_a_problem_beside_the_findings(project, capsys):
    (project / "requirements.yaml").write_text("requirements:\n- id: A-1\n  text: [It shall\n")
    assert main(["check", "--format", "json"]) == 2
    report = json.loads(capsys.readouterr().out)
    assert len(report["findings"]) == 1
    assert [problem["path"] for problem in report["problems"]] == ["requirements.yaml"]


def test_settings_may_be_an_inline_table_of_pyproject(project, capsys):
    (project / "pyproject.toml").write_text('[tool]\nreqlint = { exclude = ["*.md"] }\n')
    assert main(["check"]) == 0


def test_finding_no_requirements_is_said_aloud(project, capsys):
    (project / "kettle.md").write_text("You must install the tools first.\n")
    assert main(["check"]) == 0
    assert "found no requirements" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('\nexlude = ["a"]', "reqlint.toml:2: unknown setting 'exlude'; did you mean 'exclude'?"),
        (
            "[rules]\noverlapp = 'off'",
            "reqlint.toml:2: unknown rule 'overlapp'; did you mean 'overlap'?",
        ),
        (
            "[rules]\noverlap = false",
            "reqlint.toml:2: 'overlap' must be one of error, warning, off",
        ),
        ("[thresholds]\nerror = 90", "reqlint.toml:2: 'error' must lie from 0 to 1"),
        ("include = 'docs'", "reqlint.toml:1: 'include' must be a list of strings"),
        ("tool = 1", "reqlint.toml:1: 'tool' must be a table"),
        ("exclude = []\n[tool.reqlint]", "reqlint.toml:2: unknown setting 'tool'"),
        ('version = "1"', "reqlint.toml:1: 'version' must be a whole number"),
        ("rules = 3", "reqlint.toml:1: 'rules' must be a table"),
        ("version = 2", "reqlint.toml:1: this reqlint reads settings of version 1"),
        ("include = [", "reqlint.toml is not valid TOML"),
    ],
)
def test_a_bad_setting_is_one_located_line(project, capsys, content, message):
    (project / "reqlint.toml").write_text(content)
    assert main(["check"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_settings_are_read_from_pyproject_as_windows_saves_it(project):
    content = "\ufeff[project]\r\nname = 'x'\r\n[tool.reqlint.rules]\r\nmismatch = 'warning'\r\n"
    (project / "pyproject.toml").write_bytes(content.encode())
    assert load_settings(project).rules[Rule.MISMATCH] == "warning"


def test_a_missing_path_is_one_line(project, capsys):
    assert main(["check", "nowhere"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "nowhere" in line


def test_compare_exits_1_on_a_conflict_and_0_without(project, capsys):
    assert main(["compare", "Fans shall spin.", "Fans shall not spin.", "--format", "json"]) == 1
    assert json.loads(capsys.readouterr().out)["findings"][0]["rule"] == "contradiction"
    assert main(["compare", "Fans shall spin.", "Invoices shall be numbered."]) == 0
    assert main(["compare", "Fans shall spin.", " "]) == 2


@pytest.mark.parametrize("rule", Rule)
def test_every_rule_explains_itself(rule, capsys):
    assert main(["explain", rule]) == 0
    title, _, purpose, *_ = capsys.readouterr().out.splitlines()
    assert title.startswith(rule)
    assert purpose


def test_an_unexpected_error_is_one_line_and_a_log(capsys):
    assert guarded(lambda: 1 // 0) == 2
    (line,) = capsys.readouterr().err.splitlines()
    log = Path(line.rpartition(" ")[2].rstrip(")"))
    assert "Traceback" in log.read_text()
    log.unlink()


def test_a_closed_pipe_ends_quietly(project):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [sys.executable, "-m", "reqlint", "list"], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_during_long_work_ends_quietly(project):
    items = (f"- **S-{n}**: Siren {n} shall sound {'and flash ' * 30}twice.\n" for n in range(9000))
    (project / "sirens.md").write_text("".join(items))
    with subprocess.Popen(
        [sys.executable, "-m", "reqlint", "check"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        assert "Embedding" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 130)
