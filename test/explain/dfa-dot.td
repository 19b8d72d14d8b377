// -gen-dfa-dot labels states with units and edges with classes. --cpu draws one processor's part.
// RUN: %ctblgen -I %S/Inputs %s -gen-dfa-dot | FileCheck %s
// RUN: %ctblgen -I %S/Inputs %s -gen-dfa-dot --cpu=narrow | FileCheck --check-prefix=NARROW %s
// RUN: %ctblgen -I %S/Inputs %s -gen-dfa-dot -DQUOTES | FileCheck --check-prefix=QUOTES %s

include "Packets.td"

// CHECK:      digraph "Toy" {
// CHECK:      s1 [label="empty"
// CHECK-NEXT: s1 -> s2 [label="Arith"];
// CHECK-NEXT: s1 -> s3 [label="Arith"];
// CHECK-NEXT: s1 -> s4 [label="Load"];
// CHECK-NEXT: s1 -> s5 [label="Multiply"];
// CHECK:      s3 [label="Slot0\nor Slot1"];
// CHECK:      s5 [label="Slot0 + Slot1 + Pair"];

// NARROW:      s1 [label="empty"
// NARROW-NEXT: s1 -> s2 [label="Arith"];
// NARROW-NEXT: s2 [label="Slot0"];
// NARROW-NEXT: }

#ifdef QUOTES
def "a\"];\\b" : FuncUnit;
defvar odd = !cast<FuncUnit>("a\"];\\b");
def Odd : ProcessorItineraries<[odd], [], [InstrItinData<Arith, [InstrStage<1, [odd]>]>]> {
  let PacketizerNamespace = "Odd";
}
def : Processor<"odd", Odd, []>;
#endif

// QUOTES: digraph "ToyOdd" {
// QUOTES: [label="a\"];\\b"];
