"""Each stated limit, in a process whose memory and processor time are capped."""

import json
import resource
import subprocess
import sys

import pytest

from reqlint.readers.limits import MAX_FILE_BYTES

ITEM = "- **K-1**: The kettle shall beep.\n"
# Far above linear work, and far below quadratic.
CAPS = {resource.RLIMIT_DATA: 1 << 30, resource.RLIMIT_CPU: 100}


def capped():
    for kind, most in CAPS.items():
        resource.setrlimit(kind, (most, most))


@pytest.mark.parametrize(
    ("name", "make", "status", "said"),
    [
        ("a.md", lambda: ITEM.ljust(MAX_FILE_BYTES + 1), 2, "larger than 16 MiB"),
        ("a.md", lambda: ITEM + "- " * 1_000_000 + "Boil.", 2, "nested more than 64"),
        ("requirements.yml", lambda: "text: It shall boil.\nx: " + "[" * 1_000_000, 2, "nest"),
        ("a.md", lambda: "It shall " + "boil " * 2_000_000, 0, "over 2000 characters"),
        ("a.md", lambda: f"{ITEM}\n" + "Tea is hot. " * 900_000, 0, "K-1"),
        ("a.md", lambda: "".join(ITEM.replace("1", str(n)) for n in range(20_000)), 0, "K-19999"),
    ],
    ids=["size", "deep-list", "deep-yaml", "10-mb-sentence", "10-mb-line", "many-items"],
)
def test_a_limit_holds_under_caps(tmp_path, name, make, status, said):
    (tmp_path / name).write_text(make())
    command = [sys.executable, "-m", "reqlint", "list", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, preexec_fn=capped)
    assert done.returncode == status, done.stderr
    assert said in json.dumps(json.loads(done.stdout))
