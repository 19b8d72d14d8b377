// Notices a fork that has extended llvm-tblgen. Such a fork adds a field to one of LLVM's own
// classes, as in `bit mayTrap` in Instruction, and teaches its generators to print it. ctblgen
// would leave the field out and still succeed.
#pragma once

#include "ctblgen/record/record.h"
#include "ctblgen/release/release.h"

// Reports each field that the release's class does not have, if some def gives it a value.
void added_fields_report(Arena *arena, const Records *records, const Release *release);
