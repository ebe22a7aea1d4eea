"""The real clients: Neovim with the settings of the manual, and the VS Code extension."""

import json
import os
import re
import subprocess
import sysconfig
import zipfile
from pathlib import Path

import pytest

from benchmarks.editor import edit_to_diagnostic
from reqlint.history.accepted import load_accepted
from reqlint_server.actions import ACCEPT_PAIR
from tests.conftest import absent
from tests.server.specs import BEEP, LONG, NO_BEEP, conflicting_files, markdown, write

REPOSITORY = Path(__file__).parents[2]
EXTENSION = REPOSITORY / "server" / "vscode"


def test_neovim_marks_follows_mends_and_accepts_a_conflict(tmp_path, needs_program):
    neovim = needs_program("nvim")
    manual = (REPOSITORY / "docs" / "editors.md").read_text("utf-8")
    settings = write(tmp_path / "init.lua", re.search(r"(?s)```lua\n(.*?)```", manual)[1])
    root = tmp_path / "project"
    write(root / "reqlint.toml", "")
    write(root / "a.md", f"\ufeffNotes on 😀 and 水. {BEEP}\r\n")
    write(root / "b.md", markdown(K_2=NO_BEEP))
    environment = os.environ | {
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
        "XDG_STATE_HOME": str(tmp_path / "state"),
    }
    script = Path(__file__).with_name("neovim_session.lua")
    command = [neovim, "--headless", "--clean", "-n", "-u", settings, "-l", script]
    session = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert session.returncode == 0, session.stderr
    assert session.stdout.splitlines() == [BEEP, NO_BEEP]
    assert [entry.reason for entry in load_accepted(root)] == ["Two models of kettle"]


@pytest.fixture
def vsix():
    built = EXTENSION / "reqlint.vsix"
    return built if built.exists() else absent("The built extension")


def test_the_vsix_holds_its_code_and_asks_for_the_servers_command(vsix):
    with zipfile.ZipFile(vsix) as archive:
        manifest = json.loads(archive.read("extension/package.json"))
        code = archive.read(f"extension/{manifest['main'].removeprefix('./')}").decode()
    assert ACCEPT_PAIR in code


@pytest.mark.skipif(os.name != "posix", reason="makes programs by their mode")
def test_the_extension_finds_the_server_or_takes_a_path(tmp_path, vsix, needs_program):
    module = tmp_path / "locate.js"
    bundle = ["src/locate.ts", "--bundle", "--platform=node", f"--outfile={module}"]
    subprocess.run(["node_modules/.bin/esbuild", *bundle], cwd=EXTENSION, check=True)
    script = (
        "console.log(require(process.argv[1]).locateServer(process.argv[2], [process.argv[3]]))"
    )
    node, home, project = needs_program("node"), tmp_path / "home", tmp_path / "project"

    def located(setting=""):
        environment = os.environ | {"HOME": str(home), "PATH": str(tmp_path / "bin")}
        command = [node, "-e", script, module, setting, project]
        return subprocess.check_output(command, env=environment, text=True).strip()

    assert located() == "undefined"
    for folder in (home / ".local/bin", tmp_path / "bin", project / ".venv/bin"):
        write(folder / "reqlint-lsp", "").chmod(0o755)
        assert located() == str(folder / "reqlint-lsp")
    assert located("~/.local/bin/reqlint-lsp") == str(home / ".local/bin/reqlint-lsp")
    assert located("../bin/reqlint-lsp") == str(tmp_path / "bin/reqlint-lsp")
    assert located("tools/missing") == "undefined"


def test_the_benchmark_times_each_edit_but_no_server_that_cannot_check(tmp_path):
    conflicting_files(tmp_path)
    assert len(edit_to_diagnostic(tmp_path, "a.md", [markdown(P_1=LONG), markdown(K_1=BEEP)])) == 2
    write(tmp_path / "reqlint.toml", 'encoder-folder = "missing"\n')
    with pytest.raises(RuntimeError, match="encoder-folder"):
        edit_to_diagnostic(tmp_path, "a.md", [markdown(P_1=LONG)])
