"""Spec Kit: a `spec.md` for each numbered feature, and a constitution that binds them all."""

import re
from collections.abc import Iterator

from reqlint.readers import facts
from reqlint.readers.collector import Collector
from reqlint.readers.dialects.outline import Outline, Place
from reqlint.readers.dialects.plain_markdown import finished
from reqlint.readers.statements.fields import is_retired, split_fields
from reqlint.readers.statements.identifiers import ids_in, names_requirement
from reqlint.readers.statements.modals import is_formal
from reqlint.readers.statements.sentences import split_sentences
from reqlint.readers.syntax.blocks import Page, Section, paragraphs_in

_FEATURE = re.compile(
    r"(?P<specs>(?:.*/)?specs/)(?!20\d\d[-_][^/]*/(?!spec\.md|plan\.md|tasks\.md))"  # not a year
    r"(?P<number>\d{3,})[-_][^/]*/(?P<file>.+)"
)
_WORKING_FILE = re.compile(
    r"(?:plan|tasks|research|data-model|quickstart|analysis)\.md|(?:checklists|contracts)/.*"
)
_SPEC_FILE = re.compile(r"(?:[\w-]*(?:spec|specification|requirements|reqs)|srs|prd)\.md", re.I)
_CONSTITUTION = re.compile(r"(?:^|/)memory/constitution\.md$")
_GOVERNANCE = re.compile(r"governance|amendment", re.IGNORECASE)
_SUPERSESSION = re.compile(
    r"\b(?:(?P<passive>(?:superseded|replaced|obsoleted) by)|supersedes|replaces|obsoletes)\b",
    re.IGNORECASE,
)
_NOT_WHOLLY = re.compile(r"\b(?:not|never|partial(?:ly)?|partly|parts?|portions?)\b", re.IGNORECASE)
_MENTION = re.compile(
    r"(?:\b(?:specs?|feature)[/ #-]|\b(?=\d{3}[-/][A-Za-z]))(?P<number>\d{3,})(?:-[a-z][\w-]*)?",
    re.IGNORECASE,
)
_QUOTATION = re.compile(r'"[^"]{0,400}"|“[^”]{0,400}”')


def reason_to_pass_over(path: str) -> str:
    if "/.specify/" in f"/{path}" and not _CONSTITUTION.search(path) and "specs/" not in path:
        return "a Spec Kit template or script"
    feature = _FEATURE.fullmatch(path)
    if feature and _WORKING_FILE.fullmatch(feature["file"]):
        return "Spec Kit's working files only quote the requirements of spec.md"
    return ""


def recognises(page: Page, path: str) -> bool:
    titled = page.title.lower().startswith("feature specification")
    return titled or bool(_FEATURE.fullmatch(path) or _CONSTITUTION.search(path))


def read(page: Page, collector: Collector) -> str:
    if _CONSTITUTION.search(collector.path):
        return _read_constitution(page, collector)
    if "[FEATURE NAME]" in page.title:
        collector.skip(0, "unfilled template text")
        return ""
    feature = _FEATURE.fullmatch(collector.path)
    folder = collector.path.rpartition("/")[0]
    if feature:
        folder = collector.path[: feature.start("file") - 1]
        if not _SPEC_FILE.fullmatch(feature["file"]):
            collector.skip(0, "of a Spec Kit feature's files, only spec.md holds requirements")
            return ""
    header = page.root.children[0] if page.title else page.root
    if is_retired(status := split_fields(header.blocks[:1]).status):
        collector.skip(0, f"the feature's status is {status[:40]}")
        return ""
    outline = Outline(page, collector)
    outline.read(page.root, Place())
    numbered = any(item.id for item in outline.items)
    for item in finished(outline.items, collector):
        stray = item.illustrates or item.start in outline.unannounced
        if item.id is None and numbered and stray:
            collector.skip(item.start, "outside the sections of requirements")
        elif item.id is None or _is_requirement(item.id, item.statements[0].prose):
            item.namespace = collector.path
            item.feature = folder
            item.illustrates = item.illustrates or (item.id or "").startswith("SC-")
            collector.add(item)
    if feature:
        _record_supersession(page, feature["specs"], feature["number"], collector)
    return "spec-kit"


def _is_requirement(identifier: str, prose: str) -> bool:
    """Specs also number their assumptions, risks and stories."""
    if identifier.startswith("US"):
        return False
    return names_requirement(identifier) or is_formal(prose)


def _read_constitution(page: Page, collector: Collector) -> str:
    for section in page.root.walk():
        # Governance is about amending the constitution, not about the product.
        section.children = [c for c in section.children if not _GOVERNANCE.match(c.heading.chars)]
    outline = Outline(page, collector)
    outline.read(page.root, Place(expected=True))
    for item in outline.items:
        item.namespace = collector.path
        collector.add(item)
    return "spec-kit"


def _record_supersession(page: Page, specs: str, number: str, collector: Collector) -> None:
    collector.fact(facts.SPEC_KIT_FEATURE, f"{specs}{int(number[:20])}")
    if not _SUPERSESSION.search(collector.source):
        return
    found = {old for section in page.root.walk() for old in _superseded(section, number)}
    for old_number, identifier in sorted(found):
        if identifier or old_number != number:
            collector.fact(facts.SUPERSEDES, f"{specs}{int(old_number[:20])}", identifier)


def _superseded(section: Section, own: str) -> Iterator[tuple[str, str]]:
    """The feature number and ID of each item that the prose declares superseded."""
    for text in paragraphs_in(section.blocks):
        if not _SUPERSESSION.search(text.chars):
            continue
        labelled = [text.cut(*span) for span in text.line_spans()] if text.bold_length else []
        lines = labelled if all(line.bold_length for line in labelled) else []
        for part in lines or [text]:
            for sentence in split_sentences(part):
                yield from _superseded_in(_QUOTATION.sub("", sentence.chars[:1000]), own)


def _superseded_in(sentence: str, own: str) -> Iterator[tuple[str, str]]:
    verb = _SUPERSESSION.search(sentence)
    if verb is None or _NOT_WHOLLY.search(sentence):
        return
    # What stands before a colon is the label or ID of the paragraph itself.
    before = sentence[: verb.start()].rpartition(": ")[2]
    old = before if verb["passive"] else _SUPERSESSION.split(sentence[verb.end() :])[0]
    numbers = {mention["number"] for mention in _MENTION.finditer(old)}
    identifiers = list(filter(names_requirement, ids_in(old)))
    if len(numbers) > 1 and identifiers:
        return  # Which ID belongs to which feature is a guess, and a wrong one hides conflicts.
    for number in numbers or {own}:
        if identifiers:
            yield from ((number, identifier) for identifier in identifiers)
        elif verb.start() == 0 and sentence[verb.end() :].startswith(":"):
            yield number, ""
