"""Which requirement of a parent revision each present one comes from."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import compress, count
from operator import attrgetter, is_not

from reqlint.fingerprints import normalised
from reqlint.model import Requirement

# Among copies of a sentence, the one that keeps the most of these is the original.
_KEPT_FIELDS = (
    ("context", "scope", "id", "path"),
    ("context", "scope", "id"),
    ("context", "scope", "path"),
    ("context", "scope"),
    ("id",),
    ("path",),
    (),
)
_JUDGED = attrgetter(
    "text", "context", "scope", "feature", "parents", "illustrates", "checked", "follows"
)
_LOOKALIKES_TRIED = 5


class Lineage:
    """Each former requirement has at most one heir, so a copy has no origin."""

    def __init__(self, before: Sequence[Requirement], after: Sequence[Requirement]) -> None:
        self.before = before
        self.after = after
        before, after = _without_common_ends(before, after)
        self.arrived = _unshared(after, before)
        """Those of the files that were read anew, changed or not."""
        self._origins: dict[Requirement, Requirement | None] = dict.fromkeys(self.arrived)
        self._vanished = dict.fromkeys(_unshared(before, after))
        self.likeness: dict[Requirement, float] = {}
        """Of the reworded ones to their origins."""
        for fields in _KEPT_FIELDS:
            self._inherit(fields)

    def origin(self, requirement: Requirement) -> Requirement | None:
        return self._origins.get(requirement, requirement)

    @cached_property
    def changed(self) -> set[Requirement]:
        """Those whose meaning may be judged otherwise than before."""
        return {
            requirement
            for requirement, origin in self._origins.items()
            if origin is None
            or _JUDGED(origin) != _JUDGED(requirement)
            or (origin.id != requirement.id and origin.id in self._cited)
        }

    def trace_rewordings(self, wanted: Collection[Requirement]) -> None:
        """Looks for the origins that these still lack. It compares words, so it is not for all."""
        orphans = [each for each in self.arrived if each in wanted and not self._origins[each]]
        if not (orphans and self._vanished):
            return
        from reqlint.history.rewording import ALMOST_EQUAL, SIMILAR, wording_of

        by_id = _grouped(self._vanished, attrgetter("id"))
        for orphan in orphans:
            self._adopt(orphan, by_id[orphan.id] if orphan.id else (), SIMILAR)
        by_demand = _grouped(self._vanished, lambda each: wording_of(each.text).demand)
        for orphan in orphans:
            if not self._origins[orphan]:
                self._adopt(orphan, by_demand[wording_of(orphan.text).demand], ALMOST_EQUAL)

    @cached_property
    def _cited(self) -> set[str]:
        return {name for requirement in self.before for name in requirement.parents}

    def _inherit(self, fields: Sequence[str]) -> None:
        def key(requirement: Requirement) -> Hashable:
            return normalised(requirement.text), *(getattr(requirement, name) for name in fields)

        waiting = _grouped(self._vanished, key)
        for requirement, origin in self._origins.items() if waiting else ():
            if origin is None and (equals := waiting.get(key(requirement))):
                self._link(requirement, equals.popleft())

    def _adopt(self, orphan: Requirement, candidates: Iterable[Requirement], least: float) -> None:
        from reqlint.history.rewording import likeness, wording_of

        stems = wording_of(orphan.text).stems
        nearest = nlargest(
            _LOOKALIKES_TRIED,
            (each for each in candidates if each in self._vanished),
            key=lambda each: (-len(stems ^ wording_of(each.text).stems), each.path == orphan.path),
        )
        scores = {each: likeness(orphan.text, each.text) for each in nearest}
        best = max(scores, key=scores.__getitem__, default=None)
        if best and scores[best] >= least:
            self.likeness[orphan] = scores[best]
            self._link(orphan, best)

    def _link(self, requirement: Requirement, origin: Requirement) -> None:
        self._origins[requirement] = origin
        del self._vanished[origin]


def _without_common_ends(
    before: Sequence[Requirement], after: Sequence[Requirement]
) -> tuple[Sequence[Requirement], Sequence[Requirement]]:
    def common(one: Iterable[Requirement], other: Iterable[Requirement], most: int) -> int:
        return min(most, next(compress(count(), map(is_not, one, other)), most))

    shorter = min(len(before), len(after))
    start = common(before, after, shorter)
    end = common(reversed(before), reversed(after), shorter - start)
    return before[start : len(before) - end], after[start : len(after) - end]


def _unshared(some: Sequence[Requirement], others: Sequence[Requirement]) -> list[Requirement]:
    """Revisions share the very objects of their common files, and addresses hash quickly."""
    shared = set(map(id, others))
    return [requirement for requirement in some if id(requirement) not in shared]


def _grouped(
    requirements: Iterable[Requirement], key: Callable[[Requirement], Hashable]
) -> dict[Hashable, deque[Requirement]]:
    groups: dict[Hashable, deque[Requirement]] = defaultdict(deque)
    for requirement in requirements:
        groups[key(requirement)].append(requirement)
    return groups
