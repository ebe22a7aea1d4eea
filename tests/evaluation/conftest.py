import json
import shutil
from pathlib import Path

import pytest

from reqlint.cli.main import main


@pytest.fixture
def greenhouse(tmp_path, monkeypatch):
    """Six conflicting pairs and nine other requirements, model-written, in an empty project."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "reqlint.toml").touch()
    return Path(shutil.copytree(Path(__file__).parent / "greenhouse", "greenhouse"))


@pytest.fixture
def output(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        captured = capsys.readouterr()
        assert status == 0, captured.err
        return captured.out

    return run


@pytest.fixture
def result(output):
    return lambda *arguments: json.loads(output(*arguments, "--format", "json"))


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        assert main(list(map(str, arguments))) == 2
        message = capsys.readouterr().err
        assert "unexpected" not in message
        return message

    return run
