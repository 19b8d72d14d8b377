// Fields that do not fit the byte code come out as llvm-tblgen has them, with a warning.
// REQUIRES: since-22
// RUN: %same-both -gen-disassembler %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARN < %t
include "Encodings.td"

// WARN: :[[@LINE+1]]:{{.*}} warning: a decoder tests only 64 bits of SoftFail, so it ignores bit 70 of 'SOFT'
def SOFT : Op<(outs), (ins), 9> {
  bits<72> Inst = 0;
  bits<72> SoftFail = 0;
  let SoftFail{70} = 1;
}
// CHECK: OPC_SoftFail, 0, 0,

// WARN: :[[@LINE+2]]:{{.*}} warning: bits 0 to 79 of 'LEAF' are one constant field, which is too wide
// CHECK: check Inst[79:0] == 0x41
def LEAF : Op<(outs), (ins), 10> { bits<80> Inst = 1; let Inst{70} = 1; }

// WARN: warning: bits 0 to 87 of 'CASE1'
// CHECK: switch Inst[87:0]
foreach n = [0, 1] in
  def CASE#n : Op<(outs), (ins), 11> { bits<88> Inst = n; let Inst{80} = n; }

// WARN: warning: bits 0 to 319 of 'LONG'
// CHECK: OPC_CheckField, 0, 64, 5,
def LONG : Op<(outs), (ins), 40> { bits<320> Inst = 5; }
