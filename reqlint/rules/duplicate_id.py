"""One ID is used for two items in one namespace.

Tests and trace links that cite the ID can no longer tell which is meant. Renumber the newer one.
Styles whose numbering restarts, such as Spec Kit's features, have a namespace for each.
"""

from collections.abc import Iterator, Sequence

from reqlint.model import Clash, Requirement, Rule, Verdict


def find(requirements: Sequence[Requirement]) -> Iterator[Clash]:
    """Each later item with the first that has its ID; an item counts by its first statement."""
    first_use: dict[tuple[str, str], Requirement] = {}
    reported = set()
    for later in requirements:
        if later.id is None or later.namespace is None:
            continue
        first = first_use.setdefault((later.namespace, later.id), later)
        if first is later or (later.path, later.item_line) == (first.path, first.item_line):
            continue
        if (item := (later.path, later.item_line, later.id)) not in reported:
            reported.add(item)
            yield Clash(
                first, later, Verdict(Rule.DUPLICATE_ID, f"the ID {later.id} is used twice")
            )
