"""The committed project, installed from its Git URL as users install it."""

import os
import re
from pathlib import Path

import pytest

from tests.history.projects import HARMLESS, NO_ORDER, ORDER, PROGRAMS, spec

SOURCE = Path(__file__).parents[2]


def configuration(url, revision):
    manual = (SOURCE / "docs/hook-and-ci.md").read_text()
    example = re.search(r"```yaml\n(default_install.*?)```", manual, re.DOTALL)[1]
    return example.replace("REQLINT_GIT_URL", url).replace("REVISION", revision)


def pass_refuse_accept_pass(project, runner):
    project.run(runner, "install")
    project.stage({"a.md": spec(ORDER, HARMLESS)})
    project.git("commit", "-m", "Harmless")

    project.stage({"b.md": spec(NO_ORDER, prefix="B")})
    status, output = project.try_git("commit", "-m", "Clash")
    assert status == 1 and ORDER in output and NO_ORDER in output
    project.git("commit", "--no-verify", "-m", "Clash")
    everything = project.run(runner, "run", "--all-files", check=False)
    assert everything.returncode == 1 and "every finding counts" in everything.stdout
    project.git("reset", "--soft", "HEAD~1")

    project.reqlint(
        "accept", re.search(r"reqlint accept (\w+)", output)[1], "--reason", "Two shops"
    )
    project.stage({})
    status, output = project.try_git("commit", "-m", "Accepted")
    assert status == 0 and "1 accepted" in output


def test_pre_commit_installs_the_hook(project, tmp_path, monkeypatch):
    if not (SOURCE / ".git").exists():
        pytest.skip("this is not a Git checkout")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    project.git("config", "--global", "safe.directory", "*")
    revision = project.git("-C", str(SOURCE), "rev-parse", "HEAD")
    project.write({".pre-commit-config.yaml": configuration(SOURCE.as_uri(), revision)})
    pass_refuse_accept_pass(project, PROGRAMS / "pre-commit")


def test_prek_runs_the_hook(project, tmp_path, monkeypatch, needs_module):
    """With the published definition, but the installed reqlint: one installation is slow enough."""
    needs_module("prek")
    monkeypatch.setenv("PREK_HOME", str(tmp_path / "prek"))
    monkeypatch.setenv("PATH", str(PROGRAMS), prepend=os.pathsep)
    definition = (SOURCE / ".pre-commit-hooks.yaml").read_text().replace(": python", ": system")
    revision = project.commit({".pre-commit-hooks.yaml": definition})
    project.write({".pre-commit-config.yaml": configuration(project.root.as_uri(), revision)})
    pass_refuse_accept_pass(project, PROGRAMS / "prek")
