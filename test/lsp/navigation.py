# RUN: %session
from session import FORMATS, INSTRS, TOP, has, same, toy_session


def marked(lines):
    return [line[line.index("«") + 1:line.index("»")] for line in lines]


def outline(symbols):
    return [(s["name"], outline(s["children"])) if s["children"] else s["name"] for s in symbols]


def check_definitions(session):
    def leads(path, spot, *pieces):
        found = session.definition(path, spot)
        same(len(found), len(pieces))
        for line, piece in zip(found, pieces):
            has(line, piece)

    leads(INSTRS, "MUL : Toy|Inst", "class «ToyInst»<")
    leads(INSTRS, "SUB : Arith|<", "multiclass «Arith»<")
    leads(INSTRS, "(|MUL $x", "def «MUL» :")
    leads(INSTRS, "<|FirstOpcode", "defvar «FirstOpcode»")
    leads(INSTRS, "let |Size", "int «Size»")
    leads(INSTRS, "let |AddedComplexity", "int «AddedComplexity»")
    leads(INSTRS, "|asm = ", "string «asm», int size")
    leads(FORMATS, "= |opcode;", "bits<4> «opcode»")
    leads(FORMATS, "{d, |a, b}", "bits<2> «a»;")
    leads(FORMATS, "flavour.|node", "SDNode «node» = n")
    leads(TOP, '"r" # |n', "foreach «n» =")
    leads(TOP, '"Toy|Formats.td"', "«»// Every instruction")
    # Names that exist only after pasting.
    leads(TOP, "R1, |R2", "def «R # n» :")
    leads(INSTRS, "(|ADD_rr", "defm «ADD» :", "def «_rr» :")
    leads(FORMATS, 'NAME # "|_rr"', "defm «ADD» :", "def «_rr» :", "defm «SUB» :")
    same(session.ask("definition", FORMATS, "// Every |instruction"), None)


with toy_session() as session:
    check_definitions(session)

    same(marked(session.references(FORMATS, "class |ToyInst")), ["ToyInst"] * 3)
    same(len(session.references(FORMATS, "class |ToyInst", declaration=True)), 4)
    same(len(session.references(INSTRS, "SUB : |Arith")), 2)
    same(len(session.references(FORMATS, "bits<4> |base")), 2)
    same(session.references(FORMATS, "bits<2> |d;"), ["let Inst{5-0} = {«d», a, b};"])
    same(session.references(TOP, '"|ToyInstrs.td"'), ['include «"ToyInstrs.td"»'])
    sizes = session.references(INSTRS, "let |Size")
    has(sizes, "let «Size» = size;")
    # Register classes have a field of that name too, which is another field.
    assert not any("RegisterClass" in line or "SubRegIndex" in line for line in sizes), sizes
    same(marked(session.references(INSTRS, "(|ADD_rr")), ["ADD_rr", "!cast"])
    same(marked(session.references(INSTRS, "defm |SUB")), ["!cast"])
    same(marked(session.references(FORMATS, "def |_rev")), [])
    same(marked(session.references(TOP, "def |R # n")), ["R0", "R1", "R2", "R3"])

    def symbols(path):
        return session.request("textDocument/documentSymbol", session.at(path, 0))

    wanted = [
        ("ToyInst", ["Inst", "d", "a", "b"]),
        ("Flavour", ["node"]),
        ("Arith", ["_rr", "_rev", "(anonymous Pat)"]),
    ]
    same(outline(symbols(FORMATS)), wanted)
    same(outline(symbols(TOP))[:2], ["R # n", "GPR"])

    found = session.request("workspace/symbol", {"query": "sub_r"})
    same(sorted(symbol["name"] for symbol in found[:2]), ["SUB_rev", "SUB_rr"])
    has(session.show_all([found[0]["location"]])[0], "SUB : Arith")
    same(session.request("workspace/symbol", {"query": "ToyInst"})[0]["kind"], 5)
    same(session.request("workspace/symbol", {"query": "no such name"}), [])

    # After an error that ends the reading, the last whole analysis answers, with its places moved.
    session.edit(FORMATS, 0, 0, "\n\n")
    broken = 'def Broken { string s = "never closed\n\n'
    session.replace(FORMATS, "class Flavour", broken + "class Flavour")
    session.append(INSTRS, "// More.\n")
    session.edit(INSTRS, 0, 0, "// Moved.\n")
    assert session.checked(FORMATS)
    same(len(session.references(FORMATS, "class |ToyInst")), 3)
    session.edit(FORMATS, 0, 2, "")
    check_definitions(session)
    same(outline(symbols(FORMATS)), [wanted[0], ("Broken", ["s"]), *wanted[1:]])

# An editor that cannot nest symbols gets a flat list.
with toy_session(capabilities={}) as session:
    flat = [(symbol["containerName"], symbol["name"]) for symbol in symbols(FORMATS)]
    same(flat[5:7], [("", "Flavour"), ("Flavour", "node")])
