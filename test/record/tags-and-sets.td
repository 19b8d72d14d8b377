// RUN: %same-both -print-sets %s | FileCheck %s --check-prefix=SETS
// RUN: %same -gen-ctags %s | FileCheck %s --check-prefix=TAGS

// TAGS: Set{{.*}}tags-and-sets.td{{.}}[[#@LINE+2]]
// TAGS-NEXT: Set{{.*}}tags-and-sets.td{{.}}[[#@LINE+2]]
class Set;
class Set<dag elements> { dag Elements = elements; }

def add;
def rotl;
foreach name = ["a", "b", "c"] in def name;

// SETS: s9 = [ a b c ]
// SETS-NEXT: s10 = [ b c a ]
// TAGS: s10{{.*}}tags-and-sets.td{{.}}[[#@LINE+3]]
// TAGS-NEXT: s9
def s9 : Set<(add a, b, c, a)>;
multiclass Turned { def "10" : Set<(rotl s9, 1)>; }
defm s : Turned;
