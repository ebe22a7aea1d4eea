"""The action, and the workflows of the manual."""

import json
import os
import re
import sys
from pathlib import Path

import pytest
import yaml

from tests.history.projects import LONG, NO_ORDER, ORDER, PROGRAMS, SHORT, spec

SOURCE = Path(__file__).parents[2]
ACTION = yaml.safe_load((SOURCE / "action.yml").read_text())
_, WORKFLOW, PIPELINE = re.findall(
    r"```yaml\n(.*?)```", (SOURCE / "docs/hook-and-ci.md").read_text(), re.DOTALL
)


def test_actionlint_accepts_the_action_and_its_use(project, needs_program):
    # It checks the steps of workflows only, so the action's become one.
    steps = {
        "on": {
            "workflow_call": {"inputs": {name: {"type": "string"} for name in ACTION["inputs"]}}
        },
        "jobs": {"steps": {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}},
    }
    project.write(
        {
            "action.yml": (SOURCE / "action.yml").read_text(),
            ".github/workflows/use.yml": WORKFLOW.replace("OWNER/REPOSITORY@REVISION", "./"),
            ".github/workflows/steps.yml": yaml.safe_dump(steps),
        }
    )
    assert project.run(needs_program("actionlint")).stdout == ""


@pytest.mark.parametrize(
    ("schema", "content"),
    [("github-actions", json.dumps(ACTION)), ("gitlab-ci", PIPELINE)],
    ids=["action", "pipeline"],
)
def test_schemas(project, needs_module, schema, content):
    needs_module("check_jsonschema")
    project.write({"file.yml": content})
    arguments = ("-m", "check_jsonschema", "--builtin-schema", f"vendor.{schema}", "file.yml")
    assert "ok" in project.run(sys.executable, *arguments).stdout


@pytest.fixture
def before(project, monkeypatch):
    """The commit, with one conflict, before another was added."""
    monkeypatch.setenv("PATH", str(PROGRAMS), prepend=os.pathsep)
    commit = project.commit({"my docs/a.md": spec(ORDER, NO_ORDER)})
    project.git("update-ref", "refs/remotes/origin/main", commit)
    project.commit({"my docs/b.md": spec(LONG, SHORT, prefix="B")})
    return commit


@pytest.mark.parametrize(
    ("event", "verdict"),
    [
        (
            {"GITHUB_BASE_REF": "main", "SARIF_FILE": "o/r.sarif", "HTML_FILE": "r.html"},
            "1 new error",
        ),
        ({"GITHUB_EVENT_NAME": "push", "GITHUB_REF": "refs/heads/main"}, "1 new error"),
        ({"GITHUB_EVENT_NAME": "push", "GITHUB_REF": "refs/heads/x", "BEFORE": ""}, "1 new error"),
        ({"GITHUB_EVENT_NAME": "schedule"}, "2 errors"),
    ],
    ids=["pull request", "push", "push of a branch", "schedule"],
)
def test_the_actions_check(project, monkeypatch, before, event, verdict):
    (step,) = (step for step in ACTION["runs"]["steps"] if step.get("id") == "check")
    unset = dict.fromkeys(["ALL", "BASE", "SARIF_FILE", "HTML_FILE", "GITHUB_BASE_REF"], "")
    given = {"PATHS": "my docs\n", "FAIL_ON": "error", "DEFAULT_BRANCH": "main", "BEFORE": before}
    for name, value in (unset | given | event).items():
        monkeypatch.setenv(name, value)
    result = project.run("bash", "-eo", "pipefail", "-c", step["run"], check=False)
    assert result.returncode == 1 and f"{verdict} in 4 requirements" in result.stdout
    for report in filter(None, map(event.get, ("SARIF_FILE", "HTML_FILE"))):
        assert "my docs/b.md" in Path(report).read_text()


def test_the_pipelines_check(project, monkeypatch, before):
    monkeypatch.setenv("CI_MERGE_REQUEST_DIFF_BASE_SHA", before)
    job = yaml.safe_load(PIPELINE)["reqlint"]
    result = project.run("sh", "-c", job["script"][-1], check=False)
    assert result.returncode == 1 and "1 new error" in result.stderr
    assert len(json.loads(Path(job["artifacts"]["reports"]["codequality"]).read_text())) == 2
