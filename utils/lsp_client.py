"""A small client of the Language Server Protocol, for test/lsp and utils/lsp-benchmark."""

import json
import os
import select
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Json = Any

CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    }
}


def frame(message: Json) -> bytes:
    body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def position(text: str, offset: int) -> Json:
    """The position, in UTF-16, of an index into a text."""
    line = text[text.rfind("\n", 0, offset) + 1:offset]
    return {"line": text.count("\n", 0, offset), "character": len(line.encode("utf-16-le")) // 2}


class Client:
    """Runs a server. A wait of more than `patience` seconds for any message is an error."""

    def __init__(self, command: Sequence[str | Path], patience: float = 120) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.to_server, self.from_server = self.process.stdin, self.process.stdout.fileno()
        self.patience = patience
        self.received = b""
        self.last_id = 0
        self.responses: dict[Json, Json] = {}
        self.diagnostics: dict[str, list[Json]] = {}
        self.checked_versions: dict[str, int | None] = {}
        self.texts: dict[Path, str] = {}
        self.versions: dict[Path, int] = {}

    def write(self, data: bytes) -> None:
        self.to_server.write(data)
        self.to_server.flush()

    def fill(self) -> None:
        if not select.select([self.from_server], [], [], self.patience)[0]:
            raise TimeoutError("the server says nothing")
        data = os.read(self.from_server, 1 << 20)
        if not data:
            raise EOFError(f"the server ended with status {self.process.wait()}")
        self.received += data

    def read(self) -> Json:
        while b"\r\n\r\n" not in self.received:
            self.fill()
        header, _, self.received = self.received.partition(b"\r\n\r\n")
        length = int(header.removeprefix(b"Content-Length:"))
        while len(self.received) < length:
            self.fill()
        message = json.loads(self.received[:length])
        self.received = self.received[length:]
        if message.get("method") == "textDocument/publishDiagnostics":
            found = message["params"]
            self.diagnostics[found["uri"]] = found["diagnostics"]
            self.checked_versions[found["uri"]] = found.get("version")
        elif "method" not in message:
            self.responses[message["id"]] = message
        return message

    def wait_until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self.read()

    def notify(self, method: str, params: Json = None) -> None:
        self.write(frame({"method": method, "params": params}))

    def send(self, method: str, params: Json = None) -> int:
        self.last_id += 1
        self.write(frame({"id": self.last_id, "method": method, "params": params}))
        return self.last_id

    def response(self, request: Json) -> Json:
        self.wait_until(lambda: request in self.responses)
        return self.responses.pop(request)

    def request(self, method: str, params: Json = None) -> Json:
        response = self.response(self.send(method, params))
        if "error" in response:
            raise RuntimeError(f"{method}: {response['error']}")
        return response["result"]

    def initialize(self, root: Path, capabilities: Json = CAPABILITIES) -> Json:
        params = {"processId": os.getpid(), "rootUri": root.as_uri(), "capabilities": capabilities}
        result = self.request("initialize", params)
        self.notify("initialized", {})
        return result["capabilities"]

    def open(self, path: Path, text: str | None = None) -> None:
        self.texts[path] = path.read_bytes().decode() if text is None else text
        self.versions[path] = self.versions.get(path, 0) + 1
        item = {"uri": path.as_uri(), "version": self.versions[path], "text": self.texts[path]}
        self.notify("textDocument/didOpen", {"textDocument": {**item, "languageId": "tablegen"}})

    def close(self, path: Path) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})

    def change(self, path: Path, *changes: Json) -> None:
        self.versions[path] += 1
        item = {"uri": path.as_uri(), "version": self.versions[path]}
        self.notify("textDocument/didChange", {"textDocument": item, "contentChanges": changes})

    def edit(self, path: Path, start: int, end: int, new: str) -> None:
        """Replaces a slice of a document."""
        text = self.texts[path]
        self.texts[path] = text[:start] + new + text[end:]
        span = {"start": position(text, start), "end": position(text, end)}
        self.change(path, {"range": span, "text": new})

    def checked(self, path: Path) -> list[Json]:
        """Waits for the diagnostics of a document as it is now."""
        self.wait_until(lambda: self.checked_versions.get(path.as_uri()) == self.versions[path])
        return self.diagnostics[path.as_uri()]

    def at(self, path: Path, offset: int) -> Json:
        """The parameters of a request about an index into a document."""
        where = position(self.texts[path], offset)
        return {"textDocument": {"uri": path.as_uri()}, "position": where}

    def processes(self) -> list[int]:
        """The server and its children."""
        pid = self.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text()
        return [pid, *map(int, children.split())]

    def shut_down(self) -> int:
        self.request("shutdown")
        self.notify("exit")
        return self.process.wait(self.patience)


def resident_kilobytes(pid: int) -> int:
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") // 1024
