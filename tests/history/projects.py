"""Real Git repositories, and sentences whose conflicts are proved and so need no verifier."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from reqlint.cli.main import main
from reqlint_hooks.main import main as hook_main

ORDER = "Guests shall be able to place an order."
NO_ORDER = "Guests shall not be able to place an order."
LONG = "Passwords shall be at least 12 characters long."
SHORT = "Passwords shall be at most 8 characters long."
BEEP = "The kettle shall beep when the water boils."
NO_BEEP = "The kettle shall not beep when the water boils."
HARMLESS = "Invoices shall be archived in the ledger."
PROGRAMS = Path(sys.executable).parent


def spec(*statements, prefix="K", start=1, title="Requirements"):
    items = (f"- **{prefix}-{n}**: {text}\n" for n, text in enumerate(statements, start))
    return f"# {title}\n\n{''.join(items)}"


def new_pairs(report):
    """The texts of each new finding, in the order of its sides."""
    return [
        [side["text"] for side in found["sides"]] for found in report["findings"] if found["new"]
    ]


class Project:
    """Commands run in the current folder, which starts as the root."""

    def __init__(self, root, capsys):
        self.root = root
        self._capsys = capsys

    def run(self, *command, check=True):
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
        assert not (check and result.returncode), result.stdout + result.stderr
        return result

    def git(self, *arguments):
        return self.run("git", *arguments).stdout.strip()

    def try_git(self, *arguments):
        result = self.run("git", *arguments, check=False)
        return result.returncode, result.stdout + result.stderr

    def write(self, files):
        """None deletes a file."""
        for name, content in files.items():
            if content is None:
                Path(name).unlink()
            else:
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_bytes(content.encode() if isinstance(content, str) else content)

    def stage(self, files):
        self.write(files)
        self.git("add", "--all")

    def commit(self, files):
        self.stage(files)
        self.git("commit", "--no-verify", "--allow-empty", "-m", "Change")
        return self.git("rev-parse", "HEAD")

    def link_hooks(self):
        for name in ("pre-commit", "pre-merge-commit"):
            (self.root / ".git/hooks" / name).symlink_to(PROGRAMS / "reqlint-hook")

    def reqlint(self, *arguments):
        return self._captured(main, arguments)

    def hook(self, *arguments):
        return self._captured(hook_main, arguments)

    def report(self, *arguments):
        status = main(["check", "--format", "json", *arguments])
        output, errors = self._capsys.readouterr()
        assert output, errors
        return {"status": status, **json.loads(output)}

    def stdout(self, *arguments):
        main(arguments)
        return self._capsys.readouterr().out

    def new(self, *arguments):
        report = self.report(*arguments or ["--staged"])
        pairs = new_pairs(report)
        assert report["status"] == bool(pairs), report
        return pairs

    def _captured(self, command, arguments):
        status = command(arguments)
        return status, "".join(self._capsys.readouterr())


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHEAD_", "PRE_COMMIT")):
            monkeypatch.delenv(name)
    settings = tmp_path / "gitconfig"
    settings.write_text(
        "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n"
        '[protocol "file"]\nallow = always\n'
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    root = tmp_path / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    created = Project(root, capsys)
    created.git("init")
    return created
