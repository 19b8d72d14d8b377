// RUN: %same -gen-instr-info %s > %t
// RUN: FileCheck %s < %t --check-prefixes=CHECK,PARTS %if until-20 %{ --check-prefix=TYPES %} \
// RUN:   %if since-22 %{ --check-prefix=TABLE %} %else %{ --check-prefix=SWITCH %}
// RUN: %same -gen-instr-info -instr-info-expand-mi-operand-info=0 %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,WHOLE
include "Instructions.inc"

class X86MemOperand<int size> : Operand<i32> { int Size = size; }
def wide : X86MemOperand<64>;
def narrow : X86MemOperand<8>;

let Namespace = "X86", UseNamedOperandTable = 1, UseLogicalOperandMappings = 1 in {
def A : Inst<(outs GPR:$dst), (ins mem:$addr, wide:$extra)>;
def B : Inst;
def C : Inst<(outs), (ins unknown:$extra, Operand<i32>:$dst)>;
def D : Inst<(outs Low:$dst), (ins mem:$addr, narrow:$extra)>;
}

// TABLE:         constexpr unsigned SUBOP_mem_offset = 1;
// TABLE:         enum class OpName : uint8_t {
// CHECK:         addr = {{0|1}},
// CHECK:         {{[{](0, 1|1, 0)}}, 3, },
// CHECK-NEXT:    {{[{](1, -1|-1, 1)}}, 0, },
// TABLE:         {OpName::dst, OpName::addr, OpName::NUM_OPERAND_NAMES, OpName::extra, },
// SWITCH:        case X86::A:
// SWITCH-NEXT:   case X86::D:
// PARTS:         GPR, GPR, i32imm, wide,
// WHOLE:         GPR, mem, wide,
// CHECK-NEXT:    /* B */
// CHECK-NEXT:    /* C */
// CHECK-NEXT:    -1, -1,
// CHECK:         case OpTypes::narrow:
// CHECK-NEXT:    return 8;
// CHECK:         SizeMap[][3] = {
// CHECK-NEXT:    {1, 2, 1, },
// TYPES:         {T::OpTypes::Low, T::OpTypes::mem, T::OpTypes::narrow}
