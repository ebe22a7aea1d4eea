"""Joins the documents of a project, and applies what one file says about another.

This runs on every commit and keystroke. It works through facts, so a file that no other
file bears on costs no more than copying its tuple.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import chain

from reqlint.model import Document, Problem, Reading, Requirement
from reqlint.readers import facts

_Facts = Mapping[str, list[tuple[str, tuple[str, ...]]]]
"""By kind: the path of each fact, and its fields."""

_SHARED_IDS_OF_A_RESTART = 3


def assemble(documents: Mapping[str, Document]) -> Reading:
    project = {path: documents[path] for path in sorted(documents)}
    known: _Facts = defaultdict(list)
    for path, document in project.items():
        for fact in document.facts:
            known[fact[0]].append((path, fact))
    _skip_doorstop_folders(project, known)
    _apply_openspec_deltas(project, known)
    _drop_superseded(project, known)
    _resolve_rtems_references(project, known)
    _separate_restarted_numbering(project, known)
    ordered = project.values()
    return Reading(
        tuple(chain.from_iterable([document.requirements for document in ordered])),
        tuple(chain.from_iterable([document.problems for document in ordered])),
        tuple(chain.from_iterable([document.notes for document in ordered])),
        tuple(chain.from_iterable([document.skipped for document in ordered])),
    )


def _without(document: Document, is_dead: Callable[[Requirement], bool], reason: str) -> Document:
    live: list[Requirement] = []
    skipped = set(document.skipped)
    for requirement in document.requirements:
        if is_dead(requirement):
            message = f"{requirement.id}: {reason}" if requirement.id else reason
            skipped.add(Problem(document.path, requirement.item_line, message))
        else:
            live.append(requirement)
    return document._replace(requirements=tuple(live), skipped=tuple(sorted(skipped)))


def _skip_doorstop_folders(project: dict[str, Document], known: _Facts) -> None:
    """Doorstop passes over a folder with either marker, and over all below `skip-all`."""
    for marker, (_, name) in known[facts.DOORSTOP_SKIP]:
        folder = marker.removesuffix(name)
        for path, document in project.items():
            inside = path.startswith(folder) and path != marker
            if inside and (name.endswith("-all") or "/" not in path[len(folder) :]):
                is_item = (facts.DOORSTOP_ITEM,) in document.facts
                if is_item or (document.problems and path.endswith((".yml", ".yaml"))):
                    project[path] = Document(path, skipped=(Problem(path, 1, f"under {marker}"),))


def _title_key(title: str | None) -> str:
    return (title or "").casefold()


def _apply_openspec_deltas(project: dict[str, Document], known: _Facts) -> None:
    by_spec: dict[str, list[tuple[str, tuple[str, ...]]]] = defaultdict(list)
    for path, fact in known[facts.OPENSPEC_DELTA]:
        by_spec[fact[2]].append((path, fact))
    for spec, deltas in by_spec.items():
        live = project.get(spec, Document(spec))
        titles = {_title_key(title) for title in {found.id for found in live.requirements}}
        old_titles = {_title_key(f[4]): _title_key(f[3]) for _, f in deltas if f[1] == "renamed"}
        replaced: dict[str, set[str]] = defaultdict(set)
        for path, (_, operation, _, title, _, line) in deltas:
            key = old_titles.get(_title_key(title), _title_key(title))
            if operation == "renamed":
                continue
            if key in titles:
                replaced[f"{operation} by {path}"].add(key)
            elif operation == "modified":
                message = f'MODIFIED "{title}" has no namesake in {spec}; it is checked as ADDED'
                notes = (*project[path].notes, Problem(path, int(line), message))
                project[path] = project[path]._replace(notes=notes)
        for reason, keys in replaced.items():
            project[spec] = _without(project[spec], _has_title(keys), reason)


def _has_title(keys: set[str]) -> Callable[[Requirement], bool]:
    return lambda requirement: _title_key(requirement.id) in keys


def _drop_superseded(project: dict[str, Document], known: _Facts) -> None:
    features = defaultdict(list)
    for path, (_, key) in known[facts.SPEC_KIT_FEATURE]:
        features[key].append(path)
    for newer, (_, key, identifier) in known[facts.SUPERSEDES]:
        for path in features[key]:
            project[path] = _without(project[path], _has_id(identifier), f"superseded in {newer}")


def _has_id(identifier: str) -> Callable[[Requirement], bool]:
    return lambda requirement: not identifier or requirement.id == identifier


def _resolve_rtems_references(project: dict[str, Document], known: _Facts) -> None:
    values = {fact[1]: fact[2] for _, fact in known[facts.RTEMS_VALUE]}
    if not values:
        return
    for path, (_, as_read, *parts) in known[facts.RTEMS_TEMPLATE]:
        text = "".join(_filled(parts, values))
        if text != as_read:
            requirements = project[path].requirements
            resolved = (r._replace(text=text) if r.text == as_read else r for r in requirements)
            project[path] = project[path]._replace(requirements=tuple(resolved))


def _filled(parts: list[str], values: Mapping[str, str]) -> Iterator[str]:
    yield parts[0]
    for reference, stand_in, words in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        yield values.get(reference, stand_in)
        yield words


def _separate_restarted_numbering(project: dict[str, Document], known: _Facts) -> None:
    """One ID in two files is a slip, but files that open with the same run each count anew."""
    openings = known[facts.OPENING_IDS]
    uses = Counter(chain.from_iterable(fact[1:] for _, fact in openings))
    for path, fact in openings:
        if sum(uses[identifier] > 1 for identifier in fact[1:]) >= _SHARED_IDS_OF_A_RESTART:
            separated = (
                found._replace(namespace=path) if found.id and found.namespace == "" else found
                for found in project[path].requirements
            )
            project[path] = project[path]._replace(requirements=tuple(separated))
