// MiniRV: RISC-V's RV32I without fences and control registers, with its real encodings, and a few
// extensions. utils/plugin makes a working back end of it. Read td/Cpu0 first if TableGen is new
// to you.
//
//     ctblgen -I td/MiniRV -I $(llvm-config-22 --includedir) td/MiniRV/MiniRV.td -gen-dag-isel
//
// With the includes of LLVM 21 or older, add -DBEFORE_LLVM_22.

include "llvm/Target/Target.td"

//===--- Features -----------------------------------------------------------------------------===//

// The arguments are the name for -mattr, the subtarget's field and the value to give it, the help
// text, and the features that this one implies. -mattr=+m therefore turns on zmmul too, and
// -mattr=-zmmul turns off m.
def FeatureZmmul : SubtargetFeature<"zmmul", "HasZmmul", "true", "Multiplication">;
def FeatureM : SubtargetFeature<"m", "HasM", "true", "Multiplication and division", [FeatureZmmul]>;
def FeatureZba : SubtargetFeature<"zba", "HasZba", "true", "Shift and add in one instruction">;
def FeatureFull : SubtargetFeature<"full", "IsFull", "true", "Every extension",
                                   [FeatureM, FeatureZba]>;

// The selector tests the C++ expression; the assembler and the disassembler test the feature.
class Has<string getter, SubtargetFeature feature>
    : Predicate<"Subtarget->"#getter#"()">, AssemblerPredicate<(all_of feature), feature.Name>;
def HasZmmul : Has<"hasZmmul", FeatureZmmul>;
def HasM : Has<"hasM", FeatureM>;
def HasZba : Has<"hasZba", FeatureZba>;

include "MiniRVRegisters.td"
include "MiniRVSchedule.td"
include "MiniRVFormats.td"
include "MiniRVInstructions.td"
include "MiniRVPatterns.td"
include "MiniRVGlobalISel.td"

//===--- Processors, for -mcpu ----------------------------------------------------------------===//

def : ProcessorModel<"generic", NoSchedModel, []>;
def : ProcessorModel<"mini-mul", NoSchedModel, [FeatureZmmul]>;
def : ProcessorModel<"mini-m", NoSchedModel, [FeatureM]>;
def : ProcessorModel<"mini-dual", DualModel, [FeatureFull]>;

//===--- The target ---------------------------------------------------------------------------===//

// LLVM 22 must be told which registers hold the pointers of its own pseudo-instructions. Older
// releases lack the multiclass, and TableGen has no way to ask whether one exists.
#ifndef BEFORE_LLVM_22
#ifndef LLVM_19
defm : RemapAllTargetPseudoPointerOperands<GPR>;
#endif
#endif

def MiniRVInstrInfo : InstrInfo;
def MiniRVAsmParser : AsmParser { let ShouldEmitMatchRegisterAltName = true; }

def MiniRV : Target {
  let InstructionSet = MiniRVInstrInfo;
  let AssemblyParsers = [MiniRVAsmParser];
}
