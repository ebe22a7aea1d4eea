"""A strict LSP client: anything on the server's standard output that is not protocol fails."""

import contextlib
import itertools
import json
import re
import subprocess
import sys
import threading
from pathlib import Path

PATIENCE = 120
FULL_CLIENT = {
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
    "textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]}},
}


def uri(path):
    return path.as_uri() if isinstance(path, Path) else path


def folder(path):
    return {"uri": uri(path), "name": "folder"}


class Editor:
    def __init__(self, *folders, capabilities=FULL_CLIENT, env=None, initialize=(), **options):
        self.received = []
        self.diagnostics = {}
        self.versions = {}
        self.checked_versions = {}
        self._ids = itertools.count(1)
        self._responses = {}
        self._news = threading.Condition()
        self._writing = threading.Lock()
        self._fault = None
        self.process = subprocess.Popen(
            [sys.executable, "-m", "reqlint_server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=env,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        parameters = {
            "processId": None,
            "rootUri": None,
            "workspaceFolders": [folder(path) for path in folders],
            "capabilities": capabilities,
            "initializationOptions": {"debounceSeconds": 0.02, "pollSeconds": 0} | options,
        }
        self.server = self.request("initialize", parameters | dict(initialize))
        self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdout.close()
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.close()

    def notify(self, method, params=None):
        self._send({"method": method, "params": params})

    def send_request(self, method, params=None):
        number = next(self._ids)
        self._send({"id": number, "method": method, "params": params})
        return number

    def response(self, number):
        return self.until(lambda: self._responses.pop(number, None))

    def request(self, method, params=None):
        response = self.response(self.send_request(method, params))
        assert "error" not in response, response
        return response["result"]

    def ask(self, method, path, line, character=12, **more):
        """A request about a place; lines start at 0."""
        position = {"line": line, "character": character}
        params = {"textDocument": {"uri": uri(path)}, "position": position}
        return self.request(f"textDocument/{method}", params | more)

    def actions(self, path, line):
        cursor = {"line": line, "character": 0}
        selection = {"start": cursor, "end": cursor}
        return self.ask("codeAction", path, line, range=selection, context={"diagnostics": []})

    def run(self, action, *more):
        command = action["command"]
        params = {"command": command["command"], "arguments": [*command["arguments"], *more]}
        return self.request("workspace/executeCommand", params)

    def open(self, path, text=None):
        text = path.read_bytes().decode() if text is None else text
        document = {"uri": uri(path), "languageId": "markdown", "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document | self._next_version(path)})

    def change(self, path, text):
        document = {"uri": uri(path)} | self._next_version(path)
        params = {"textDocument": document, "contentChanges": [{"text": text}]}
        self.notify("textDocument/didChange", params)

    def save(self, path):
        self.notify("textDocument/didSave", {"textDocument": {"uri": uri(path)}})

    def close(self, path):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri(path)}})

    def checked(self, path):
        """The diagnostics of an open file's newest version."""
        self.until(lambda: self.checked_versions.get(uri(path)) == self.versions[uri(path)])
        return self.diagnostics[uri(path)]

    def marks(self):
        return {
            address: [each["code"] for each in found]
            for address, found in self.diagnostics.items()
            if found
        }

    def expect(self, codes_by_path):
        """Waits until exactly these files are marked, with these codes."""
        wanted = {uri(path): codes for path, codes in codes_by_path.items()}
        self.until(lambda: self.marks() == wanted)

    def sent(self, method):
        return [each["params"] for each in self.received if each["method"] == method]

    def messages(self):
        return [params["message"] for params in self.sent("window/showMessage")]

    def progress(self, kind):
        values = [params["value"] for params in self.sent("$/progress")]
        return [value for value in values if value["kind"] == kind]

    def until(self, condition):
        with self._news:
            result = self._news.wait_for(lambda: condition() or self._fault, PATIENCE)
            assert result and result is not self._fault, (result, self.marks(), self.messages())
            return result

    def _next_version(self, path):
        self.versions[uri(path)] = self.versions.get(uri(path), 0) + 1
        return {"version": self.versions[uri(path)]}

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        with self._writing:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            self.process.stdin.flush()

    def _read(self):
        try:
            while header := self.process.stdout.readline():
                length = re.fullmatch(rb"Content-Length: (\d+)\r\n", header)
                assert length, f"not protocol: {header!r}"
                while (header := self.process.stdout.readline()) != b"\r\n":
                    assert header.startswith(b"Content-Type: "), f"not protocol: {header!r}"
                self._take(json.loads(self.process.stdout.read(int(length[1]))))
            fault = EOFError("the server has gone")
        except Exception as error:
            fault = error
        with self._news:
            self._fault = fault
            self._news.notify_all()

    def _take(self, message):
        method = message.get("method")
        with self._news:
            if method is None:
                self._responses[message["id"]] = message
            else:
                self.received.append(message)
            if method == "textDocument/publishDiagnostics":
                params = message["params"]
                self.diagnostics[params["uri"]] = params["diagnostics"]
                self.checked_versions[params["uri"]] = params.get("version")
            self._news.notify_all()
        if method and "id" in message:
            result = {"success": True} if method == "window/showDocument" else None
            self._send({"id": message["id"], "result": result})
