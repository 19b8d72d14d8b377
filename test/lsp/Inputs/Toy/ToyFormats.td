// Every instruction is one word.
// Its opcode is in the top bits.
class ToyInst<bits<4> opcode, dag ins, string asm, int size = 2> : Instruction {
  bits<16> Inst = 0; // What the assembler writes.
  bits<2> d;
  bits<2> a;
  bits<2> b;
  let Inst{15-12} = opcode;
  let Inst{5-0} = {d, a, b};
  let Namespace = "Toy";
  let OutOperandList = (outs GPR:$d);
  let InOperandList = ins;
  let AsmString = asm # " $d, $a, $b";
  let Size = size;
  let hasSideEffects = 0;
  assert !le(size, 4), "an instruction has at most four bytes";
}

class Flavour<SDNode n> { SDNode node = n; }

/* Both forms of an operation. */
multiclass Arith<bits<4> base, string name, Flavour flavour> {
  def _rr : ToyInst<base, (ins GPR:$a, GPR:$b), name>;
  def _rev : ToyInst<!add(base, 1), (ins GPR:$b, GPR:$a), name # ".rev">;
  def : Pat<(flavour.node GPR:$a, GPR:$b), (!cast<Instruction>(NAME # "_rr") $a, $b)>;
}
