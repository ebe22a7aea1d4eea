import json
import os
from pathlib import Path

import pytest

from reqlint.cli.main import main
from reqlint.errors import ReqlintError
from reqlint.paper.entities import general_tagger

SPECIFICATION = """\
# Harbour

- REQ-1: The crane shall lift a load of at least 2 tonnes.
- REQ-2: The gate shall open for lorries with a valid pass.
- REQ-3: The pilot boat shall carry a spare radio.
- REQ-4: Invoices shall list every berth that a ship used.
- REQ-5: The lighthouse shall flash twice in fog.
- REQ-6: Customs officers shall seal inspected containers.
- REQ-7: The ferry timetable shall be printed weekly.
- REQ-8: The crane shall lift a load of at least 2 kilograms.
"""


@pytest.fixture(scope="session")
def general():
    try:
        return general_tagger()
    except ReqlintError as error:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(str(error))


@pytest.fixture
def harbour(tmp_path, monkeypatch, needs_module):
    """A project under the paper profile, in which REQ-1 and REQ-8 conflict."""
    needs_module("sklearn")
    monkeypatch.chdir(tmp_path)
    Path("reqlint.toml").write_text('profile = "paper"\n')
    Path("requirements.md").write_text(SPECIFICATION)
    return Path("requirements.md")


@pytest.fixture
def configure():
    def write(embedding, **paper):
        lines = [f"{name.replace('_', '-')} = {json.dumps(to)}" for name, to in paper.items()]
        head = ['profile = "paper"', f'embedding = "{embedding}"', "[paper]"]
        Path("reqlint.toml").write_text("\n".join(head + lines))

    return write


@pytest.fixture
def conflicts(capsys):
    """The IDs of each pair that `check` reports."""

    def run(*options):
        status = main(["check", "--format", "json", *options])
        captured = capsys.readouterr()
        assert status != 2, captured.err
        findings = json.loads(captured.out)["findings"]
        assert {(each["rule"], each["severity"]) for each in findings} <= {("conflict", "error")}
        return [{side["id"] for side in each["sides"]} for each in findings if each["new"]]

    return run


@pytest.fixture
def refusal(capsys):
    def run(*options):
        assert main(["check", *options]) == 2
        message = capsys.readouterr().err
        assert "unexpected" not in message
        return message

    return run
