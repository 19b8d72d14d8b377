# RUN: %session
# UNSUPPORTED: sanitizer
# After 1,000 edits, the server has the processes and the memory that it had after 10.
from lsp_client import resident_kilobytes
from session import WORKSPACE, Session, same

FILE = WORKSPACE / "Edited.td"


def edit(number):
    # Whole texts, of changing sizes, of which every third has an error that ends the reading.
    text = f"class C{number}; def D : C{number};\n" + "// padding\n" * (number * 37 % 10 * 1000)
    session.texts[FILE] = text + ('"' if number % 3 == 1 else f"def E : Missing{number};")
    session.change(FILE, {"text": session.texts[FILE]})
    assert session.checked(FILE)
    assert session.ask("hover", FILE, "def |D")


def measure():
    session.request("workspace/symbol", {"query": "C"})
    # A process that has been killed may take a moment to go, but no longer answers for memory.
    sizes = [resident_kilobytes(pid) for pid in session.processes()]
    return sizes[0], max(sizes[1:]), len(sizes)


with Session("-j1") as session:
    session.open(FILE, "")
    for number in range(1, 11):
        edit(number)
    server, analysis, _ = measure()
    for number in range(11, 1001):
        edit(number)
    later = measure()
    print((server, analysis), later)
    # The system hands memory out in pages of up to 2 MB.
    assert later[0] <= server + 2048 and later[1] <= analysis + 4096
    assert later[2] <= 5
    same(len(session.checked(FILE)), 1)
