# RUN: %session
import json
import subprocess

from session import CTBLGEN, FORMATS, INSTRS, OPTIONS, TOP, Session, has, same, toy_session

DEAD = "def : Pat<(mul GPR:$x, GPR:$y), (SUB_rr $x, $y)>;"


def fixes(session, path):
    (diagnostic,) = session.checked(path)
    params = {"textDocument": {"uri": path.as_uri()}, "range": diagnostic["range"]}
    params["context"] = {"diagnostics": [diagnostic]}
    actions = session.request("textDocument/codeAction", params)
    edits = [edit for action in actions for edit in action["edit"]["changes"][path.as_uri()]]
    return [(session.show(path.as_uri(), edit["range"]), edit["newText"]) for edit in edits]


with toy_session() as session:
    # The reader's errors are in the included file, and go when they are mended.
    session.replace(INSTRS, "MUL : ToyInst", "MUL : ToyIsnt")
    (error,) = session.checked(INSTRS)
    same(error["severity"], 1)
    ((line, message),) = session.problems(INSTRS)
    has(line, "def MUL : «ToyIsnt»<6")
    same(message, "no class is named 'ToyIsnt'; did you mean 'ToyInst'?")
    same(fixes(session, INSTRS), [(line, "ToyInst")])
    session.replace(INSTRS, "ToyIsnt", "ToyInst")
    same(session.checked(INSTRS), [])

    for right, wrong, marked in [
        ("let Size", "let Szie", "«Szie»"),
        ("(ADD_rr $x", "(ADD_r $x", "«ADD_r»"),
        ("= 2;", "= !ad(1, 1);", "!«ad»"),
    ]:
        session.replace(INSTRS, right, wrong)
        ((line, _),) = fixes(session, INSTRS)
        has(line, marked)
        session.replace(INSTRS, wrong, right)

    # An unsaved edit of one file shows its effect in another.
    session.replace(FORMATS, "class Flavour", "class Taste")
    session.checked(INSTRS)
    has(session.problems(INSTRS)[0][0], "def Adding : «Flavour»")
    session.replace(FORMATS, "class Taste", "class Flavour")
    session.checked(FORMATS)
    same(session.problems(INSTRS), [])

    # A type error in a pattern.
    session.append(INSTRS, "def : Pat<(f32 (fadd GPR:$x, GPR:$y)), (MUL $x, $y)>;")
    assert session.checked(INSTRS)
    has(session.problems(INSTRS)[0][0], "(fadd GPR:$x")
    has(json.dumps(session.checked(INSTRS)), "f32", "i32")

    # A warning of -lint, with its name and its related place.
    session.replace(INSTRS, "def : Pat<(f32 (fadd GPR:$x, GPR:$y)), (MUL $x, $y)>;", DEAD)
    (warning,) = session.checked(INSTRS)
    same((warning["severity"], warning["code"]), (2, "dead-pattern"))
    places = session.show_all(note["location"] for note in warning["relatedInformation"])
    both = {session.problems(INSTRS)[0][0], places[0]}
    same(both, {f"«{DEAD}»", "«def : Pat<(mul GPR:$x, GPR:$y), (MUL $x, $y)>;»"})
    same(fixes(session, INSTRS), [])
    session.append(INSTRS, " // NOLINT")
    same(session.checked(INSTRS), [])

    # An error inside a class of a file that is not open is also shown where the class is used.
    session.close(FORMATS)
    session.replace(INSTRS, "size = 4", "size = 8")
    (error,) = session.checked(INSTRS)
    has(error["message"], "at most four bytes")
    has(session.problems(INSTRS)[0][0], "def «MUL»")
    has(session.problems(FORMATS)[0][0], "assert «!le»")

    # Closing a document drops its unsaved text.
    session.close(INSTRS)
    session.wait_until(lambda: not session.problems(INSTRS) and not session.problems(FORMATS))

# A file that changes on disk is noticed, without a word from the editor.
with Session(*OPTIONS, TOP) as session:
    session.open(TOP)
    same(session.checked(TOP), [])
    saved = INSTRS.read_text()
    INSTRS.unlink()
    session.wait_until(lambda: session.problems(TOP))
    has(session.problems(TOP)[0][1], "cannot find 'ToyInstrs.td'")
    INSTRS.write_text(saved + DEAD + "\nclass Unused<int n>;\n")
    session.wait_until(lambda: session.problems(INSTRS))
    same(session.problems(TOP), [])

# The findings, and what the -W options make of them, are those of -lint.
for flags in [[], ["-Wno-dead-pattern"], ["-Werror=dead-pattern"], ["-Werror"]]:
    command = [CTBLGEN, "-lint", "--diagnostics-format=sarif", *OPTIONS, *flags, f"-I{TOP.parent}"]
    log = json.loads(subprocess.run([*command, TOP], stderr=subprocess.PIPE).stderr)
    wanted = [(r["level"], r["ruleId"], r["message"]["text"]) for r in log["runs"][0]["results"]]
    assert wanted
    with Session(*OPTIONS, *flags, TOP) as session:
        session.open(INSTRS)
        levels = {1: "error", 2: "warning"}
        found = [(levels[d["severity"]], d["code"], d["message"]) for d in session.checked(INSTRS)]
        same(found, wanted)
