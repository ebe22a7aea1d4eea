import json
import os
import resource
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from reqlint.cache import DATABASE, Cache, key_of
from reqlint.cli.main import main
from tests.server.editor import Editor

EXAMPLES = Path(__file__).parents[2] / "examples"
HOOK = "reqlint_hooks.main", "--all"
ENDLESS_WRITER = """
import os, pathlib, sys
from reqlint.cache import Cache
cache = Cache(pathlib.Path(sys.argv[1]))
for round in range(10_000):
    cache.put({os.urandom(16): os.urandom(2000) for _ in range(50)})
    print(flush=True)
"""


def start_check(cache, program=("reqlint", "check"), **options):
    command = [sys.executable, "-m", *program, "--format", "json"]
    environment = os.environ | {"REQLINT_CACHE_DIR": str(cache)} | options.pop("env", {})
    return subprocess.Popen(
        command, cwd=EXAMPLES, env=environment, stdout=subprocess.PIPE, **options
    )


def report_of(process):
    output, _ = process.communicate()
    assert process.returncode == 1
    return json.loads(output)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return report_of(start_check(tmp_path_factory.mktemp("fresh")))


def test_eight_processes_share_a_new_cache(tmp_path, expected):
    processes = [start_check(tmp_path, env={"PYTHONHASHSEED": str(seed)}) for seed in range(8)]
    assert list(map(report_of, processes)) == [expected] * 8


def test_eight_hooks_and_an_editor_share_a_new_cache(tmp_path, expected):
    environment = os.environ | {"REQLINT_CACHE_DIR": str(tmp_path)}
    file = EXAMPLES / "operations.yaml"
    with Editor(EXAMPLES, env=environment) as editor:
        editor.open(file)
        hooks = [start_check(tmp_path, HOOK) for _ in range(8)]
        assert [report_of(hook)["findings"] for hook in hooks] == [expected["findings"]] * 8
        shown = editor.until(lambda: editor.diagnostics.get(file.as_uri()))
    assert len(shown) == len(expected["findings"])


def test_a_killed_writer_leaves_a_cache_that_works(tmp_path, expected):
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS_WRITER, tmp_path], stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.read(5)
        writer.kill()
    assert report_of(start_check(tmp_path)) == expected
    assert recovers(tmp_path)


def recovers(folder):
    Cache(folder).put({b"key": b"value"})
    return Cache(folder).get([b"key"]) == {b"key": b"value"}


def test_a_cache_that_is_no_database_is_replaced(tmp_path, expected):
    (tmp_path / DATABASE).write_bytes(b"not a database" * 500)
    assert report_of(start_check(tmp_path)) == expected
    assert recovers(tmp_path)


def test_damaged_entries_are_not_believed(tmp_path, expected):
    report_of(start_check(tmp_path))
    with sqlite3.connect(tmp_path / DATABASE) as connection:
        assert connection.execute("UPDATE entries SET value = zeroblob(length(value))").rowcount
    connection.close()
    assert report_of(start_check(tmp_path)) == expected


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, expected):
    (tmp_path / "file").touch()
    assert report_of(start_check(tmp_path / "file" / "cache")) == expected


def test_a_full_disk_changes_no_finding(tmp_path, expected):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    environment = {"PYTHONDONTWRITEBYTECODE": "1"}
    assert report_of(start_check(tmp_path, preexec_fn=little_room, env=environment)) == expected


def test_past_its_limit_the_cache_drops_the_oldest(tmp_path):
    cache = Cache(tmp_path, megabytes=1)
    keys = [key_of(str(number)) for number in range(60)]
    for key in keys:
        cache.put({key: bytes(50_000)})
    assert list(cache.get([keys[0], keys[-1]])) == [keys[-1]]
    cache.close()
    assert (tmp_path / DATABASE).stat().st_size < 1.1 * 2**20


def test_clear_removes_the_cache_and_nothing_beside_it(tmp_path, monkeypatch):
    monkeypatch.setenv("REQLINT_CACHE_DIR", str(tmp_path))
    assert recovers(tmp_path)
    (tmp_path / "notes.txt").touch()
    assert main(["cache", "clear"]) == 0
    assert os.listdir(tmp_path) == ["notes.txt"]
