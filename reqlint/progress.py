"""How long work tells a front end how far it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Takes the task, the steps done and their total. It may raise to abandon the work."""


def silent(task: str, done: int, total: int) -> None:
    """The progress of a caller who wants none."""
