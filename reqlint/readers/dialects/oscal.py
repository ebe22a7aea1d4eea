"""OSCAL catalogues: the nested `statement` parts of each control, with parameter slots."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping

from reqlint.readers.collector import Collector, Item
from reqlint.readers.limits import MAX_STATEMENT_CHARACTERS
from reqlint.readers.statements.context import extended
from reqlint.readers.statements.fields import is_retired
from reqlint.readers.statements.lists import sentences_in
from reqlint.readers.statements.sentences import Statement, tidy
from reqlint.readers.syntax.blocks import Block, Kind
from reqlint.readers.syntax.embedded import embedded_blocks
from reqlint.readers.syntax.yaml_tree import Node, located

_SLOT = re.compile(r"\{\{ ?insert: ?param, ?([^\s{}]{1,100}) ?\}\}")


def recognises(root: Node) -> bool:
    holder = root.get("catalog") or root
    controls = holder.get("controls").items
    return bool(holder is not root and holder.get("groups")) or any(
        c.get("parts") for c in controls
    )


def read(root: Node, collector: Collector) -> str:
    _read_group(root.get("catalog") or root, (), (), ChainMap(), collector)
    return "oscal"


def _read_group(
    group: Node,
    context: tuple[str, ...],
    parents: tuple[str, ...],
    inherited: ChainMap[str, Node],
    collector: Collector,
) -> None:
    for member in (*group.get("groups").items, *group.get("controls").items):
        identifier = member.word("id")
        properties = {prop.word("name"): prop.word("value") for prop in member.get("props").items}
        if is_retired(status := properties.get("status", "")):
            collector.skip(member.start, f"its status is {status}", identifier)
            continue
        inner = extended(context, tidy(member.word("title")))
        parameters = inherited.new_child({p.word("id"): p for p in member.get("params").items})
        statements = list(_statements(member, parameters, collector.source))
        # Baselines are overlapping copies of one catalogue, so each file keeps its own IDs.
        item = Item(member.start, statements, identifier or None, collector.path, inner)
        item.parents = parents
        collector.add(item)
        refined = (identifier,) if statements else parents
        _read_group(member, inner, refined, parameters, collector)


def _statements(control: Node, parameters: Mapping[str, Node], source: str) -> Iterator[Statement]:
    for part in control.get("parts").items:
        if part.word("name") == "statement":
            for sentence in sentences_in(_blocks(part, source)):
                yield sentence._replace(text=_filled(sentence.text, parameters))


def _blocks(part: Node, source: str) -> list[Block]:
    blocks = embedded_blocks(located(part.get("prose"), source)) if part.word("prose") else []
    items = [item for item in part.get("parts").items if item.word("name") in ("item", "statement")]
    if items:
        entries = [Block(Kind.ITEM, children=_blocks(item, source)) for item in items]
        blocks.append(Block(Kind.LIST, children=entries))
    return blocks


def _filled(text: str, parameters: Mapping[str, Node]) -> str:
    # A choice may hold a slot of its own; two rounds cover that and cannot loop.
    for _ in range(2):
        text = _SLOT.sub(lambda slot: _wording(parameters.get(slot[1])), text)
        text = text[: MAX_STATEMENT_CHARACTERS * 2]
    return tidy(text)


def _wording(parameter: Node | None) -> str:
    if parameter is None:
        return "a defined value"
    values = " and ".join(parameter.get("values").scalars())
    choices = " or ".join(parameter.get("select").get("choice").scalars())
    words = values or choices or parameter.word("label") or "a defined value"
    return words[:MAX_STATEMENT_CHARACTERS]
