# Every instruction, with fields at their limits. libLLVM's RISC-V disassembler reads MiniRV's bytes
# back as these very lines, and so does MiniRV's own.
# RUN: %build-plugin
# RUN: grep '^[a-z]' %s > %t.source
# RUN: %mc -mcpu=mini-dual -filetype=obj %s -o %t.o
# RUN: llvm-objcopy -O binary -j .text %t.o - | od -An -v -tu1 > %t.bytes
# RUN: %riscv-mc --disassemble -M no-aliases %t.bytes | diff -w - %t.source
# RUN: %mc -mcpu=mini-dual --disassemble -M no-aliases %t.bytes | diff -w - %t.source

# No instruction of the description is missing here.
# RUN: %ctblgen -I %root/td/MiniRV %root/td/MiniRV/MiniRV.td -gen-disassembler \
# RUN:   | sed -n 's/.*decode to \([A-Z0-9]*\).*/\L\1/p' | sort -u > %t.described
# RUN: cut -d ' ' -f 1 %t.source | sort -u | diff - %t.described

# On random words, whatever MiniRV decodes is what RISC-V decodes, and is encoded again as it was.
# RUN: %python %S/Inputs/words.py 1 > %t.random
# RUN: not %mc -mcpu=mini-dual --disassemble -M no-aliases --show-encoding %t.random \
# RUN:   2>/dev/null > %t.ours
# RUN: test "$(grep -c encoding: %t.ours)" -gt 2000
# RUN: sed -n 's/.*encoding: //p' %t.ours > %t.accepted
# RUN: not grep -vxFf %t.random %t.accepted
# RUN: %riscv-mc --disassemble -M no-aliases --show-encoding %t.accepted | diff -w - %t.ours

lui zero, 0
lui t6, 1048575
auipc ra, 370085
addi sp, gp, -2048
addi tp, t0, 2047
slti t1, t2, -1
sltiu s0, s1, 1365
xori a0, a1, -1366
ori a2, a3, -2048
andi a4, a5, 255
slli a6, a7, 0
srli s2, s3, 31
srai s4, s5, 21
add s6, s7, s8
sub s9, s10, s11
slt t3, t4, t5
sltu t6, zero, ra
xor ra, t6, zero
or zero, ra, t6
and a0, s5, a5
sll a1, a2, a3
srl a2, a3, a1
sra a3, a1, a2
mul t0, t1, t2
mulh t1, t2, t0
mulhsu t2, t0, t1
mulhu s0, s1, s2
div s1, s2, s0
divu s2, s0, s1
rem a4, a5, a6
remu a5, a6, a4
sh1add a6, a4, a5
sh2add t3, t4, t5
sh3add t4, t5, t3
lb a0, -2048(sp)
lh a1, 2047(t6)
lw a2, 0(zero)
lbu a3, 1365(s0)
lhu a4, -1366(s11)
sb a0, -2048(sp)
sh t6, 2047(ra)
sw s5, 1365(a0)
sw a0, -1366(s5)
beq a0, a1, -4096
bne t6, zero, 4094
blt zero, t6, 2048
bge s0, s1, 2730
bltu s5, a0, -2732
bgeu a0, s5, 2
jal ra, -1048576
jal zero, 1048574
jal t0, 2048
jal a0, 699050
jal s5, -699052
jalr ra, -2048(t6)
ecall
ebreak
