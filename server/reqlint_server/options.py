"""The client's `initializationOptions`. What is checked is set in the project, not here."""

from typing import NamedTuple

from reqlint.errors import ReqlintError

LONGEST_SECONDS = 3600


class Options(NamedTuple):
    debounce_seconds: float = 0.15
    """How long typing must pause before it is checked."""
    poll_seconds: float = 2.0
    """How often the disk is looked at while nothing happens; 0 for never."""


FIELDS = {"debounceSeconds": "debounce_seconds", "pollSeconds": "poll_seconds"}


def read_options(given: object) -> Options:
    # Lua cannot tell an empty table from an empty list.
    if not given:
        return Options()
    if not isinstance(given, dict):
        raise ReqlintError("initializationOptions must be an object")
    for key, value in given.items():
        if key not in FIELDS:
            raise ReqlintError(f"unknown initialization option '{key}'; use {' or '.join(FIELDS)}")
        if type(value) not in (int, float) or not 0 <= value <= LONGEST_SECONDS:
            raise ReqlintError(f"'{key}' must be a number from 0 to {LONGEST_SECONDS}")
    return Options(**{FIELDS[key]: value for key, value in given.items()})
