"""mistakes.py FILE CTBLGEN... -- LLVM-TBLGEN...: FILE holds descriptions between lines of dashes.
Each is wrong at the line that ends in "// error: WORDS". Both tools must name that line, and
ctblgen's first error must hold those words."""

import re
import subprocess
import sys
import tempfile

split = sys.argv.index("--")
ours, theirs = sys.argv[2:split], sys.argv[split + 1:]
cases = re.split(r"^-{4,}\n", open(sys.argv[1]).read(), flags=re.M)[1:]
failed = 0
for case in cases:
    before, words = re.match(r"(.*?)// error: ([^\n]*)", case, re.S).groups()
    with tempfile.NamedTemporaryFile("w", suffix=".td") as file:
        file.write(case)
        file.flush()
        place = f"{file.name}:{before.count(chr(10)) + 1}:"
        for command, wanted in ((ours, words), (theirs, "")):
            done = subprocess.run([*command, file.name], capture_output=True, text=True)
            first = next((line for line in done.stderr.splitlines() if "error:" in line), "")
            if done.returncode != 1 or not first.startswith(place) or wanted not in first:
                print(f"{case}{command[0]} exited with {done.returncode}:\n{done.stderr}")
                failed += 1
print(f"{len(cases)} cases, {failed} failed")
sys.exit(failed or not cases)
