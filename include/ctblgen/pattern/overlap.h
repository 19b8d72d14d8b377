// How the DAGs that two patterns match relate. The C++ of predicates and ComplexPatterns is mostly
// opaque, so each answer errs on one side.
#pragma once

#include "ctblgen/pattern/rank.h"

// Whether a leaf matches any value of its type. The selector does not test register classes.
bool node_is_wildcard(const PatternNode *node);

// False only if no DAG matches the sources of both.
bool sources_may_overlap(const ValueTypes *types, const Pattern *a, const Pattern *b);

// For each of `target_ranked_patterns`, an earlier one that surely matches wherever it does, so
// that it is never chosen; otherwise NULL.
const RankedPattern *const *target_pattern_winners(Target *target);
