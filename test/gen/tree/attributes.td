// RUN: %same-both -gen-attrs %s | FileCheck %s
// RUN: %if since-20 %{ not %ctblgen -gen-attrs -DWRONG %s 2>&1 | FileCheck %s --check-prefix=WRONG %}
// RUN: echo | not %ctblgen -gen-attrs 2>&1 | FileCheck %s --check-prefix=EMPTY
include "llvm/IR/Attributes.td"

def Tidy : EnumAttr<"tidy",
#ifdef SINCE_20
                    IntersectAnd,
#endif
                    [FnAttr, ParamAttr]>;
def : CompatRuleStrAttr<"isEqual", "tidy-level">;
def : MergeRule<"keepTidy">;
// CHECK: ATTRIBUTE_ENUM(Tidy,tidy)
// CHECK: Ret &= isEqual(Caller, Callee, "tidy-level");
// CHECK: keepTidy(Caller, Callee);

#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} error: 'Least' has the property IntersectMin, which only an IntAttr may have
def Least : EnumAttr<"least", IntersectMin, [FnAttr]>;
#endif
// EMPTY: error: -gen-attrs needs the class 'EnumAttr', which the input does not define
