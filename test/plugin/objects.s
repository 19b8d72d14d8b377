# Labels, symbols and aliases give the same bytes and relocations as libLLVM's RISC-V assembler.
# RUN: %build-plugin
# RUN: %mc -filetype=obj %s -o %t.o
# RUN: %riscv-mc -filetype=obj %s -o %t.riscv.o
# RUN: diff <(llvm-objdump -rs -j .text -j .data - < %t.o) \
# RUN:      <(llvm-objdump -rs -j .text -j .data - < %t.riscv.o)
# RUN: %objdump -dr %t.o | FileCheck %s

# What is printed assembles to the same object.
# RUN: %mc %s | %mc -filetype=obj | cmp - %t.o

back:
# CHECK:      lui a0, 0x0
# CHECK-NEXT:   R_RISCV_HI20 far+0x4
# CHECK-NEXT: addi a1, a2, 0x1
# CHECK-NEXT: lw a0, 0x0(a0)
# CHECK-NEXT:   R_RISCV_LO12_I far+0x4
# CHECK-NEXT: sw a0, 0x0(a1)
# CHECK-NEXT:   R_RISCV_LO12_S far
# CHECK-NEXT: jal 0x0
# CHECK-NEXT:   R_RISCV_JAL far
  lui x10, %hi(far + 4)
  addi x11, x12, 3 - 2
  lw a0, %lo(far + 4)(a0)
  sw a0, %lo(far)(a1)
  jal far

# CHECK-NEXT: lui a0, 0x12346
# CHECK-NEXT: addi a0, a0, -0x1
# CHECK-NEXT: sw a0, -0x556(a1)
  lui a0, %hi(0x12345fff)
  addi a0, a0, %lo(0x12345fff)
  sw a0, %lo(0xaaa)(a1)

# CHECK-NEXT: nop
# CHECK-NEXT: li a0, 0x5
# CHECK-NEXT: mv a0, a1
# CHECK-NEXT: not a0, a1
# CHECK-NEXT: neg a0, a1
# CHECK-NEXT: ret
  nop
  li a0, 5
  mv a0, a1
  not a0, a1
  neg a0, a1
  ret

  blt a0, a1, back
  bgeu a0, a1, near
  j ahead
  .p2align 5
  .zero 2700
near:
  beq a0, a1, back
  .zero 40000
ahead:
  j back

  .data
  .long far + 8, far - ., ahead - back
  .byte 1
