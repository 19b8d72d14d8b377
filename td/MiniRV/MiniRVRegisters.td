// MiniRV's registers and calling convention, which are those of RISC-V's ilp32.

defvar RegisterNames = [
  "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5",
  "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"
];

// X10 is printed as a0, and the assembler takes x10 as well.
foreach n = 0...31 in
  def X#n : Register<RegisterNames[n], ["x"#n]>, DwarfRegNum<[n]> {
    let Namespace = "MiniRV";
    let HWEncoding = n;
    let isConstant = !eq(n, 0);
  }

defvar ArgumentRegisters = [X10, X11, X12, X13, X14, X15, X16, X17];

def CSR : CalleeSavedRegs<(add X1, X8, X9, (sequence "X%u", 18, 27))>;

// The allocator prefers earlier members, so those that a function need not save come first. A
// register that is listed twice keeps its first place.
def GPR : RegisterClass<"MiniRV", [i32], 32, (add
  ArgumentRegisters, (sequence "X%u", 5, 7), (sequence "X%u", 28, 31), (sequence "X%u", 8, 27),
  (sequence "X%u", 0, 4))>;

// By the time these run, LLVM has turned every value into one or more i32s. The first half of a
// 64-bit value is marked as split.
def CC_MiniRV : CallingConv<[
  CCAssignToReg<ArgumentRegisters>,
  CCIfSplit<CCAssignToStack</*size=*/4, /*align=*/8>>,
  CCAssignToStack<4, 4>
]>;

// A result that does not fit is returned through memory.
def RetCC_MiniRV : CallingConv<[CCAssignToReg<[X10, X11]>]>;
