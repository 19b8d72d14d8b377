// Both tools blame the AsmWriter that does not pass the subtarget.
// RUN: not %llvm-tblgen -gen-compress-inst-emitter %s 2>&1 | FileCheck %s
// RUN: not %ctblgen -gen-compress-inst-emitter %s 2>&1 | FileCheck %s
include "llvm/Target/Target.td"

def R0 : Register<"r0">;
def GPR : RegisterClass<"T", [i32], 32, (add R0)>;
def Set : InstrInfo;
// CHECK: writer.td:[[@LINE+1]]:5: error: {{.*}}PassSubtarget
def Writer : AsmWriter;
def T : Target {
  let InstructionSet = Set;
  let AssemblyWriters = [Writer];
}
