"""How much is read. Below these limits, time grows linearly with the input."""

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_STATEMENT_CHARACTERS = 2000
MAX_NESTING = 64


class UnreadableError(Exception):
    """A parser gave up on a file."""

    def __init__(self, offset: int, reason: str) -> None:
        super().__init__(reason)
        self.offset = offset


def check_nesting(depth: int, offset: int) -> None:
    if depth > MAX_NESTING:
        raise UnreadableError(offset, f"nested more than {MAX_NESTING} levels deep; flatten it")
