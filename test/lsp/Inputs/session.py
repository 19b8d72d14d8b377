"""What the scripted sessions share. Each is run as: TEST FOLDER CTBLGEN OPTION..."""

import re
import shutil
import sys
from pathlib import Path
from urllib.parse import unquote

from lsp_client import CAPABILITIES, Client

CTBLGEN, *OPTIONS = sys.argv[2:]
INCLUDE_DIRS = [option[2:] for option in OPTIONS if option.startswith("-I")]
ROOT = Path(__file__).resolve().parents[3]

# A fresh copy of the example target, in a folder whose name has to be escaped in a URI.
WORKSPACE = Path(sys.argv[1]).resolve() / "my wörk #1 [a]"
shutil.rmtree(WORKSPACE.parent, ignore_errors=True)
shutil.copytree(Path(__file__).parent / "Toy", WORKSPACE / "Toy")
TOP, FORMATS, INSTRS = (WORKSPACE / f"Toy/Toy{part}.td" for part in ("", "Formats", "Instrs"))


def same(found, wanted):
    assert found == wanted, f"\nfound:  {found!r}\nwanted: {wanted!r}"


def has(text, *pieces):
    for piece in pieces:
        assert piece in text, f"{piece!r} is not in:\n{text}"


class Session(Client):
    """In a `spot`, such as "def A : |B", the bar marks a place in the first text that is alike."""

    def __init__(self, *words, capabilities=CAPABILITIES):
        super().__init__([CTBLGEN, "--lsp", *words])
        self.capabilities = self.initialize(WORKSPACE, capabilities)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            self.process.kill()
        else:
            same(self.shut_down(), 0)

    def find(self, path, spot):
        return self.texts[path].index(spot.replace("|", "")) + spot.index("|")

    def replace(self, path, old, new):
        start = self.texts[path].index(old)
        self.edit(path, start, start + len(old), new)

    def append(self, path, text):
        end = len(self.texts[path])
        self.edit(path, end, end, text)

    def ask(self, method, path, spot, **more):
        params = {**self.at(path, self.find(path, spot)), **more}
        return self.request(f"textDocument/{method}", params)

    def hover(self, path, spot):
        return self.ask("hover", path, spot)["contents"]["value"]

    def show(self, uri, span):
        """The line of a range, with the range in «»."""
        path = Path(unquote(uri.removeprefix("file://")))
        text = self.texts[path] if path in self.texts else path.read_text()
        line = re.split("\r\n|\n|\r", text)[span["start"]["line"]].encode("utf-16-le")
        start, end = (2 * span[side]["character"] for side in ("start", "end"))
        same(span["end"]["line"], span["start"]["line"])
        parts = (part.decode("utf-16-le") for part in (line[:start], line[start:end], line[end:]))
        return "{}«{}»{}".format(*parts).strip()

    def show_all(self, locations):
        return [self.show(one["uri"], one["range"]) for one in locations]

    def definition(self, path, spot):
        return self.show_all(self.ask("definition", path, spot))

    def references(self, path, spot, declaration=False):
        found = self.ask("references", path, spot, context={"includeDeclaration": declaration})
        return self.show_all(found)

    def problems(self, path):
        """The diagnostics that a file has now, as pairs of a line and a message."""
        uri = path.as_uri()
        return [(self.show(uri, d["range"]), d["message"]) for d in self.diagnostics.get(uri, [])]


def toy_session(*words, **more):
    """A session on the example target, with its files open and free of mistakes."""
    session = Session(*OPTIONS, *words, TOP, **more)
    for path in (TOP, FORMATS, INSTRS):
        session.open(path)
    for path in (TOP, FORMATS, INSTRS):
        same(session.checked(path), [])
    return session
