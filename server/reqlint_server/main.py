"""`reqlint-lsp`: the language server, on standard input and output."""

import argparse
import gc
import logging
import os
import signal
import sys
from typing import BinaryIO, NoReturn

from reqlint import __version__

# Each check makes and drops tuples by the ten thousand, with no cycles. At Python's 700, the
# collector walks the whole project every other keystroke.
ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def main() -> NoReturn:
    parser = argparse.ArgumentParser(
        prog="reqlint-lsp", description="The reqlint language server. An editor starts it."
    )
    parser.add_argument("--version", action="version", version=f"reqlint-lsp {__version__}")
    parser.add_argument("--stdio", action="store_true", help="the default and only transport")
    parser.parse_args()
    protocol_output = _reserve_standard_output()
    logging.basicConfig(level=logging.ERROR)
    # A KeyboardInterrupt would wait for the thread that reads standard input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    # An edit's products are small. On a busy machine OpenBLAS's threads spin longer than they help.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from reqlint_server.features import server

    server.start_io(sys.stdin.buffer, protocol_output)
    # A normal exit would wait for a model or a download. The cache survives being cut off.
    os._exit(0 if server.was_shut_down else 1)


def _reserve_standard_output() -> BinaryIO:
    """From here on, what any library prints, in Python or in C, goes to standard error."""
    reserved = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    return reserved
