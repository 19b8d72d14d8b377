// Entries with HasPositionOrder keep their order among themselves, but go by their predicates against
// the others. That is no strict order, so where they end up depends on the sort.
// RUN: %same -gen-asm-matcher %s | FileCheck %s
// RUN: %same -gen-asm-matcher -DODD %s | FileCheck %s
include "Assembly.td"

defvar needs = [[]<Predicate>, [IsFast], [IsFast, IsNarrow], [IsFast, IsNarrow, HasEither]];
foreach i = 0...98 in
  def "I" # !and(!mul(i, 37), 127) : Inst<"op" # !and(!div(i, 3), 1)> {
    let HasPositionOrder = !ne(!and(!div(!mul(i, i), 5), 3), 0);
    let Predicates = needs[!and(!div(!mul(i, 11), 7), 3)];
  }
#ifdef ODD
def EXTRA : Inst<"op0">;
#endif

// CHECK: MatchTable0
// CHECK-COUNT-51: /* op0 */
// CHECK-COUNT-48: /* op1 */

def T : AsmTarget;
