// DEFINE: %{ask} = %ctblgen -I %S/Inputs %s
// RUN: %{ask} -explain-encoding=0x22bf | FileCheck %s --check-prefix=ADDI
// RUN: %{ask} -explain-encoding=bf,22 | FileCheck %s --check-prefix=ADDI
// RUN: %{ask} '-explain-encoding=[0x22, 0xBF, 0x00]' --endian=big --frontend=json --llvm-tblgen=%bare-llvm-tblgen | FileCheck %s --check-prefix=ADDI
// RUN: %{ask} -explain-encoding=22,bf | FileCheck %s --check-prefix=ORDER
// RUN: %{ask} -explain-encoding=0x1000 | FileCheck %s --check-prefix=TWO
// RUN: %{ask} -explain-encoding=0x129c --cpu=small | FileCheck %s --check-prefix=LACKS
// RUN: %{ask} -explain-encoding=0x129b | FileCheck %s --check-prefix=NEAR
// RUN: %{ask} -explain-encoding=0xa202 | FileCheck %s --check-prefix=SOFT
// RUN: %{ask} -explain-encoding=0xa000 | FileCheck %s --check-prefix=DOUBT
// RUN: %{ask} -explain-encoding=0xb300 | FileCheck %s --check-prefix=OTHER
// RUN: %{ask} -explain-encoding=0x5ff | FileCheck %s --check-prefix=SHORT
// RUN: %{ask} -explain-encoding=0x0005ff | FileCheck %s --check-prefix=LONG
// RUN: %{ask} -explain-encoding=0x129b --format=json | %python -m json.tool --compact | FileCheck %s --check-prefix=JSON
// RUN: not %{ask} -explain-encoding=0x12g4 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not %{ask} -explain-encoding=0x1122334455 2>&1 | FileCheck %s --check-prefix=HUGE
// RUN: not %{ask} -explain-encoding=1,2 --endian=middle 2>&1 | FileCheck %s --check-prefix=ENDIAN
// BAD: error: '0x12g4' is neither a word such as 0x00b50533 nor bytes such as 33,05,b5,00
// HUGE: error: '0x1122334455' has 5 bytes, but the longest instruction has 4
// ENDIAN: error: --endian takes little or big, not 'middle'
include "Toy.td"

// ADDI:      ADDI: addi r1, r2, $k
// ADDI:        a = R2 (GPR)
// ADDI-NEXT:   k = 63, or -1 if signed (simm6)
// ORDER: With --endian=big it is ADDI.
// LACKS:      0x129c is no instruction on 'small'.
// LACKS:      MUL {{ *}}the bits match, but it needs HasMul
// NEAR:      Nearest:
// NEAR-NEXT:   SUB {{ *}}bit 1 must be 0
// NEAR:        ADD {{ *}}bit 1 must be 0, bit 0 be 0
// JSON: "matches":[],"misses":[{"instruction":"SUB","reason":"bit 1 must be 0","wrong_bits":[1]}

// The one with more constant bits comes first.
// TWO: 0x1000 can be 2 instructions.
// TWO: NOP: nop
// TWO: ADD: add r0, r0, r0
def NOP : Op<1, (ins), "nop", (null_frag)> { let Inst{11-0} = 0; }

// SOFT:      INC: inc r1, r1
// SOFT:        unpredictable, since these bits of SoftFail differ: 1
// SOFT:        s = R1 (Nonzero)
// DOUBT: 0xa000 may be one instruction.
// DOUBT: but no register of Nonzero is encoded as 0
def Nonzero : RegisterClass<"Toy", [i32], 32, (sub GPR, R0)>;
def INC : Op<10, (ins Nonzero:$s), "inc $d, $s", (null_frag)> {
  let OutOperandList = (outs Nonzero:$d);
  let Constraints = "$s = $d";
  let Inst{8-0} = 0;
  bits<16> SoftFail = 3;
}

// OTHER: RAND: rand r3
// OTHER-NEXT: in the decoder table Old
def OldRand : AdditionalEncoding<RAND> {
  bits<3> d;
  bits<16> Inst = {0b10110, d, 0b00000000};
  let Size = 2;
  let DecoderNamespace = "Old";
}

// SHORT: 0x5ff is no instruction.
// LONG: far = 5
def JUMP : Instruction {
  bits<24> far;
  bits<32> Inst = {far, 0b11111111};
  let Namespace = "Toy";
  let Size = 4;
  let OutOperandList = (outs);
  let InOperandList = (ins i32imm:$far);
}
