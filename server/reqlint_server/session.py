"""The server's state in the event loop: what the client has said, and what it has been told."""

import asyncio
from collections.abc import Sequence
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from reqlint.errors import ReqlintError
from reqlint_server.cursor import File, find_file
from reqlint_server.diagnostics import Publisher
from reqlint_server.options import Options, read_options
from reqlint_server.snapshot import Snapshot
from reqlint_server.sources import Source, path_of
from reqlint_server.status import Status
from reqlint_server.wording import without_links
from reqlint_server.worker import Inputs, Listener, Worker


class Session:
    def __init__(self, server: LanguageServer, initialization_options: object) -> None:
        self.snapshots: Sequence[Snapshot] = ()
        self.codec = server.workspace.position_codec
        self._server = server
        self._inputs = Inputs()
        self._publisher = Publisher(self.codec)
        self._failures: set[str] = set()
        self._is_stopped = False
        has_display = self.capability("window.work_done_progress")
        self._status = Status(server.work_done_progress if has_display else None)
        try:
            options = read_options(initialization_options)
        except ReqlintError as error:
            self.tell(f"{error}; the defaults apply", types.MessageType.Warning)
            options = Options()
        in_loop = asyncio.get_running_loop().call_soon_threadsafe
        listener = Listener(
            results=lambda inputs, snapshots: in_loop(self._show, inputs, snapshots),
            progress=self._status.report,
            idle=self._status.end,
            crashed=lambda message: in_loop(self._show_crash, message),
        )
        self._worker = Worker(options, listener)

    def capability(self, path: str) -> Any:
        """What the client declared at a dotted path, or None."""
        declared: Any = self._server.client_capabilities
        for name in path.split("."):
            declared = getattr(declared, name, None)
        return declared

    def start(self, folder_uris: Sequence[str]) -> None:
        self._status.begin()
        self.change_folders(folder_uris, ())

    def stop(self) -> None:
        self._is_stopped = True
        self._submit(Inputs())

    def change_folders(self, added: Sequence[str], removed: Sequence[str]) -> None:
        gone = set(map(path_of, removed))
        kept = [folder for folder in self._inputs.folders if folder not in gone]
        self._submit(self._inputs._replace(folders=(*kept, *filter(None, map(path_of, added)))))

    def set_buffer(self, uri: str, buffer: Source | None, *, scan: bool) -> None:
        others = tuple(other for other in self._inputs.buffers if other.uri != uri)
        self._submit(self._inputs._replace(buffers=(buffer, *others) if buffer else others), scan)

    def look_at_disk(self, *, retry: bool = False) -> None:
        self._worker.submit(self._inputs, scan=True, retry=retry)

    def file(self, uri: str) -> File | None:
        return find_file(uri, self.snapshots, self.codec)

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Error) -> None:
        text = f"reqlint: {without_links(message)}"
        self._server.window_show_message(types.ShowMessageParams(kind, text))

    def _submit(self, inputs: Inputs, scan: bool = False) -> None:
        self._inputs = inputs
        self._worker.submit(inputs, scan=scan)

    def _show(self, inputs: Inputs, snapshots: Sequence[Snapshot]) -> None:
        self.snapshots = snapshots
        if inputs is not self._inputs or self._is_stopped:
            return
        edited = inputs.buffers[0].uri if inputs.buffers else None
        for change in self._publisher.changes(snapshots, edited):
            self._server.text_document_publish_diagnostics(change)
        failures = {failure for snapshot in snapshots for failure in snapshot.failures}
        for failure in sorted(failures - self._failures):
            self.tell(failure)
        self._failures = failures

    def _show_crash(self, message: str) -> None:
        if message not in self._failures:
            self._failures.add(message)
            self.tell(message)
