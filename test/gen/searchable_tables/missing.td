// What the tables rest on must be there, as with llvm-tblgen.
// RUN: not %llvm-tblgen -gen-searchable-tables %s
// RUN: not %ctblgen -gen-searchable-tables %s 2>&1 | FileCheck %s --check-prefix=CLASS
// RUN: %if since-19 %{ not %} %llvm-tblgen -gen-searchable-tables -DTABLES %s
// RUN: %if since-19 %{ not %ctblgen -gen-searchable-tables -DTABLES %s 2>&1 | FileCheck %s --check-prefix=TARGET %}
// CLASS: error: there is no class GenericEnum; include "llvm/TableGen/SearchableTable.td"
// TARGET: error: {{.*}}Target
include "llvm/Target/Target.td"
#ifdef TABLES
include "llvm/TableGen/SearchableTable.td"
#endif
