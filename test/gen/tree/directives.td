// RUN: %same-both -gen-directive-decl %s | FileCheck %s --check-prefix=DECL
// RUN: %same-both -gen-directive-impl %s | FileCheck %s
// RUN: %same -gen-directive-decl -DPLAIN %s
// RUN: %same -gen-directive-impl -DPLAIN %s
// RUN: not %ctblgen -gen-directive-decl -DTWICE %s 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not %ctblgen -gen-directive-impl -DNO_DEFAULT %s 2>&1 | FileCheck %s --check-prefix=NO-DEFAULT
// RUN: %if since-19 %{ not %ctblgen -gen-directive-impl -DMIXED %s 2>&1 | FileCheck %s --check-prefix=MIXED %}
include "llvm/Frontend/Directive/DirectiveBase.td"

def Language : DirectiveLanguage {
#ifdef PLAIN
  // This one also gets tables for Clang.
  let name = "OpenACC";
  let cppNamespace = "open::acc";
#else
  let name = "Cook";
  let cppNamespace = "cook";
  let makeEnumAvailableInNamespace = true;
  let enableBitmaskEnumInNamespace = true;
#endif
  let directivePrefix = "D_";
  let clausePrefix = "C_";
  let clauseEnumSetClass = "ClauseSet";
  let flangClauseBaseClass = "Base";
}

#ifdef SINCE_21
class C<string text> : Clause<[Spelling<text>]>;
class Named<string text> : Directive<[Spelling<text>]>;
class Value<string text, int number> : EnumVal<text, number, 1>;
def Size : Clause<[Spelling<"size", 20>, Spelling<"amount", 0, 19>]> { let skipFlangUnparser = true; }
#else
class C<string text> : Clause<text>;
class Named<string text> : Directive<text>;
class Value<string text, int number> : ClauseVal<text, number, 1>;
def Size : C<"size"> { let aliases = ["amount"]; let alternativeName = "portion"; }
#endif

def Low : Value<"low heat", 1>;
def High : Value<"high", 2> {
#ifndef NO_DEFAULT
  let isDefault = true;
#endif
}
// DECL: enum class HeatKind {
// DECL-NEXT: Low=1,
// CHECK: WRAPPER_CLASS(HeatLevel, std::optional<std::list<Name>>);
// NO-DEFAULT: :[[@LINE+1]]:{{.*}} error: no value of the clause 'Heat' sets isDefault
def Heat : C<"heat_level"> {
  let flangClass = "Name";
  let clangClass = "HeatClause";
  let isValueOptional = true;
  let isValueList = true;
  let defaultValue = "low";
  let prefix = "at";
  let enumClauseValue = "HeatKind";
  let allowedClauseValues = [Low, High];
}
def Lid : C<"lid"> { let flangClass = "Cover"; let isValueOptional = true; }
def Time : C<"time"> { let flangClass = "ScalarIntExpr"; let prefix = "for"; let isPrefixOptional = false; }
// CHECK: .Case("steam",{{.*}}C_unknown
def Steam : C<"steam"> { let isImplicit = true; }
def Unknown : C<"unknown"> { let isDefault = true; }

class D<string text> : Named<text> {
#ifdef SINCE_19
  let category = CA_Executable;
  let association = AS_Block;
#endif
}
// CHECK: case D_boil:
// CHECK: return 10 <= Version && 30 >= Version;
def Boil : D<"boil"> {
  let allowedClauses = [VersionedClause<Heat, 10, 30>];
  let allowedOnceClauses = [VersionedClause<Time>];
  let requiredClauses = [VersionedClause<Time>, VersionedClause<Size>];
}
def EndBoil : D<"end boil">;
def Nothing : D<"unknown"> { let isDefault = true; }

#ifdef SINCE_19
#ifdef SINCE_22
let association = AS_LoopNest in
#else
let association = AS_Loop in
#endif
def Stir : D<"stir">;
let association = AS_FromLeaves in {
  def BoilStir : D<"boil stir"> { let leafConstructs = [Boil, Stir]; }
#ifdef MIXED
  def Rest : D<"rest"> { let association = AS_Separating; }
  // MIXED: :[[@LINE+1]]:{{.*}} error: the leaves of 'BoilRest' have the associations AS_Block and AS_Separating
  def BoilRest : D<"boil rest"> { let leafConstructs = [Boil, Rest]; }
#endif
}
#endif

#ifdef TWICE
// TWICE: :[[@LINE+1]]:{{.*}} error: 'Fry' has the clause 'Lid' in allowedClauses, and again in requiredClauses
def Fry : D<"fry"> {
  let allowedClauses = [VersionedClause<Lid>];
  let requiredClauses = [VersionedClause<Lid>];
}
#endif
