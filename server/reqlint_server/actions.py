"""The code actions on a finding: open its partner, and accept the pair."""

from collections.abc import Iterator

from lsprotocol import types

from reqlint.errors import ReqlintError
from reqlint.history.accepted import ACCEPTED_FILE, accept
from reqlint_server.cursor import File
from reqlint_server.diagnostics import diagnostic_of
from reqlint_server.wording import label, label_and_place, place

OPEN_PARTNER = "reqlint.openPartner"
ACCEPT_PAIR = "reqlint.acceptPair"
# The protocol has no way to ask for text. A client that asks adds the answer as an argument.
DEFAULT_REASON = "Accepted in the editor"
MAX_FINDINGS = 20


def code_actions(file: File, selection: types.Range) -> Iterator[types.CodeAction]:
    uri = file.snapshot.source(file.name).uri
    for finding in file.findings_in(selection)[:MAX_FINDINGS]:
        here, partner = finding.sides
        name = place if here.id == partner.id else label
        opening = f"Open {label_and_place(partner)}"
        accepting = f"Accept {name(here)} with {name(partner)} ({finding.rule})"
        commands = (
            types.Command(opening, OPEN_PARTNER, arguments=[file.location(partner)]),
            types.Command(accepting, ACCEPT_PAIR, arguments=[uri, finding.fingerprint]),
        )
        diagnostics = [diagnostic_of(finding, file.snapshot, file.codec)]
        for command in commands:
            yield types.CodeAction(
                command.title, types.CodeActionKind.QuickFix, diagnostics, command=command
            )


def accept_pair(file: File | None, fingerprint: str, reason: str) -> str:
    """Returns what to tell the user."""
    findings = file.snapshot.report.findings if file else ()
    meant = [finding for finding in findings if finding.fingerprint == fingerprint]
    if not (file and meant):
        raise ReqlintError("that pair has changed since it was checked; nothing was accepted")
    accept(file.snapshot.root, meant, reason)
    remedy = "write your reason there and commit it" if reason == DEFAULT_REASON else "commit it"
    return f"accepted in {ACCEPTED_FILE}; {remedy}"
