// DEFINE: %{ask} = %ctblgen -I %S/Inputs %s -explain-pattern=mul
// RUN: %{ask} | FileCheck %s --check-prefix=LONG
// RUN: %{ask} --all | FileCheck %s --check-prefix=ALL
// RUN: %{ask} --cpu=small | FileCheck %s --check-prefix=SMALL
// RUN: %{ask} --type=i16 --cpu=big | FileCheck %s --check-prefix=TYPE
// RUN: %{ask} --format=json | %python -m json.tool --compact | FileCheck %s --check-prefix=JSON
// RUN: not %{ask} --cpu=smal 2>&1 | FileCheck %s --check-prefix=CPU
// CPU: error: Toy has no processor named 'smal'; did you mean 'small'?
include "Toy.td"

def Half : RegisterClass<"Toy", [i16], 16, (add R0)>;
def HMUL : Op<0, (ins Half:$a), "", (null_frag)> { let OutOperandList = (outs Half:$d); }
def : Pat<(mul Half:$a, 3), (HMUL $a)>;
let Predicates = [HasMul] in
foreach i = 1...50 in
  def : Pat<(mul GPR:$a, (i32 i)), (SHLI $a, 1)>;

// LONG:      52 patterns match mul.
// LONG:      By type: i32 (51), i16 (1)
// LONG-NEXT: By predicate: HasMul (51)
// LONG-NEXT: By instruction: SHLI (50),
// ALL:  52. (mul
// SMALL: Patterns that match mul on 'small',
// SMALL:  1. (mul Half:$a, 3)
// SMALL-NOT: 2. (
// TYPE: Patterns that match mul at i16 on 'big',
// TYPE:  1. (mul Half:$a, 3)
// TYPE-NOT: 2. (
// JSON: {"number":52,"text":"(mul GPR:$a, GPR:$b) -> (MUL GPR:$a, GPR:$b)","type":"i32",
