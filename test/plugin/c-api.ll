; A C program loads the plugin, compiles for a processor and features, and disassembles.
; RUN: %build-plugin
; RUN: %client minirv '' '' assembly %s | FileCheck %s --check-prefix=PLAIN
; RUN: %client minirv mini-mul +zba assembly %s | FileCheck %s
; RUN: %client minirv mini-mul +zba object %s > %t.o
; RUN: %client minirv mini-mul +zba disassemble %t.o | FileCheck %s
; libLLVM's own RISC-V target reads the same.
; RUN: %client riscv32 '' +m,+zba disassemble %t.o | FileCheck %s

; PLAIN: jal __mulsi3
; PLAIN: slli a0, a0, 3

; CHECK:      mul a0, a0, a1
; CHECK-NEXT: sh3add a0, a0, a2
; CHECK-NEXT: ret
define i32 @f(i32 %a, i32 %b, i32 %c) {
  %product = mul i32 %a, %b
  %scaled = shl i32 %product, 3
  %r = add i32 %scaled, %c
  ret i32 %r
}

; RUN: not %client minirv mini-mul '' disassemble %t.o 2>&1 | FileCheck %s --check-prefix=NO-ZBA
; NO-ZBA: plugin-client: offset 4: not an instruction of this processor
; RUN: not %client minirv '' '' disassemble %s 2>&1 | FileCheck %s --check-prefix=NOT-OBJECT
; NOT-OBJECT: plugin-client: {{.*}}c-api.ll: {{.*}}not recognized as a valid object
; RUN: not %client minirv '' '' object %t.o 2>&1 | FileCheck %s --check-prefix=NOT-IR
; NOT-IR: plugin-client: {{.*}} error: expected top-level entity
