defvar FirstOpcode = 2;
def Adding : Flavour<add>;
def Subtracting : Flavour<sub>;

let AddedComplexity = 1 in
defm ADD : Arith<FirstOpcode, "add", Adding>;
defm SUB : Arith<4, "sub", Subtracting>;

// Multiplies, slowly.
def MUL : ToyInst<6, (ins GPR:$a, GPR:$b), asm = "mul", size = 4> { let Size = 2; }

def : Pat<(mul GPR:$x, GPR:$y), (MUL $x, $y)>;
def : Pat<(xor GPR:$x, GPR:$y), (ADD_rr $x, $y)>;
