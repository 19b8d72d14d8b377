// -explain-packet says which units instructions take, or which run out.
// DEFINE: %{ask} = %ctblgen -I %S/Inputs %s
// RUN: %{ask} --cpu=wide -explain-packet=ADD,LD | FileCheck --check-prefix=FITS %s
// RUN: %{ask} --cpu=wide -explain-packet=ADD,ADD,LD | FileCheck --check-prefix=FULL %s
// RUN: %{ask} --cpu=wide -explain-packet=MUL | FileCheck --check-prefix=COMBO %s
// RUN: %{ask} --cpu=wide -explain-packet=ADD,MUL | FileCheck --check-prefix=PARTS %s
// RUN: %{ask} --cpu=narrow -explain-packet=ADD,LD | FileCheck --check-prefix=NONE %s
// RUN: not %{ask} --cpu=wide -explain-packet=ADDD 2>&1 | FileCheck --check-prefix=TYPO %s
// RUN: not %{ask} --cpu=wid -explain-packet=ADD 2>&1 | FileCheck --check-prefix=CPU %s
// RUN: not %{ask} --cpu=plain -explain-packet=ADD 2>&1 | FileCheck --check-prefix=PLAIN %s
// RUN: not %{ask} -explain-packet=ADD 2>&1 | FileCheck --check-prefix=WHICH %s

include "Packets.td"

// ADD gives up the first slot, which LD needs.
// FITS:      ADD, LD fit in one packet on 'wide'.
// FITS-NEXT:   ADD  Arith  takes Slot1
// FITS-NEXT:   LD   Load   takes Slot0 and Port

// FULL:      ADD, ADD, LD do not fit in one packet on 'wide'.
// FULL-NEXT: LD cannot join ADD, ADD: 3 stages need one of the 2 units Slot0, Slot1.
// FULL-NEXT:   ADD  Arith  needs Slot0 or Slot1
// FULL-NEXT:   ADD  Arith  needs Slot0 or Slot1
// FULL-NEXT:   LD   Load   needs Slot0 and Port

// COMBO: MUL  Multiply  takes Pair [Slot0 + Slot1]
// PARTS: MUL cannot join ADD: the stages cannot leave free all the units that make up Pair.
// NONE:  LD has no itinerary there: its class is Load.

// TYPO:  error: there is no instruction named 'ADDD'; did you mean 'ADD'?
// CPU:   error: Toy has no processor named 'wid'; did you mean 'wide'?
// PLAIN: error: processor 'plain' has no itineraries
// WHICH: error: the processors differ; choose one, such as --cpu=narrow or --cpu=wide
