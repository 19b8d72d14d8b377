# The generated matcher says what is wrong with a line.
# RUN: %build-plugin
# RUN: not %mc -filetype=obj %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=error:

# CHECK: [[#@LINE+1]]:1: error: unknown instruction
fence
# CHECK: [[#@LINE+1]]:1: error: this instruction needs: m
div a0, a1, a2
# CHECK: [[#@LINE+1]]:14: error: expected %lo(symbol) or a number from -2048 to 2047
addi a0, a1, 2048
# CHECK: [[#@LINE+1]]:9: error: expected %hi(symbol) or a number from 0 to 1048575
lui a0, %lo(x)
# CHECK: [[#@LINE+1]]:14: error: expected a number from 0 to 31
slli a0, a1, x
# CHECK: [[#@LINE+1]]:13: error: expected a label or an even 13-bit offset
beq a0, a1, 3
# CHECK: [[#@LINE+1]]:1: error: too few operands
add a0, a1
# CHECK: [[#@LINE+1]]:13: error: invalid operand
add a0, a1, 1
# CHECK: [[#@LINE+1]]:10: error: expected a register
lw a0, 4(x32)
# CHECK: [[#@LINE+1]]:10: error: expected %hi or %lo
lui a0, %high(x)

# These show only when the object is laid out.
# RUN: sed '1,/^# These/d' %s | not %mc -filetype=obj -o /dev/null 2>&1 | FileCheck %s --check-prefix=LATE
# LATE: :13: error: 4096 does not fit its field
beq a0, a1, 1f
.zero 4092
1:
# LATE: :8: error: an address takes four bytes
.short x
