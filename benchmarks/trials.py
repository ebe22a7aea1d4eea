"""Each piece of work that is timed, as a whole process."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.corpus import git
from benchmarks.editor import edit_to_diagnostic

REPEATS = 5
EDITED = "trip-requirements.md"
KEEP = "- **TRIP-1**: The app shall keep a rider's trip history until the rider deletes it.\n"
# Only the verifier finds this conflict. The number makes each sentence one that is in no cache.
ERASE = "- **TRIP-2**: Records of past trips shall be erased automatically after {} days.\n"
LOAD_MODELS = """
from reqlint.progress import silent
from reqlint.rules.question import Question
from reqlint.similarity.encoder import Encoder
from reqlint.verifier import Verifier
list(Encoder("", silent).encode(["The door shall lock."]))
list(Verifier().answer([Question("", ("", ""), ("The door shall lock", "No door shall lock"))]))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0
    output: str = ""


def typical(costs: Iterable[Cost]) -> Cost:
    return sorted(costs)[REPEATS // 2]


class Trials:
    def __init__(self, root: Path, scratch: Path) -> None:
        self.root, self._scratch = root, scratch
        self._numbers = count(30)
        (root / EDITED).write_text(KEEP, "utf-8")
        git(root, "init")
        git(root, "add", "--all")
        git(root, "commit", "--message", "Add the requirements")

    def python(self, *arguments: str, cache: str = "warm", exits: Sequence[int] = (0,)) -> Cost:
        environment = os.environ | {"REQLINT_CACHE_DIR": str(self._scratch / cache)}
        output, errors = self._scratch / "output", self._scratch / "errors"
        with output.open("wb") as out, errors.open("wb") as err:
            started = time.perf_counter()
            process = subprocess.Popen(
                [sys.executable, *arguments], cwd=self.root, env=environment, stdout=out, stderr=err
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in exits:
            raise SystemExit(
                f"{arguments} exited {process.returncode}: {errors.read_text()[-500:]}"
            )
        return Cost(seconds, usage.ru_maxrss / 1000, output.read_text("utf-8"))

    def reqlint(self, *arguments: str, cache: str = "warm") -> Cost:
        """A real folder may hold a broken file, which is exit 2 beside a whole report."""
        cost = self.python(
            "-m", "reqlint", *arguments, "--format", "json", cache=cache, exits=(0, 1, 2)
        )
        if not cost.output:
            raise SystemExit((self._scratch / "errors").read_text())
        return cost

    def hook(self, exit_code: int) -> Cost:
        return self.python(
            str(Path(sys.executable).with_name("reqlint-hook")), "--staged", exits=[exit_code]
        )

    def baseline(self, listing: Cost) -> Cost:
        texts = [side["text"] for side in json.loads(listing.output)["requirements"]]
        (self._scratch / "statements.json").write_text(json.dumps(texts), "utf-8")
        script = Path(__file__).with_name("baseline.py")
        return self.python(str(script), str(self._scratch / "statements.json"))

    def conflicting_text(self, lines: int = 1) -> str:
        added = (ERASE.format(next(self._numbers)) for _ in range(lines))
        return KEEP + "".join(line.replace("-2", f"-{n}") for n, line in enumerate(added, 2))

    def conflicting_commit(self) -> Cost:
        self._stage(EDITED, self.conflicting_text())
        return self._then_reset(self.hook(exit_code=1))

    def irrelevant_commit(self) -> Cost:
        self._stage("main.py", f"print({next(self._numbers)})\n")
        return self._then_reset(self.hook(exit_code=0))

    def prose_commit(self) -> Cost:
        self._stage(EDITED, f"{KEEP}\nDraft {next(self._numbers)} of this page.\n")
        return self._then_reset(self.hook(exit_code=0))

    def check_after_edit(self) -> Cost:
        self._stage(EDITED, self.conflicting_text())
        return self._then_reset(self.reqlint("check", "--all"))

    def cold_check_of_ten_lines(self) -> Cost:
        self._stage(EDITED, self.conflicting_text(lines=10))
        return self._then_reset(self.reqlint("check", "--base", "HEAD", cache="cold-base"))

    def edit(self) -> Cost:
        texts = [self.conflicting_text() for _ in range(3 * REPEATS)]
        os.environ["REQLINT_CACHE_DIR"] = str(self._scratch / "warm")
        return Cost(median(edit_to_diagnostic(self.root, EDITED, texts)))

    def _stage(self, name: str, text: str) -> None:
        (self.root / name).write_text(text, "utf-8")
        git(self.root, "add", name)

    def _then_reset(self, cost: Cost) -> Cost:
        git(self.root, "reset", "--hard")
        return cost
