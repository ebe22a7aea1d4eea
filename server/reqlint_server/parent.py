"""Ends the server when its editor is gone, even if another process holds the pipe open."""

import os
import time
from threading import Thread

CHECK_SECONDS = 1


def exit_with(process_id: int | None) -> None:
    # On Windows `os.kill` would end the editor. An editor outside the server's container is never
    # seen alive. In both cases the closing pipe ends the server.
    if os.name == "posix" and process_id and _is_alive(process_id):
        Thread(target=_watch, args=(process_id,), name="parent", daemon=True).start()


def _watch(process_id: int) -> None:
    while _is_alive(process_id):
        time.sleep(CHECK_SECONDS)
    os._exit(1)


def _is_alive(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
