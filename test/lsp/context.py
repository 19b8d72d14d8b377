# RUN: %session
# The server finds the description that a file is part of.
from session import FORMATS, INCLUDE_DIRS, INSTRS, OPTIONS, TOP, WORKSPACE, Session, has, same

MACROS = [option for option in OPTIONS if option.startswith("-D")]


def entry(top, *folders, options=()):
    return (
        f'--- !FileInfo:\n  filepath: "{top}"\n'
        f'  includes: "{";".join([*INCLUDE_DIRS, *map(str, folders)])}"\n'
        f'  # ctblgen-options: "{";".join([*MACROS, *options])}"\n'
    )


def write(name, text):
    path = WORKSPACE / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


# With only the include folders, from the files beside it.
with Session(*OPTIONS) as session:
    session.open(INSTRS)
    same(session.checked(INSTRS), [])
    has(session.hover(INSTRS, "(mul |GPR"), "def GPR : RegisterClass")

    # A file that nothing includes is its own description, until something does.
    extra = WORKSPACE / "Toy/Unsaved.td"
    session.open(extra, "def Negating : Flavour<xor>;")
    has(session.checked(extra)[0]["message"], "no class is named 'Flavour'")
    session.append(INSTRS, 'include "Unsaved.td"')
    session.wait_until(lambda: not session.problems(extra))

    # Nor need a document be a file.
    item = {"uri": "untitled:Untitled-1", "version": 1, "text": "def A : B;"}
    session.notify("textDocument/didOpen", {"textDocument": item})
    session.wait_until(lambda: session.diagnostics.get(item["uri"]))

# From the compile commands of a build folder, with two descriptions open at once.
other = write("tools/Options.td", 'class Flag { int n = 1; }\ninclude "Flags.td"\n')
flags = write("far/away/Flags.td", "#ifdef VERBOSE\ndef Verbose : Flag;\n#endif\ndef Quiet : Flag;")
with Session() as session:
    session.open(flags)
    has(session.checked(flags)[0]["message"], "no class is named 'Flag'")
    listing = entry(TOP) + entry(TOP) + entry(other, flags.parent, options=["-DVERBOSE"])
    write("build-debug/tablegen_compile_commands.yml", listing)
    session.wait_until(lambda: not session.problems(flags))
    has(session.hover(flags, "def |Verbose"), "n = 1")

    session.open(FORMATS)
    same(session.checked(FORMATS), [])
    found = [symbol["name"] for symbol in session.request("workspace/symbol", {"query": "u"})]
    has(found, "Quiet", "MUL")

    # The diagnostics of a description go with its last document.
    session.replace(FORMATS, "multiclass Arith", "multiclass Gone")
    session.checked(FORMATS)
    assert session.problems(INSTRS)
    session.close(FORMATS)
    session.wait_until(lambda: not session.problems(INSTRS))

# A document is known by its file, however the editor spells the way there.
link = WORKSPACE / "link"
link.symlink_to(TOP.parent)
with Session(*OPTIONS, TOP) as session:
    session.open(link / INSTRS.name, INSTRS.read_text() + "def A : Nothing;")
    has(session.checked(link / INSTRS.name)[0]["message"], "no class is named 'Nothing'")
