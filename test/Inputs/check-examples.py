"""check-examples.py PAGE FOLDER PROGRAM [OPTION...]

Runs the examples of a page of the docs in FOLDER, and fails unless they print what the page shows.
An example is an indented line that begins with "$ ", and the indented lines after it. In those, a
line of "..." stands for any lines. `ctblgen` runs PROGRAM with the options. An example that names a
.td file which is not in FOLDER is only a sketch, and is passed over.
"""

import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

page, folder, *program = sys.argv[1:]
example = re.compile(r"^    \$ (.*)\n((?:\n*    (?!\$ ).*\n)*)", re.MULTILINE)
failed = False
for command, shown in example.findall(Path(page).read_text()):
    words = shlex.split(command)
    if not all(Path(folder, word).exists() for word in words if word.endswith(".td")):
        continue
    words = program + words[1:] if words[0] == "ctblgen" else words
    printed = subprocess.run(
        words, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ).stdout
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line[4:] + "\n")
        for line in shown.splitlines()
    )
    agrees = re.fullmatch(pattern, printed)
    print("ok:" if agrees else "DIFFERS:", command)
    if not agrees:
        print(textwrap.indent(printed, "    "))
        failed = True
sys.exit(failed)
