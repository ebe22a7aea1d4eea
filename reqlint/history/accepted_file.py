"""The text of the file of accepted pairs.

It is TOML in which each line stands alone and starts with its entry's fingerprint. Git's union
merge may then join two branches' lines in any order, or repeat some, without harm.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from reqlint.errors import ReqlintError
from reqlint.history import ACCEPTED_FILE
from reqlint.model import Rule

VERSION = 1
HEADER = "# Pairs of requirements that may both stand. `reqlint accept` writes this file."
MERGE_MARKS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
FIELDS = ("rule", "reason", "first", "second")
# What TOML forbids in a string although JSON allows it, and what would mislead a reviewer.
INVISIBLE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class Side(NamedTuple):
    """A requirement as it stood when its pair was accepted."""

    id: str | None
    path: str
    context: tuple[str, ...]
    text: str


class Acceptance(NamedTuple):
    fingerprint: str
    rule: Rule
    reason: str
    sides: tuple[Side, Side]
    line: int = 0
    comments: tuple[str, ...] = ()
    """What people wrote above its lines."""


def parse(content: bytes) -> list[Acceptance]:
    entries: dict[str, dict[str, Any]] = defaultdict(dict)
    first_lines: dict[str, int] = {}
    comments: dict[str, list[str]] = defaultdict(list)
    pending: list[str] = []
    versioned, name = False, ""
    for number, line in _lines(content):
        if line.startswith("#"):
            pending += [line] if line != HEADER else []
            continue
        ((key, value),) = _table(line, number).items()
        if key == "version":
            versioned = True
            if not isinstance(value, int):
                raise _error(number, f"write version = {VERSION}, without quotes")
            if value != VERSION:
                raise _error(number, f"this reqlint reads version {VERSION} only; upgrade it")
            continue
        if not isinstance(value, dict) or len(value) != 1:
            raise _error(number, "expected FINGERPRINT.FIELD = VALUE; mend or delete the line")
        name = key
        ((field, value),) = value.items()
        entries[name].setdefault(field, _checked(field, value, number))
        first_lines.setdefault(name, number)
        comments[name] += pending
        pending = []
    comments[name] += pending
    if entries and not versioned:
        raise _error(1, f"the line `version = {VERSION}` is missing; add it")
    return [
        _acceptance(name, fields, first_lines[name], comments[name])
        for name, fields in entries.items()
    ]


def rendered(acceptances: Iterable[Acceptance]) -> bytes:
    lines = [HEADER, f"version = {VERSION}"]
    for entry in sorted(acceptances, key=lambda each: each.fingerprint):
        values = (_quoted(entry.rule), _quoted(entry.reason), *map(_inline, entry.sides))
        lines += ["", *entry.comments]
        lines += [
            f"{entry.fingerprint}.{field} = {value}"
            for field, value in zip(FIELDS, values, strict=True)
        ]
    return "\n".join([*lines, ""]).encode(errors="replace")


def _error(line: int, message: str) -> ReqlintError:
    return ReqlintError(f"{ACCEPTED_FILE}:{line}: {message}")


def _lines(content: bytes) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(content.splitlines(), 1):
        try:
            line = raw.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            raise _error(number, "this is not UTF-8; save the file as UTF-8") from None
        if line.startswith(MERGE_MARKS):
            raise _error(number, "unresolved merge conflict; delete the marks and keep both sides")
        if line:
            yield number, line


def _table(line: str, number: int) -> dict[str, Any]:
    import tomllib

    try:
        table = tomllib.loads(line)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cause = str(error).partition(" (at ")[0]
        raise _error(number, f"not valid TOML ({cause}); mend or delete the line") from None
    if len(table) != 1 or not re.fullmatch("version|[0-9a-f]+", next(iter(table))):
        raise _error(number, "expected a fingerprint first; mend or delete the line")
    return table


def _checked(field: str, value: Any, number: int) -> Any:
    match field, value:
        case "rule", str() if value in list(Rule):
            return Rule(value)
        case "reason", str() if value.strip():
            return value
        case "first" | "second", {"path": str(path), "text": str(text)}:
            identifier, context = value.get("id"), value.get("context", [])
            if isinstance(identifier, str | None) and isinstance(context, list):
                return Side(identifier, path, tuple(map(str, context)), text)
    needs = "a rule's name, a reason, and a first and second side with a path and a text"
    raise _error(number, f"bad '{field}'; an entry has {needs}")


def _acceptance(name: str, fields: dict[str, Any], line: int, comments: list[str]) -> Acceptance:
    if missing := [field for field in FIELDS if field not in fields]:
        raise _error(line, f"{name} has no '{missing[0]}'; delete its lines and accept it again")
    sides = fields["first"], fields["second"]
    return Acceptance(name, fields["rule"], fields["reason"], sides, line, tuple(comments))


def _quoted(value: str | tuple[str, ...]) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return INVISIBLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _inline(side: Side) -> str:
    fields = {"id": side.id, "text": side.text, "path": side.path, "context": side.context}
    written = [f"{key} = {_quoted(value)}" for key, value in fields.items() if value]
    return f"{{ {', '.join(written)} }}"
