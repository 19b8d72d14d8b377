from session import OPTIONS, ROOT, WORKSPACE, Session, same


def type_file(stride):
    text = (ROOT / "td/MiniRV/MiniRVRegisters.td").read_text()
    typed, top = WORKSPACE / "Typed.td", WORKSPACE / "Top.td"
    top.write_text('include "llvm/Target/Target.td"\ninclude "Typed.td"\ndef After : Register<"">;')
    mistakes = 0
    with Session(*OPTIONS, top) as session:
        session.open(typed, "")
        for end in range(0, len(text), stride):
            session.append(typed, text[end:end + stride])
            cursor = session.at(typed, len(session.texts[typed]))
            session.request("textDocument/documentSymbol", cursor)
            session.request("textDocument/completion", cursor)
            if "//" in session.texts[typed].rpartition("\n")[2]:
                continue
            found = session.checked(typed)
            # Of what the server says, only this tells of a crash.
            assert "was not checked" not in str(session.diagnostics), session.texts[typed]
            mistakes += any(session.diagnostics.values())
            for method in ("signatureHelp", "hover", "definition", "references"):
                session.request(f"textDocument/{method}", cursor)
            cursor["context"] = {"diagnostics": found}
            session.request("textDocument/codeAction", cursor)
        session.checked(typed)
        same([found for found in session.diagnostics.values() if found], [])
    assert mistakes > len(text) / stride / 4, mistakes
