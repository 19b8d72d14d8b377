// Optional operands, custom parsers and diagnostics, with and without near misses.
// RUN: %same -gen-asm-matcher %s | FileCheck %s --check-prefixes=CHECK,FIRST
// RUN: %same -gen-asm-matcher -asmparsernum=1 %s | FileCheck %s --check-prefixes=CHECK,NEAR
include "Assembly.td"

def Round : Kind<"Round"> {
  let IsOptional = 1;
  let DefaultMethod = "nearest";
}
def Shift : Kind<"Shift"> {
  let ParserMethod = "parseShift";
  let PredicateMethod = "isUnsigned<5>";
  let DiagnosticString = "shift out of range";
}
def round : Imm<Round>;
def shift : Imm<Shift>;
def Odd : Regs<(add R1, R3)> { let DiagnosticType = "OddRegister"; }
def SP : Reg<"sp", [" stack ", "r4"]>;

def CONVERT : Inst<"cvt $a, $mode, $by", (ins Odd:$a, round:$mode, shift:$by)>, Deprecated<Wide>;

def First : AsmParser { let ShouldEmitMatchRegisterAltName = 1; }
def Near : AsmParser {
  let ReportMultipleNearMisses = 1;
  let CallCustomParserForAllOperands = 1;
  let OperandParserMethod = "parseAny";
  let AsmParserInstCleanup = "tidy";
  let ShouldEmitMatchRegisterName = 0;
}
def T : AsmTarget { let AssemblyParsers = [First, Near]; }

// CHECK: Match_OddRegister,
// CHECK-NEXT: Match_Shift,
// FIRST: MatchRegisterName(
// FIRST: return {{T::SP|[0-9]+}}; // "sp"
// FIRST: MatchRegisterAltName(
// FIRST: return {{T::SP|[0-9]+}}; // "stack"
// NEAR-NOT: MatchRegisterName(
// CHECK: case Feature_IsFastBit: return "fast mode";
// CHECK: nearest()->addRoundOperands(Inst, 1);
// CHECK: // derived register class
// CHECK: return "shift out of range";
// CHECK: case MCK_Odd:
// CHECK-NEXT: return TAsmParser::Match_OddRegister;
// CHECK: DP(Operand.isUnsigned<5>());
// FIRST: checkAsmTiedOperandConstraints(
// NEAR: NearMissInfo::getMissedOperand(
// NEAR: tidy(Inst);
// CHECK: MII.getDeprecatedInfo(
// FIRST: OperandMatchTable[1]
// NEAR: /* cvt */, 1 /* 0 */, MCK_Odd, AMFBS_None },
// CHECK: /* cvt */, 6 /* 1, 2 */, MCK_Shift, AMFBS_None },
// CHECK: return parseShift(Operands);
// FIRST: Result = tryCustomParseOperand(
// NEAR: Result = parseAny(
