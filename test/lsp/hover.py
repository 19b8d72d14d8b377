# RUN: %session
from session import FORMATS, INSTRS, TOP, has, same, toy_session

with toy_session() as session:
    same(
        session.hover(INSTRS, "MUL : |ToyInst"),
        "```tablegen\n"
        "class ToyInst<bits<4> opcode, dag ins, string asm, int size = 2> : Instruction\n"
        "```\n\n"
        "Every instruction is one word.\nIts opcode is in the top bits.",
    )
    has(session.hover(INSTRS, "SUB : |Arith"), "multiclass Arith<bits<4> base,", "Both forms of")

    # A def's evaluated fields; for an instruction, its encoding and patterns too.
    has(
        session.hover(INSTRS, "def |MUL"),
        "def MUL : ToyInst",
        "Multiplies, slowly.",
        'AsmString = "mul $d, $a, $b" (ToyFormats.td:13)',
        "Inst = { 0b0110000000, d{1-0}, a{1-0}, b{1-0} }",
        "(mul GPR:$x, GPR:$y)",
    )
    has(session.hover(INSTRS, "(|ADD_rr"), "defm ADD : Arith", "base = 0b0010", "(xor GPR:$x")

    # What a defm, or a def in a multiclass or loop, makes.
    has(session.hover(INSTRS, "defm |SUB"), "Makes 3 defs", "def SUB_rr : ToyInst", "def SUB_rev")
    has(session.hover(FORMATS, "def |_rev"), "Makes 2 defs", "def ADD_rev", "def SUB_rev")
    has(session.hover(TOP, "def |R #"), "Makes 4 defs", "def R3 : Register")
    has(session.hover(FORMATS, "!|cast"), "Names 2 defs", "def SUB_rr")

    # Where a field got its value.
    has(
        session.hover(INSTRS, "let |Size"),
        "MUL.Size = 2",
        "set by `let Size = 2` in def MUL",
        "overrides `let Size = size` in class ToyInst (ToyFormats.td:14), which gave 4",
    )
    text = session.hover(FORMATS, "let |Inst{15")
    has(text, "What the assembler writes.", "In one of 5 defs", "Inst{15-12} = 0b", "given as")

    has(session.hover(INSTRS, "<|FirstOpcode"), "int FirstOpcode = 2")
    has(session.hover(FORMATS, "= |size;"), "int size = 2 // argument of class ToyInst")
    has(session.hover(TOP, '"|ToyInstrs.td"'), str(INSTRS))
    found = session.ask("hover", INSTRS, "(ADD|_rr")
    has(session.show(INSTRS.as_uri(), found["range"]), "(«ADD_rr» $x")

    # The answer is about the text as it is now, and an error elsewhere does not take it away.
    session.replace(INSTRS, "FirstOpcode = 2", "FirstOpcode = 8")
    has(session.hover(INSTRS, "(|ADD_rr"), "base = 0b1000")
    session.append(INSTRS, "def Broken : NoSuchClass;\n")
    has(session.hover(INSTRS, "def |MUL"), "Size = 2", "(mul GPR:$x, GPR:$y)")

with toy_session(capabilities={}) as session:
    contents = session.ask("hover", INSTRS, "<|FirstOpcode")["contents"]
    same(contents, {"kind": "plaintext", "value": "int FirstOpcode = 2"})
