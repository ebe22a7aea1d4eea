"""Times a real language server from an edit to its diagnostics."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Sequence
from pathlib import Path
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from reqlint_server.options import Options

PATIENCE_SECONDS = 3600
Result = TypeVar("Result")


def edit_to_diagnostic(root: Path, file: str, texts: Sequence[str]) -> list[float]:
    """For each text in turn, the seconds until its diagnostics arrive, less the debounce."""
    return asyncio.run(_type(root.resolve(), file, texts))


class _Client(LanguageClient):
    def __init__(self, uri: str) -> None:
        super().__init__("benchmark", "1")
        self.indexed = asyncio.Event()
        self._arrivals: asyncio.Queue[tuple[int | None, float]] = asyncio.Queue()
        self._failure: asyncio.Future[str] = asyncio.get_running_loop().create_future()

        @self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def on_diagnostics(params: types.PublishDiagnosticsParams) -> None:
            if params.uri == uri:
                self._arrivals.put_nowait((params.version, time.perf_counter()))

        @self.feature(types.WINDOW_WORK_DONE_PROGRESS_CREATE)
        def allow_progress(_: types.WorkDoneProgressCreateParams) -> None:
            return None

        @self.feature(types.PROGRESS)
        def on_progress(params: types.ProgressParams) -> None:
            if params.value and params.value["kind"] == "end":
                self.indexed.set()

        @self.feature(types.WINDOW_SHOW_MESSAGE)
        def on_message(params: types.ShowMessageParams) -> None:
            self._fail(params.message)

    async def server_exit(self, server: asyncio.subprocess.Process) -> None:
        self._fail(f"the server exited with {server.returncode}")

    async def arrival_of(self, version: int) -> float:
        while (arrival := await self._arrivals.get())[0] != version:
            pass
        return arrival[1]

    async def unless_it_fails(self, wanted: Awaitable[Result]) -> Result:
        """A server that cannot check answers quickly, which must not pass for speed."""
        task = asyncio.ensure_future(wanted)
        await asyncio.wait(
            (task, self._failure), timeout=PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        if self._failure.done():
            raise RuntimeError(self._failure.result())
        if not task.done():
            raise TimeoutError("the server does not answer")
        return task.result()

    def _fail(self, reason: str) -> None:
        if not self._failure.done():
            self._failure.set_result(reason)


async def _type(root: Path, file: str, texts: Sequence[str]) -> list[float]:
    uri = (root / file).as_uri()
    document = types.TextDocumentItem(uri, "markdown", 0, (root / file).read_text("utf-8"))
    window = types.WindowClientCapabilities(work_done_progress=True)
    client = _Client(uri)
    await client.start_io(sys.executable, "-m", "reqlint_server")
    try:
        await client.initialize_async(
            types.InitializeParams(types.ClientCapabilities(window=window), root_uri=root.as_uri())
        )
        client.initialized(types.InitializedParams())
        client.text_document_did_open(types.DidOpenTextDocumentParams(document))
        await client.unless_it_fails(client.arrival_of(0))
        await client.unless_it_fails(client.indexed.wait())
        seconds = []
        for version, text in enumerate(texts, 1):
            edit = types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(version, uri),
                [types.TextDocumentContentChangeWholeDocument(text)],
            )
            started = time.perf_counter()
            client.text_document_did_change(edit)
            arrived = await client.unless_it_fails(client.arrival_of(version))
            seconds.append(arrived - started - Options().debounce_seconds)
        return seconds
    finally:
        client.exit(None)
        await client.stop()  # type: ignore[no-untyped-call]
