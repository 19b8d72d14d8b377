// RUN: %same -gen-instr-info %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,CHECK-%llvm-major,PARTS
// RUN: %same -gen-instr-info -instr-info-expand-mi-operand-info=0 %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,CHECK-%llvm-major,WHOLE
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

// CHECK-22:      constexpr unsigned SUBOP_mem_offset = 1;
// CHECK-22:      enum class OpName : uint8_t {
// CHECK:         addr = 1,
// CHECK:         {0, 1, 3, },
// CHECK-NEXT:    {1, -1, 0, },
// CHECK-22:      {OpName::dst, OpName::addr, OpName::NUM_OPERAND_NAMES, OpName::extra, },
// CHECK-19:      case X86::A:
// CHECK-19-NEXT: case X86::D:
// PARTS:         GPR, GPR, i32imm, wide,
// WHOLE:         GPR, mem, wide,
// CHECK-NEXT:    /* B */
// CHECK-NEXT:    /* C */
// CHECK-NEXT:    -1, -1,
// CHECK:         case OpTypes::narrow:
// CHECK-NEXT:    return 8;
// CHECK:         SizeMap[][3] = {
// CHECK-NEXT:    {1, 2, 1, },
// CHECK-19:      {T::OpTypes::Low, T::OpTypes::mem, T::OpTypes::narrow}
