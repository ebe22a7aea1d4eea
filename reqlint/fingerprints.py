"""Names a pair by what it says, so that the name survives moves and renumbering."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable

from reqlint.model import Requirement, Rule

LENGTH = 12


def normalised(text: str) -> str:
    """Readers have already joined its lines and evened its spaces."""
    return text.strip(" .;").casefold()


def identities(
    sides: Collection[Requirement], among: Iterable[Requirement]
) -> dict[Requirement, str]:
    """For each side, its text; where that stands in several places, also its context and turn."""
    alike: dict[str, list[Requirement]] = {normalised(side.text): [] for side in sides}
    for requirement in among if sides else ():
        if (text := normalised(requirement.text)) in alike:
            alike[text].append(requirement)
    named = {}
    for text, places in alike.items():
        turns: dict[tuple[str, ...], int] = defaultdict(int)
        for place in sorted(places, key=lambda each: each[:3]):
            turns[place.context] += 1
            named[place] = (
                text if len(places) == 1 else repr((text, place.context, turns[place.context]))
            )
    return named


def fingerprint(rule: Rule, first: str, second: str) -> str:
    """A pair has one finding about its meaning, whichever rule makes it, and one about its IDs."""
    parts = [*sorted((first, second)), "id" if rule is Rule.DUPLICATE_ID else ""]
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:LENGTH]
