// Encodings of any length share a table.
// RUN: %same -gen-disassembler %s | FileCheck %s --check-prefixes=CHECK,%if since-22 %{SCOPES%} %else %{FILTERS%}
// RUN: %if since-22 %{ not %ctblgen -gen-disassembler %s -specialize-decoders-per-bitwidth 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WIDTH %}
// RUN: not %ctblgen -gen-disassembler %s -DWRONG 2>&1 | FileCheck %s --check-prefixes=WRONG%if since-22 %{,BITLESS%}
include "Encodings.td"

def LONG : Op<(outs GPR:$rd), (ins GPR:$rs, Pair:$address)> {
  let Constraints = "$rd = $rs";
  dag Inst = (ascend 0b0001, (operand "$rd", 4), (operand "$address.base", 4, (decoder "get")),
                     (slice "$address.offset", 9, 2), 0b1111);
}
def SHORT : Op { dag Inst = (ascend 0b00000010); }
// A fault in an instruction that is not decoded does not matter.
def UNUSED : Op { dag Inst = (ascend "nonsense"); let isCodeGenOnly = 1; }

// FILTERS:    DecoderTable24[
// FILTERS:    OPC_CheckField{{(OrFail)?}}, 20, 4, 15,
// CHECK:      InstrLenTable[] = {
// CHECK:      24,
// CHECK-NEXT: 8,
// SCOPES:     DecoderTable24[
// SCOPES-NEXT: switch Inst[3:0] {
// SCOPES:     check Inst[23:20] == 0xf
// CHECK:      tmp = fieldFromInstruction(insn, 4, 4);
// CHECK:      tmp = fieldFromInstruction(insn, 4, 4);
// CHECK:      get(MI, tmp, Address, Decoder)
// CHECK-NEXT: tmp = fieldFromInstruction(insn, 12, 8) << 2;
// CHECK:      makeUp(insn, Len);
// WIDTH: error: -specialize-decoders-per-bitwidth does not apply to encodings of variable length

#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} error: 'A' is 260 bits long, but the table of lengths holds at most 255
def A : Op<(outs), (ins Plain:$x)> { dag Inst = (ascend 0b0011, (operand "$x", 256)); }
// BITLESS: :[[@LINE+1]]:{{.*}} error: operand '$x' of 'B' takes no bits, so its type 'Plain' needs a DecoderMethod
def B : Op<(outs), (ins Plain:$x)> { dag Inst = (ascend 0b0100); }
#endif
