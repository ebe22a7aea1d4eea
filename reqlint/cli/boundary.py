"""Runs a command as a process: the one place where errors become messages and exit codes."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable

from reqlint.errors import ReqlintError
from reqlint.reports.terminal import printable

COULD_NOT_CHECK = 2
# What a shell reports for a process that the signal ended.
INTERRUPTED = 130
PIPE_CLOSED = 141
# A check loads many tuples and frees few, so collecting as often as usual is wasted.
ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def guarded(command: Callable[[], int]) -> int:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Or Python would collect everything once more as it exits.
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Reports are UTF-8 wherever they are piped, and a file name need not be valid in it.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = command()
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except ReqlintError as error:
        return fail(str(error))
    except Exception as error:
        return fail(f"unexpected {type(error).__name__}: {error}{log_traceback()}")
    return status


def fail(message: str) -> int:
    print(f"reqlint: {printable(message)}", file=sys.stderr)
    return COULD_NOT_CHECK


def log_traceback() -> str:
    import tempfile
    import traceback

    try:
        with tempfile.NamedTemporaryFile(
            "w", prefix="reqlint-", suffix=".log", encoding="utf-8", errors="replace", delete=False
        ) as log:
            traceback.print_exc(file=log)
    except OSError:
        return ""
    return f" (details are in {log.name})"
