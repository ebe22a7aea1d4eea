"""Slow and missing models, floods of edits, and the end of a session."""

import itertools
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from reqlint.progress import silent
from reqlint.similarity.download import pinned_folder
from tests.server.editor import PATIENCE, Editor, folder
from tests.server.specs import (
    BEEP,
    CONTRADICTION,
    LONG,
    NO_BEEP,
    SHORT,
    UNRELATED,
    command_line_report,
    conflicting_files,
    markdown,
    marks_of_editor,
    marks_of_report,
    write,
    yaml,
)

PUBLISH = "textDocument/publishDiagnostics"
# Run by the server's interpreter as it starts: the model library prints, then waits for a file.
SLOW_AND_NOISY_IMPORT = """
import os, sys, time

def on_event(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print("noise from Python", flush=True)
        os.write(1, b"noise from C\\n")
        open({waiting!r}, "w").close()
        while not os.path.exists({gate!r}):
            time.sleep(0.01)

sys.addaudithook(on_event)
"""


class HeldModel:
    def __init__(self, home):
        self._gate, self._waiting = home / "gate", home / "waiting"
        script = SLOW_AND_NOISY_IMPORT.format(gate=str(self._gate), waiting=str(self._waiting))
        write(home / "sitecustomize.py", script)
        search = [str(home), *filter(None, [os.environ.get("PYTHONPATH")])]
        self.env = os.environ | {"PYTHONPATH": os.pathsep.join(search)}

    def wait_until_wanted(self, editor):
        deadline = time.monotonic() + PATIENCE
        while not self._waiting.exists():
            assert time.monotonic() < deadline and editor.process.poll() is None
            time.sleep(0.01)

    def release(self):
        self._gate.touch()


@pytest.fixture
def model(tmp_path_factory):
    return HeldModel(tmp_path_factory.mktemp("held"))


def test_a_thousand_edits_while_the_model_loads(tmp_path, model):
    write(tmp_path / "a.md", markdown(K_1=BEEP, P_1=LONG))
    b = write(tmp_path / "b.yaml", yaml(F_1=UNRELATED))
    final = yaml(K_2=NO_BEEP, P_2=SHORT)
    cold = model.env | {"REQLINT_CACHE_DIR": str(tmp_path / ".cache")}
    with Editor(tmp_path, env=cold) as editor:
        editor.open(b)
        model.wait_until_wanted(editor)
        for count in range(1000):
            editor.change(b, final[: count % len(final)] + '"[' * (count % 2))
        editor.change(b, final)
        editor.save(b)
        cancelled = editor.send_request("workspace/symbol", {"query": ""})
        editor.notify("$/cancelRequest", {"id": cancelled})
        assert editor.response(cancelled)
        assert editor.ask("definition", b, 2) == []
        editor.until(lambda: "Reading: " in str(editor.sent("$/progress")))
        assert editor.sent(PUBLISH) == []

        model.release()
        report = command_line_report(write(b, final).parent)
        assert len(report["findings"]) == 2
        editor.until(lambda: marks_of_editor(editor) == marks_of_report(tmp_path, report))
        versions = [each["version"] for each in editor.sent(PUBLISH) if each["uri"] == b.as_uri()]
        assert versions == [1002]
        assert editor.messages() == []


def test_a_check_from_the_cache_still_loads_the_model_for_the_first_edit(tmp_path, model):
    a, b = conflicting_files(tmp_path)
    command_line_report(tmp_path)
    with Editor(tmp_path, env=model.env) as editor:
        editor.expect({a: CONTRADICTION, b: CONTRADICTION})
        model.wait_until_wanted(editor)
        editor.request("shutdown")
        editor.notify("exit")
        assert editor.process.wait(PATIENCE) == 0


def test_open_files_come_first_in_a_long_first_check(tmp_path):
    valves = {f"V_{number}": f"Valve {number} shall close." for number in range(250)}
    rest = write(tmp_path / "a.md", markdown(**valves, K_2=NO_BEEP))
    opened = write(tmp_path / "z.md", markdown(P_1=LONG, P_2=SHORT, K_1=BEEP))
    cold = os.environ | {"REQLINT_CACHE_DIR": str(tmp_path / ".cache")}
    # The folder is given after the file, so that no check can start without it.
    with Editor(env=cold) as editor:
        editor.until(lambda: editor.progress("end"))
        editor.open(opened, "")
        editor.checked(opened)
        editor.change(opened, opened.read_text())
        event = {"added": [folder(tmp_path)], "removed": []}
        editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})
        editor.expect({opened: CONTRADICTION * 3, rest: CONTRADICTION})
        counts = [len(each["diagnostics"]) for each in editor.sent(PUBLISH)]
        assert counts == [0, 2, 3, 1]


def test_a_missing_model_is_one_message_and_a_save_tries_again(tmp_path):
    a, b = conflicting_files(tmp_path)
    write(tmp_path / "reqlint.toml", 'encoder-folder = ".encoder"\n')
    with Editor(tmp_path, pollSeconds=0.05) as editor:
        editor.open(a)
        for blank_lines in range(3):
            editor.change(a, markdown(K_1=BEEP) + "\n" * blank_lines)
            editor.save(a)
            assert editor.checked(a) == []
        assert "could not check" in editor.ask("hover", a, 0)["contents"]["value"]
        (message,) = editor.messages()
        assert "encoder-folder must hold" in message

        (tmp_path / ".encoder").symlink_to(pinned_folder(silent))
        editor.save(a)
        editor.expect({a: CONTRADICTION, b: CONTRADICTION})
        assert editor.messages() == [message]


def test_the_server_ends_with_its_pipe_even_while_a_model_loads(tmp_path, model):
    conflicting_files(tmp_path)
    with Editor(tmp_path, env=model.env, debounce=1) as editor:
        assert "unknown initialization option 'debounce'" in editor.messages()[0]
        model.wait_until_wanted(editor)
        editor.process.stdin.close()
        assert editor.process.wait(PATIENCE) == 1


@pytest.mark.skipif(os.name != "posix", reason="Windows has only the pipe to go by")
def test_the_server_ends_with_its_client_even_if_the_pipe_stays_open():
    client = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with client, Editor(initialize={"processId": client.pid}) as editor:
        client.communicate(b"\n")
        assert editor.process.wait(PATIENCE) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_stays_level_over_many_edits(tmp_path):
    a, _ = conflicting_files(tmp_path)
    prose = "Some notes on kettles. " * 10_000
    edits = itertools.count()

    def megabytes_after(count):
        for edit in itertools.islice(edits, count):
            editor.change(a, f"{markdown(K_1=BEEP)}\n```\n{edit} {prose}\n```\n")
            editor.checked(a)
        pages = Path(f"/proc/{editor.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20

    with Editor(tmp_path, debounceSeconds=0) as editor:
        editor.open(a)
        settled = megabytes_after(50)
        # To keep each version of the text would take 44 MB.
        assert megabytes_after(200) - settled < 20
