"""Writing to a terminal, where users' text must stay text."""

import os
import re
import sys
from collections.abc import Iterable

Styled = tuple[str, str]
"""Text and its rich style."""

# Control characters, line separators and the marks that reverse the direction of text.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# GitHub's runner obeys `::` at the start of a line, and `##[` anywhere.
RUNNER_COMMAND = re.compile(r"^\s*:(?=:)|#(?=#\[)")


def printable(text: str) -> str:
    """The text with nothing in it that a terminal or CI runner acts on; it keeps its length."""
    text = UNPRINTABLE.sub("\ufffd", text)
    return RUNNER_COMMAND.sub(lambda match: match[0][:-1] + "\ufffd", text)


def write(pieces: Iterable[Styled]) -> None:
    if not (sys.stdout.isatty() or os.environ.get("FORCE_COLOR")):
        sys.stdout.write("".join(text for text, _ in pieces))
        return
    from rich.console import Console
    from rich.text import Text

    Console(soft_wrap=True).print(Text.assemble(*pieces), end="")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
