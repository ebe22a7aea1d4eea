"""Sphinx-Needs: each need is a directive, whose name and link options the project defines."""

import re

from reqlint.readers.collector import Collector, Item
from reqlint.readers.statements.context import context_of, extended, topic_of
from reqlint.readers.statements.fields import is_retired
from reqlint.readers.statements.items import item_statements
from reqlint.readers.statements.modals import is_binding
from reqlint.readers.statements.values import value_statements
from reqlint.readers.syntax.blocks import paragraph
from reqlint.readers.syntax.directives import (
    Directive,
    myst_directives,
    options_and_body,
    rest_directives,
)
from reqlint.readers.syntax.text import Text

_REQUIREMENT = re.compile(r".*req(?:uirement)?s?(?:[_-]\w+)?|spec(?:ification)?|need|n?fr|fsr|tsr")
_NO_REQUIREMENT = re.compile(
    r"need\w.*|.*test.*|tc|impl\w*|person|team|release|hazard|risk|issue|decision|adr|document"
)
_PARENT_OPTION = re.compile(
    r"links|reqs?|.*requirements?|specs?|parents?|derive.*|trace.*|refines|satisfies|implements"
    r"|fulfil+s|covers|reali[sz]es|mitigates"
)
_LINK = re.compile(r"\w[\w.-]*")


def read_myst(collector: Collector) -> str:
    """Returns no style if the file has no needs, so that it can be read as plain Markdown."""
    source = Text.at(collector.source)
    return _read(list(myst_directives(source)), source, collector)


def read_rest(collector: Collector) -> str:
    if "::" not in collector.source:
        return ""
    source = Text.at(collector.source)
    return _read(list(rest_directives(source, list(source.line_spans()))), source, collector)


def _read(directives: list[Directive], source: Text, collector: Collector) -> str:
    ids: dict[int, str] = {}  # By the directive's start.
    for directive in directives:
        name = directive.name.lower()
        if _NO_REQUIREMENT.fullmatch(name):
            continue
        options, body = options_and_body(directive, source)
        identifier = options.get("id", "")
        if not (_REQUIREMENT.fullmatch(name) or (identifier and is_binding(body.chars))):
            continue
        ids[directive.start] = identifier
        if is_retired(options.get("status", "")):
            collector.skip(directive.start, f"its status is {options['status']}", identifier)
            continue
        links = [value for key, value in options.items() if _PARENT_OPTION.fullmatch(key)]
        links.append(ids.get(directive.parent.start, "") if directive.parent else "")
        item = Item(directive.start, value_statements(body), identifier or None)
        item.parents = tuple(dict.fromkeys(_LINK.findall(" ".join(links))))
        item.context = context_of(directive.headings)
        item.illustrates = "story" in name
        if item.statements:
            item.context = extended(item.context, topic_of(directive.title.chars))
        else:
            item.statements = item_statements([paragraph(directive.title)])
        collector.add(item)
    return "sphinx-needs" if ids else ""
