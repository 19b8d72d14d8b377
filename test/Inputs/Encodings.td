// A target without instructions, for tests of the emitter and the disassembler. Define TOP_DOWN to
// number bits from the most significant.
include "llvm/Target/Target.td"

#ifdef TOP_DOWN
let isLittleEndianEncoding = 1 in
#endif
def Set : InstrInfo;
def T : Target { let InstructionSet = Set; }

def R0 : Register<"r0">;
def GPR : RegisterClass<"T", [i32], 32, (add R0)>;

foreach n = ["A", "B", "C"] in
  def Feature#n : SubtargetFeature<n, n, "true", n>;
def HasA : Predicate<"a">, AssemblerPredicate<(all_of FeatureA)>;
def AlsoA : Predicate<"a2">, AssemblerPredicate<(all_of FeatureA)>;
def BOrNotC : Predicate<"b">, AssemblerPredicate<(any_of FeatureB, (not FeatureC))>;
def CodeGen : Predicate<"c">;

foreach n = ["Big", "Small"] in
#ifndef SINCE_22
  def n : HwMode<"", []>;
#else
  def n : HwMode<[]>;
#endif

def Plain : Operand<i32>;
def Coded : Operand<i32> { let EncoderMethod = "encodeIt"; let DecoderMethod = "decodeIt"; }
def Picky : Operand<i32> { let DecoderMethod = "tryIt"; let hasCompleteDecoder = 0; }
def Wrapped : RegisterOperand<GPR> { let EncoderMethod = "encodeRegister"; }
def Pair : Operand<i32> { let MIOperandInfo = (ops GPR:$base, Coded:$offset); }

class Op<dag outs = (outs), dag ins = (ins), int size = 0> : Instruction {
  let Namespace = "T";
  let OutOperandList = outs;
  let InOperandList = ins;
  let Size = size;
}

def PSEUDO : Op { let isPseudo = 1; }
