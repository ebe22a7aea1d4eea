"""Tells the findings that a change brought from those that a parent revision already had."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from reqlint.history.lineage import Lineage
from reqlint.model import Clash, Finding, Requirement, Rule

Sides = tuple[Requirement, Requirement]
Judge = Callable[[Sequence[Sides]], list[Clash | None]]

_REPETITIONS = (Rule.DUPLICATE, Rule.OVERLAP)


def dated(findings: Sequence[Finding], lineages: Sequence[Lineage], judge: Judge) -> list[Finding]:
    """Each with `new` set and its changed side first. New means new to every parent."""
    new = list(findings)
    for lineage in lineages:
        lineage.trace_rewordings({side for finding in new for side in finding.sides})
        ids = [finding for finding in new if finding.rule is Rule.DUPLICATE_ID]
        meanings = [finding for finding in new if finding.rule is not Rule.DUPLICATE_ID]
        new = _new_ids(ids, lineage) + _new_meanings(meanings, lineage, judge)
    brought = set(new)
    return [
        _changed_first(finding, lineages[0])._replace(new=finding in brought)
        for finding in findings
    ]


def _changed_first(finding: Finding, lineage: Lineage) -> Finding:
    def change(side: Requirement) -> tuple[bool, ...]:
        origin = lineage.origin(side) or side
        return (
            lineage.origin(side) is None,
            origin.text != side.text,
            side in lineage.changed,
            origin.id != side.id,
        )

    first, second = finding.sides
    return finding.swapped() if change(second) > change(first) else finding


def _origins(finding: Finding, lineage: Lineage) -> Sides | None:
    first, second = map(lineage.origin, finding.sides)
    return (first, second) if first and second else None


def _new_ids(findings: list[Finding], lineage: Lineage) -> list[Finding]:
    if not findings:
        return []
    ids = {finding.sides[0].id for finding in findings}
    before, after = (_items(revision, ids) for revision in (lineage.before, lineage.after))

    def is_old(finding: Finding) -> bool:
        key = finding.sides[0].namespace, finding.sides[0].id
        if len(after[key]) <= len(before[key]):
            return True
        origins = _origins(finding, lineage)
        if not origins or origins[0].id is None or origins[0].id != origins[1].id:
            return False
        # An edit elsewhere can redraw the namespaces of two items that stayed as they were.
        stayed = all(
            (origin.path, origin.id) == (side.path, side.id)
            for origin, side in zip(origins, finding.sides, strict=True)
        )
        return stayed or origins[0].namespace == origins[1].namespace

    return [finding for finding in findings if not is_old(finding)]


def _items(
    requirements: Iterable[Requirement], ids: set[str | None]
) -> dict[tuple[str | None, str | None], set[tuple[str, int]]]:
    """The places of the items that have these IDs, by namespace and ID."""
    items = defaultdict(set)
    for each in requirements:
        if each.id in ids:
            items[each.namespace, each.id].add((each.path, each.item_line))
    return items


def _new_meanings(findings: list[Finding], lineage: Lineage, judge: Judge) -> list[Finding]:
    new = []
    reworded: dict[Finding, Sides] = {}
    moved: dict[Finding, Sides] = {}
    for finding in findings:
        if lineage.changed.isdisjoint(finding.sides):
            continue
        origins = _origins(finding, lineage)
        likenesses = [lineage.likeness[side] for side in finding.sides if side in lineage.likeness]
        if not (origins and all(each.checked for each in origins)) or _is_swap(likenesses):
            new.append(finding)
        else:
            (reworded if likenesses else moved)[finding] = origins
    for finding, clash in _judged(reworded, judge):
        if not clash or (clash.verdict.rule in _REPETITIONS) != (finding.rule in _REPETITIONS):
            new.append(finding)
    silent = {finding: moved[finding] for finding, clash in _judged(moved, judge) if not clash}
    return new + _brought_together(silent, judge)


def _is_swap(likenesses: list[float]) -> bool:
    if len(likenesses) < 2:
        return False
    from reqlint.history.rewording import CLOSE

    return min(likenesses) < CLOSE


def _brought_together(silent: dict[Finding, Sides], judge: Judge) -> list[Finding]:
    """Of pairs that kept their words and did not clash, those that something had kept apart.

    Any other such finding only shows the verifier wavering over a new heading.
    """
    unlinked = [
        finding
        for finding, origins in silent.items()
        if _are_linked(*origins) and not _are_linked(*finding.sides)
    ]
    apart = {
        finding: (first, second)
        for finding, (first, second) in silent.items()
        if (first.context, first.scope) != (second.context, second.scope)
    }
    joined = set(unlinked)
    for turn in (1, -1):
        together = {finding: _in_one_context(*sides[::turn]) for finding, sides in apart.items()}
        joined.update(finding for finding, clash in _judged(together, judge) if clash)
    return [finding for finding in silent if finding in joined]


def _are_linked(first: Requirement, second: Requirement) -> bool:
    # The rules are slow to import, and a commit of prose needs none.
    from reqlint.rules.kinship import refines

    return refines(first, second) or refines(second, first)


def _in_one_context(host: Requirement, guest: Requirement) -> Sides:
    return host, guest._replace(context=host.context, scope=host.scope)


def _judged(pairs: dict[Finding, Sides], judge: Judge) -> Iterable[tuple[Finding, Clash | None]]:
    return zip(pairs, judge(list(pairs.values())), strict=True) if pairs else ()
