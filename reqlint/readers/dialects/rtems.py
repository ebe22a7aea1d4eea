"""RTEMS: an item a file, whose path is its ID and whose text refers to other items."""

import posixpath
import re

from reqlint.readers import facts
from reqlint.readers.collector import Collector, Item
from reqlint.readers.statements.context import extended
from reqlint.readers.statements.sentences import Statement
from reqlint.readers.statements.values import value_statements
from reqlint.readers.syntax.yaml_tree import Node, located

_REFERENCE = re.compile(r"\$\{([\w./-]{1,300}):([\w./\[\]-]{1,100})(?:\|[^{}]{0,100})?\}")
_PARAMETER = re.compile(r"params\[(\d{1,4})\]")
_GROUPING_FOLDERS = frozenset({"", "if", "req", "val", "glossary", "constraint", "c"})


def recognises(root: Node) -> bool:
    return "enabledby" in root.keys and "links" in root.keys and "type" in root.keys


def read(root: Node, collector: Collector) -> str:
    tree, _, uid = f"/{collector.path.rpartition('.')[0]}".rpartition("/spec/")
    uid = "/" + uid.lstrip("/")
    _record_names(root, uid, collector)
    if root.word("type") != "requirement" or not root.word("text"):
        return ""
    links = [
        (link.word("role"), _absolute(link.word("uid"), uid)) for link in root.get("links").items
    ]
    interfaces = [_name_of(target) for role, target in links if role.startswith("interface-")]
    statements = value_statements(located(root.get("text"), collector.source))
    item = Item(root.start, [_resolved(s, uid, collector) for s in statements], uid, f"{tree}/spec")
    # Items have no title. What "the directive" is shows only in the links and the path.
    topics = interfaces[:3] or [_name_of(posixpath.dirname(uid))]
    item.context = extended((), *(topic.replace("_", " ") for topic in topics))
    if root.word("enabledby").lower() not in ("true", "false"):
        item.context = extended(item.context, f"When {_condition(root.get('enabledby'))}")
    item.parents = tuple(target for role, target in links if role == "requirement-refinement")
    collector.add(item)
    return "rtems"


def _record_names(root: Node, uid: str, collector: Collector) -> None:
    names = {key: root.word(key) for key in ("name", "term", "plural")}
    if names["term"] and not names["plural"]:
        names["plural"] = names["term"] + "s"
    for index, parameter in enumerate(root.get("params").items):
        names[f"params[{index}]/name"] = parameter.word("name")
    for attribute, name in names.items():
        if name:
            collector.fact(facts.RTEMS_VALUE, f"{uid}:/{attribute}", " ".join(name.split()))


def _resolved(statement: Statement, uid: str, collector: Collector) -> Statement:
    """References get a stand-in made of their path; `assembly` puts in the names that it finds."""
    first, *rest = _REFERENCE.split(statement.text)
    text, template = first, [first]
    for target, attribute, words in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        absolute = _absolute(target, uid)
        stand_in = _name_of(absolute)
        if parameter := _PARAMETER.search(attribute):
            stand_in += f"_parameter_{parameter[1]}"
        elif attribute in ("/term", "/plural"):
            stand_in = stand_in.replace("_", " ") + "s" * (attribute == "/plural")
        text += stand_in + words
        template += [f"{absolute}:{attribute}", stand_in, words]
    if rest:
        collector.fact(facts.RTEMS_TEMPLATE, text, *template)
    return statement._replace(text=text)


def _absolute(target: str, uid: str) -> str:
    if target == ".":
        return uid
    return posixpath.normpath(posixpath.join(posixpath.dirname(uid), target))


def _name_of(uid: str) -> str:
    """`/kettle/lid/if/is-open` most likely names `kettle_lid_is_open`."""
    parts = (part for part in uid.split("/") if part not in _GROUPING_FOLDERS)
    return "_".join(parts).replace("-", "_")


def _condition(node: Node) -> str:
    if node.pairs:
        operator, operand = node.pairs[0]
        if operator.value == "and":
            return " and ".join(map(_condition, operand.items))
        return ("not " if operator.value == "not" else "") + _condition(operand)
    return " or ".join(map(_condition, node.items)) or node.value
