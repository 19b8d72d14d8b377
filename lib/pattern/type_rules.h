// What each operation does to the types of each mode. The type store calls these once for each
// distinct question.
#pragma once

#include "type_store.h"

// Narrows the drafts. For an operation on two sets it also sets the flags of `outcome`.
void type_rules_apply(const TypeStore *store, TypeOperation operation, TypeDraft *a, TypeDraft *b,
                      TypeOutcome *outcome);

// Replaces a type such as iAny with the legal types that it stands for. Returns whether it did.
bool type_rules_expand(const TypeStore *store, TypeDraft *draft);
