class Inst<bits<4> op, int size = 2> {
  bits<4> rd;
  bits<8> Bits = 0;
  let Bits{7-4} = op;
  let Bits{3-0} = rd;
  int Size = size;
}
multiclass Widths<bits<4> base> {
  foreach w = [8, 16] in
    def _ # w : Inst<!add(base, !div(w, 8))>;
}
let Size = 4 in
defm ADD : Widths<4>;
