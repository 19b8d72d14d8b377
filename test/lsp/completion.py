# RUN: %session
# Each text is typed in the middle of a file, which it leaves with an error.
from session import INSTRS, has, same, toy_session


def after_typing(method, text):
    start = session.find(INSTRS, "|// Multiplies")
    session.edit(INSTRS, start, start, text + "\n")
    session.checked(INSTRS)
    result = session.request(f"textDocument/{method}", session.at(INSTRS, start + len(text)))
    session.edit(INSTRS, start, start + len(text) + 1, "")
    return result


def offers(text):
    result = after_typing("completion", text)
    return [item["label"] for item in result["items"]] if result else []


def active(text):
    result = after_typing("signatureHelp", text)
    return result["signatures"][0]["parameters"][result["activeParameter"]]["label"]


with toy_session() as session:
    same(offers("def X : Toy"), ["ToyInst"])
    same(offers("def X : ToyInst<1, (ins), \"x\">, Flav"), ["Flavour"])
    same(offers("defm X : Ari"), ["Arith"])
    same(offers("def X : Ari"), [])
    same(offers("class Fresh; def X : Fres"), ["Fresh"])
    same(sorted(offers("def : Pat<(add GPR:$a, GPR:$b), (SUB_r")), ["SUB_rev", "SUB_rr"])
    same(offers("def X : ToyInst<FirstOp"), ["FirstOpcode"])
    found = offers("multiclass M<int zeta> { foreach zed = [1] in def X : ToyInst<ze")
    same(found[:2], ["zed", "zeta"])

    same(offers("def X : Flavour<add> { int own; let "), ["own", "node"])
    has(offers("def X : ToyInst<1, (ins), \"x\"> { let isC"), "isCommutable", "isCall")
    has(offers("let Size = 2, mayL"), "mayLoad")
    same(offers("def X { SDNode n = Adding."), ["node"])
    has(offers("class C<Flavour f> { string s = f.node.Op"), "Opcode")

    same(offers("defvar x = !strc"), ["!strconcat"])
    (item,) = after_typing("completion", "defvar x = !strc")["items"]
    span = item["textEdit"]["range"]
    same((span["start"]["character"], span["end"]["character"]), (11, 16))

    same(offers("mul"), ["multiclass"])
    same(offers("def X { bi")[:2], ["bit", "bits"])
    same(offers("def Toy"), [])
    same(offers("// Toy"), [])
    same(offers('def X : ToyInst<1, (ins), "Toy'), [])
    assert after_typing("completion", "defvar x = ")["isIncomplete"]

    same(active("def X : ToyInst<"), "bits<4> opcode")
    same(active("def X : ToyInst<{1, 0}, (ins GPR:$a, "), "dag ins")
    same(active('def X : ToyInst<1, (ins), !strconcat("a,", '), "string asm")
    same(active("def X : ToyInst<1, size = "), "int size = 2")
    same(active('defm X : Arith<1, "x", '), "Flavour flavour")
    same(active('defm X : Arith<1, "x", Flavour<'), "SDNode n")
    same(after_typing("signatureHelp", "def X : Flavour<add>"), None)
