"""check-winners.py STEP PROGRAM OPTION...

Asks about every field of every STEP-th def of a description. The assignment that an answer says won
must come, with the arguments that the answer worked out, to the value that the field really has.
"""

import json
import re
import subprocess
import sys

step, *command = sys.argv[1:]


def ask(names):
    queries = [f"-explain-record={name}" for name in names]
    text = subprocess.check_output([*command, "--format=json", *queries], text=True)
    return json.loads("[" + text.replace("\n}\n{", "},{") + "]")


def number(text):
    return int(text, 0) if re.fullmatch(r"0b[01]+|-?[1-9]\d*|0", text) else None


def reads_fields(source):
    return source["kind"] == "field" or any(map(reads_fields, source["sources"]))


listing = subprocess.check_output([*command, "-print-records"], text=True)
names = re.findall(r"^def (\S+) \{", listing, re.MULTILINE)[:: int(step)]
fields = [f"{one['record']}.{field['name']}" for one in ask(names) for field in one["fields"]]
compared = 0
for answer in ask(fields):
    for part in answer["parts"]:
        winner = part["set_by"]
        real, claimed = part.get("value", answer["value"]), winner["value"] or "?"
        if any(map(reads_fields, winner["sources"])):
            continue
        if number(real) is not None and number(claimed) is not None:
            # Bits are narrower than an int, and may be a piece of what was assigned.
            width = part["high"] - part["low"] + 1 if "high" in part else 64
            is_piece = len(answer["parts"]) > 1 and "{" not in winner["text"].split("=")[0]
            claimed = number(claimed) >> (part["low"] if is_piece else 0)
            agrees = (number(real) - claimed) % 2**width == 0
        elif answer["type"].startswith("bits"):
            continue
        else:
            agrees = real == claimed
        if not agrees:
            sys.exit(f"{answer['record']}.{answer['field']} is {real}, but {winner} is said to win")
        compared += 1
print("compared", compared)
