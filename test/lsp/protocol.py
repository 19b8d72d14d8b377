# RUN: %session
import os
import signal

from lsp_client import Client, frame
from session import CTBLGEN, WORKSPACE, Session, has, same

FILE = WORKSPACE / "one file.td"


def code(client, request):
    return client.response(request)["error"]["code"]


def between(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


def framed(body):
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


# The life of a server.
client = Client([CTBLGEN, "--lsp", "--stdio"])
same(code(client, client.send("textDocument/hover", {})), -32002)
client.initialize(WORKSPACE)
same(code(client, client.send("initialize", {})), -32600)
same(code(client, client.send("textDocument/rename", {})), -32601)
same(client.request("shutdown"), None)
same(code(client, client.send("workspace/symbol", {"query": ""})), -32600)
client.notify("exit")
same(client.process.wait(), 0)
for end in (lambda: client.notify("exit"), lambda: client.to_server.close()):
    client = Session()
    end()
    same(client.process.wait(), 1)

# Each encoding of positions, with each ending of lines, and a byte-order mark.
for offered, chosen, column in [
    ([], "utf-16", 9),
    (["utf-8", "utf-16"], "utf-8", 14),
    (["latin-1", "utf-32"], "utf-32", 8),
]:
    with Session(capabilities={"general": {"positionEncodings": offered}}) as session:
        same(session.capabilities["positionEncoding"], chosen)
        session.open(FILE, "\ufeffclass A;\r\nclass B;\rclass C;\n/*é€😀*/ X")
        span = between(3, column, column + 1)
        same(session.checked(FILE)[0]["range"], span)
        # The second change is to the text that the first has left. A position may be past the end.
        second = {"range": between(1, 99, 99), "text": "class D;"}
        session.change(FILE, {"range": span, "text": "def X : D;"}, second)
        same(session.checked(FILE), [])
        session.change(FILE, {"text": "def Y : A;"})
        has(session.checked(FILE)[0]["message"], "no class is named 'A'")

# No message, however malformed, ends the server or loses the next one.
with Session() as session:
    session.open(FILE, "class A;")
    uri = {"uri": FILE.as_uri()}
    for body, wanted in [
        (b"{", -32700),
        (b"", -32700),
        (b'"\xff"', -32700),
        (b"[" * 100000, -32700),
        (b"[]", -32600),
        (b'{"method": 1}', -32600),
        (b'{"method": "shutdown", "id": {}}', -32600),
    ]:
        session.write(framed(body))
        same(code(session, None), wanted)
    session.write(b"no header\r\n\r\nContent-Length: -1\r\n\r\n")
    session.write(b"Content-Length: 99999999999999\r\n\r\n\0")
    session.write(framed(b'{"id": 1, "result": null}'))
    nowhere = {"textDocument": uri, "position": {"line": -1}}
    for params in [None, 1, {}, {"textDocument": uri}, nowhere]:
        same(code(session, session.send("textDocument/hover", params)), -32602)
        for method in ["didOpen", "didChange", "didSave", "unheardOf"]:
            session.notify(f"textDocument/{method}", params)
        session.notify("$/cancelRequest", params)
    backwards = between(0, 5, 1)
    session.change(FILE, {"range": backwards, "text": "x"}, {"range": 1, "text": "x"}, {}, 7)
    # A message may come a byte at a time, with other headers, and its id may be a string.
    message = frame({"id": "é", "method": "textDocument/hover", "params": session.at(FILE, 6)})
    message = message.replace(b"Content-Length", b"content-length")
    for byte in b"Content-Type: application/vscode-jsonrpc\r\n" + message:
        session.write(bytes([byte]))
    has(session.response("é")["result"]["contents"]["value"], "class A")
    session.append(FILE, "\0 def")
    has(session.checked(FILE)[0]["message"], "0x00")

# An analysis that never ends holds up nothing: this one waits to read a pipe.
os.mkfifo(WORKSPACE / "pipe.td")
with Session() as session:
    session.open(FILE, "class A;\n")
    session.checked(FILE)
    session.append(FILE, 'include "pipe.td"\ndef X : ')
    first, second = (session.send("textDocument/hover", session.at(FILE, 6)) for _ in range(2))
    session.notify("$/cancelRequest", {"id": first})
    same(code(session, first), -32800)
    offered = session.request("textDocument/completion", session.at(FILE, len(session.texts[FILE])))
    same([item["label"] for item in offered["items"]], ["A"])
    session.replace(FILE, 'include "pipe.td"\ndef X : ', "")
    same(code(session, second), -32801)
    same(session.checked(FILE), [])

    # If an analysis is killed, the user is told, and the next edit starts another.
    session.append(FILE, 'include "pipe.td"')
    session.ask("completion", FILE, "|class")
    for child in session.processes()[1:]:
        try:
            os.kill(child, signal.SIGKILL)
        except ProcessLookupError:
            pass
    has(session.checked(FILE)[0]["message"], "the description was not checked")
    session.replace(FILE, 'include "pipe.td"', "")
    same(session.checked(FILE), [])
    children = session.processes()[1:]
same([child for child in children if os.path.exists(f"/proc/{child}")], [])
