"""Prints each include against the order of the layers, and each file opened where none may be."""

import re
import sys
from pathlib import Path

LAYERS = "support release record read target pattern gen lint explain driver lsp".split()
MAY_OPEN_FILES = {"support", "read", "lsp", "driver"}
OPENS = re.compile(r"\b(file_read|sources_load|fopen|open|opendir|stat)\(")

root = Path(sys.argv[1])
for top in [root / "lib", root / "include/ctblgen"]:
    for path in sorted(top.rglob("*.[ch]")):
        layer = path.relative_to(top).parts[0]
        text = path.read_text()
        for name in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
            if name.startswith("ctblgen/"):
                used = name.split("/")[1]
            else:
                used = (path.parent / name).resolve().relative_to(top.resolve()).parts[0]
            # Nothing past the readers but the programs around them may know which reader ran.
            hidden = used == "read" and layer in ("target", "pattern", "gen", "lint")
            if hidden or LAYERS.index(used) > LAYERS.index(layer):
                print(f"{path}: {layer} includes {name}")
        code = re.sub(r'"(\\.|[^"\\\n])*"|//.*', "", text)
        if layer not in MAY_OPEN_FILES and (found := OPENS.search(code)):
            print(f"{path}: {layer} calls {found[1]}")
