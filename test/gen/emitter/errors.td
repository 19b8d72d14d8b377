// Every mistake of a run is reported at its instruction.
// DEFINE: %{run} = not %ctblgen -gen-emitter %s
// RUN: %{run} -DFIELDS 2>&1 | FileCheck %s --check-prefix=FIELDS
// RUN: %{run} -DKINDS 2>&1 | FileCheck %s --check-prefix=KINDS
// RUN: %{run} -DKINDS -DTOP_DOWN 2>&1 | FileCheck %s --check-prefix=TOP-DOWN
// RUN: %{run} -DDAGS 2>&1 | FileCheck %s --check-prefix=DAGS
// RUN: %{run} -DNAMES 2>&1 | FileCheck %s --check-prefix=NAMES
// RUN: %if until-21 %{ %{run} -DDISABLED 2>&1 | FileCheck %s --check-prefix=DISABLED %}
// RUN: %if llvm-22 %{ %{run} 2>&1 | FileCheck %s --check-prefix=NONE %}
// RUN: %{run} --frontend=json 2>&1 | FileCheck %s --check-prefix=JSON
include "Encodings.td"

// NONE: error: there is nothing to encode
// JSON: error: -gen-emitter needs the order in which fields are declared

#ifdef FIELDS
// FIELDS: :[[@LINE+1]]:{{.*}} error: the encoding of 'A' uses the field 'ofset', but there is no operand '$ofset'; did you mean 'offset'?
def A : Op<(outs), (ins Plain:$offset)> { bits<8> ofset; bits<8> Inst = ofset; }
// FIELDS: :[[@LINE+1]]:{{.*}} error: the encoding of 'B' uses the field 'cause'
def B : Op { bits<8> cause; bits<8> Inst = cause; }
// FIELDS: :[[@LINE+1]]:{{.*}} error: the encoding of 'C' uses bit 67 of 'x'
def C : Op<(outs), (ins Plain:$x)> { bits<80> x; bits<8> Inst = x{67-60}; }
#endif

#ifdef KINDS
// KINDS: :[[@LINE+1]]:{{.*}} error: 'A' has no field 'Inst' to encode; give it one, or set isPseudo
def A : Op;
// TOP-DOWN: :[[@LINE-1]]:{{.*}} error: the target sets isLittleEndianEncoding, so 'A' needs an Inst that is bits
// KINDS: :[[@LINE+1]]:{{.*}} error: the Inst of 'B' must be bits
def B : Op { int Inst = 3; }
#endif

#ifdef DAGS
// DAGS: :[[@LINE+1]]:{{.*}} error: the Inst of 'A' is malformed: a part must be bits or a dag: 1
def A : Op { dag Inst = (ascend 1); }
// DAGS: :[[@LINE+1]]:{{.*}} error: the Inst of 'B' is malformed: a constant part has bits that are not set
def B : Op { dag Inst = (ascend 0b1, {1, ?}); }
// DAGS: :[[@LINE+1]]:{{.*}} error: the Inst of 'C' is malformed: an operand takes a name and a positive width
def C : Op { dag Inst = (operand "$x", 0); }
// DAGS: :[[@LINE+1]]:{{.*}} error: the Inst of 'D' is malformed: a slice takes an operand's name and two bit numbers
def D : Op { dag Inst = (slice "$x", 3); }
// DAGS: :[[@LINE+1]]:{{.*}} error: the Inst of 'E' is malformed: the name of a function is missing
def E : Op { dag Inst = (operand "$x", 3, (encoder)); }
// DAGS: :[[@LINE+1]]:{{.*}} error: the Inst of 'F' is malformed: it is longer than 1048576 bits
def F : Op { dag Inst = (ascend (operand "$x", 1000000), (operand "$x", 1000000)); }
// DAGS: :[[@LINE+1]]:{{.*}} error: the Inst of 'G' must be a dag
def G : Op { bits<8> Inst = 0; }
#endif

#ifdef NAMES
// NAMES: :[[@LINE+1]]:{{.*}} error: {{.*}}$y
def A : Op<(outs), (ins Plain:$x)> { dag Inst = (operand "$y", 4); }
// NAMES: :[[@LINE+1]]:{{.*}} error: {{.*}}index
def B : Op<(outs), (ins Pair:$x)> { dag Inst = (operand "$x.index", 4); }
#endif

#ifdef DISABLED
// DISABLED: :[[@LINE+1]]:{{.*}} error: the encoding of 'A' uses the operand '$x', which is marked as not encoded
def A : Op<(outs), (ins Plain:$x)> { bits<8> x; bits<8> Inst = x; let DisableEncoding = "$x"; }
#endif
