// RUN: %same-both -gen-instr-info %s \
// RUN:   | FileCheck %s -D#OUTPUTS=%if since-19 %{2%} %else %{1%}
// RUN: %same -gen-instr-info --long-string-literals=0 %s > /dev/null
include "Instructions.inc"

def FeatureOld : SubtargetFeature<"old", "HasOld", "true", "">;
def GPROperand : RegisterOperand<GPR> { let OperandType = "OPERAND_MINE"; }
def when : PredicateOperand<i32, (ops i32imm, Low), (ops (i32 0), (i32 zero_reg))>;
def flags : OptionalDefOperand<i32, (ops Low), (ops (i32 zero_reg))>;

// Pseudos come first, and names are sorted bytewise, so 10 comes before 9.
// CHECK:      ZPSEUDO {{.*}}= [[#FIRST:]],
// CHECK-NEXT: ADD10 {{.*}}= [[#FIRST+1]],
// CHECK-NEXT: ADD9 {{.*}}= [[#FIRST+2]],
def ADD9 : Inst<(outs GPR:$d), (ins GPR:$a, GPROperand:$b)> {
  let Constraints = "$a = $d";
  let isCommutable = 1;
  let TSFlags = 0x8000000000000abc;
}
def ADD10 : Inst<(outs mem:$d), (ins mem:$a)>, Deprecated<FeatureOld> {
  let Constraints = "@earlyclobber $d.base,$d.offset = $a.offset";
}
def ZPSEUDO : Inst<(outs GPR:$d, variable_ops), (ins when:$p, flags:$s)> { let isPseudo = 1; }
def CALL : Inst<(outs), (ins (mem $b, $o):$to)>, ComplexDeprecationPredicate<"Call"> {
  let isCall = 1;
  let Uses = [R7];
  let Defs = [R0, R1];
}
def LOAD : Inst<(outs GPR:$d), (ins GPR:$a)> { let Pattern = [(set GPR:$d, (load GPR:$a))]; }

// CHECK:      MCID::MayLoad), 0x0ULL },  // {{.*}}LOAD
// CHECK-NEXT: 2, 0, 4, 0, 1, 2, {{.*}}MCID::Call), 0x0ULL },  // {{.*}}CALL
// CHECK-NEXT: 3, 1, 4, 0, 0, 0, {{.*}}MCID::Commutable), 0x8000000000000abcULL },
// CHECK-NEXT: 4, [[#OUTPUTS]], 4, 0, 0, 0, {{.*}}ADD10
// CHECK-NEXT: 4, 1, {{.*}}Pseudo){{.*}}Predicable){{.*}}HasOptionalDef){{.*}}Variadic)
// CHECK-DAG:  */ T::R7, T::R0, T::R1,
// CHECK-DAG:  { T::LowRegClassID, 0|(1<<MCOI::Predicate), {{.*}}(1<<MCOI::OptionalDef)
// CHECK-DAG:  MCOI_EARLY_CLOBBER }, {{.*}} MCOI_TIED_TO(1) },
// CHECK-DAG:  MCOI_TIED_TO(0) }, { T::GPRRegClassID, 0, MCOI::OPERAND_MINE, 0 },
// CHECK:      T::FeatureOld,
// CHECK:      &getCallDeprecationInfo,
