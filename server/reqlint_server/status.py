"""Shows long work in the client's progress display."""

import asyncio
import uuid
from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.progress import Progress

TITLE = "reqlint"
FIRST_MESSAGE = "Checking requirements"
REFRESH_SECONDS = 0.25


class Status:
    """The worker only sets the message. The event loop samples it, so that it costs no time."""

    def __init__(self, display: Progress | None) -> None:
        """No display for a client that has none."""
        self._display = display
        self._message: str | None = None
        self._finished = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()

    def begin(self) -> None:
        """At once, where other work is shown only if it lasts."""
        self._message = FIRST_MESSAGE
        self._start(at_once=True)

    def report(self, task: str, done: int, total: int) -> None:
        """Safe in any thread, like `end`."""
        was_idle = self._message is None
        self._message = f"{task}: {done:,} of {total:,}"
        if was_idle:
            self._loop.call_soon_threadsafe(self._start)

    def end(self) -> None:
        if self._message is not None:
            self._message = None
            self._loop.call_soon_threadsafe(self._finish)

    def _finish(self) -> None:
        self._finished.set()

    def _start(self, at_once: bool = False) -> None:
        if self._display:
            self._finished = asyncio.Event()
            self._task = asyncio.create_task(self._show(self._display, self._finished, at_once))

    async def _show(self, display: Progress, finished: asyncio.Event, at_once: bool) -> None:
        if not at_once and await _is_set_soon(finished):
            return
        token = str(uuid.uuid4())
        try:
            await display.create_async(token)
        except JsonRpcException:
            return
        shown = self._message
        display.begin(token, types.WorkDoneProgressBegin(TITLE, message=shown))
        while not await _is_set_soon(finished):
            if self._message not in (shown, None):
                shown = self._message
                display.report(token, types.WorkDoneProgressReport(message=shown))
        display.end(token, types.WorkDoneProgressEnd())


async def _is_set_soon(event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), REFRESH_SECONDS)
    return event.is_set()
