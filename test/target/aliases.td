// An alias's result must fit its instruction. LLVM 22 nests the parts of an operand in a dag, and
// LLVM 19 lists them in line.
// RUN: %same -gen-asm-matcher %s | FileCheck %s \
// RUN:   --check-prefixes=CHECK,%if since-22 %{NESTED%} %else %{FLAT%}
// RUN: not %ctblgen -gen-asm-matcher -DBAD %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BAD --implicit-check-not=error:
include "Assembly.td"

def High : Regs<(add R2, R3)>;
def TRIM : Inst<"trim $a", (ins Low:$a)>;

#ifdef SINCE_22
def : InstAlias<"peek $d, $b", (LOAD Low:$d, (mem GPR:$b, 0))>;
#else
def : InstAlias<"peek $d, $b", (LOAD Low:$d, GPR:$b, 0)>;
def pair : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
def TOUCH : Inst<"touch $p", (ins pair:$p)>;
def : InstAlias<"poke ${p.offset}, ${p.base}", (TOUCH pair:$p)>;
#endif
// CHECK: /* peek */, T::LOAD, Convert__Reg1_0__Reg1_1__imm_95_0, AMFBS_None, { MCK_Low, MCK_GPR }
// NESTED-NOT: poke
// FLAT: /* poke */, T::TOUCH, Convert__Reg1_1__Imm1_0,

#ifdef BAD
// BAD: :[[@LINE+1]]:{{.*}} error: the result of the alias "a" is 'GPR', which is not an instruction
def : InstAlias<"a", (GPR)>;
// BAD: :[[@LINE+1]]:{{.*}} error: in the alias "b", the argument for $b of 'ADD' is missing
def : InstAlias<"b", (ADD R0, R0)>;
// BAD: :[[@LINE+1]]:{{.*}} error: the alias "c" gives 'TRIM' 2 arguments, but it takes 1
def : InstAlias<"c", (TRIM R0, R0)>;
// BAD: :[[@LINE+1]]:{{.*}} error: {{.*}} is 'R3', which is not in the class 'Low'
def : InstAlias<"d", (TRIM R3)>;
// BAD: :[[@LINE+1]]:{{.*}} error: {{.*}} is 'High', which does not fit 'Low'
def : InstAlias<"e $r", (TRIM High:$r)>;
// BAD: :[[@LINE+1]]:{{.*}} error: {{.*}} is '7', which does not fit 'Low'
def : InstAlias<"f", (TRIM 7)>;
// BAD: :[[@LINE+1]]:{{.*}} error: {{.*}} needs a name, as in Low:$name
def : InstAlias<"g", (TRIM Low)>;
// BAD: :[[@LINE+1]]:{{.*}} error: {{.*}} is fixed, so it cannot be named $n
def : InstAlias<"h", (ADDI R0, R0, 1:$n)>;
// BAD: :[[@LINE+1]]:{{.*}} error: in the alias "i $r", $r is both 'GPR' and 'Low'
def : InstAlias<"i $r", (ADD GPR:$r, Low:$r, R0)>;
// BAD: :[[@LINE+1]]:{{.*}} error: in the alias "j", the argument for $address of 'LOAD'
def : InstAlias<"j", (LOAD R0, (mem R0))>;
#endif

def T : AsmTarget;
