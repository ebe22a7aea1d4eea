"""How requirements are named to a person, and how their text is kept from acting as markup."""

import re

from reqlint.model import Requirement
from reqlint.reports.terminal import printable

# Only what acts in the middle of a line, since some editors show the backslashes. The last three
# would make links of bare addresses.
MARKUP = re.compile(r"[\\`*_\[\]<>&~|$#]|:(?=//)|(?<=www)\.|@", re.IGNORECASE)


def place(requirement: Requirement) -> str:
    return printable(f"{requirement.path}:{requirement.line}")


def label(requirement: Requirement) -> str:
    return printable(requirement.id) if requirement.id else place(requirement)


def label_and_place(requirement: Requirement) -> str:
    return f"{label(requirement)} ({place(requirement)})" if requirement.id else place(requirement)


def escaped(text: str) -> str:
    """For Markdown, anywhere but at the start of a line."""
    return MARKUP.sub(r"\\\g<0>", printable(text))


def without_links(message: str) -> str:
    """VS Code makes a link of `[text](command:...)` in a notification, though it is plain text."""
    return printable(message).replace("](", "] (")
