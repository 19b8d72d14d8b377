// RUN: %same -gen-vt %s | FileCheck %s
// RUN: %if until-21 %{ %same-both -gen-vt %s %} %else %{ not %ctblgen -gen-vt --frontend=json --llvm-tblgen=%bare-llvm-tblgen %s 2>&1 | FileCheck %s --check-prefix=DUMP %}
// RUN: %if since-19 %{ not %ctblgen -gen-vt -DWRONG %s 2>&1 | FileCheck %s --check-prefix=WRONG %}
include "llvm/CodeGen/ValueTypes.td"

#ifdef SINCE_22
class Number<int size> : ValueType<size>;
#else
class Number<int size> : ValueType<size, 247>;
#endif

def i24 : Number<24> { let isInteger = true; }
// CHECK: GET_VT_ATTR(i24, {{(247, )?}}24, 0, 3, 0, 0, 0
// CHECK: LAST_INTEGER_VALUETYPE = i24,
// DUMP: error: -gen-vt needs to know whether {{.*}} was defined first

#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} error: LLVM IR has no floating-point type of the size of 'zf24'
def zf24 : Number<24> { let isFP = true; }
#endif
