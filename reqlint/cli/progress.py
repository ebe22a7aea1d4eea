"""Progress on standard error, for work that turns out to be long."""

import sys
import time
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 1.0
LOG_EVERY_SECONDS = 10.0


class ProgressDisplay:
    """A bar on a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self._next_update = time.monotonic() + QUIET_SECONDS
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def __call__(self, task: str, done: int, total: int) -> None:
        now = time.monotonic()
        if now < self._next_update or done >= total:
            return
        if sys.stderr.isatty():
            self._bar = self._bar or _started_bar()
            self._bar.update(self._bar.task_ids[0], description=task, completed=done, total=total)
        elif total - done > 50:
            print(f"reqlint: {task}: {done:,} of {total:,}", file=sys.stderr)
            self._next_update = now + LOG_EVERY_SECONDS


def _started_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("")
    bar.start()
    return bar
