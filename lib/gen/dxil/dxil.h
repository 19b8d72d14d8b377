// -gen-dxil-operation: the operations of DirectX's intermediate language. LLVM has described them
// in three unrelated ways, so each has its own reader. They share the table of properties.
#pragma once

#include "ctblgen/gen/generator.h"

typedef struct DxilOperation {
  const Record *record;
  int code;
  const char *name;        // Of its enumerator in OpCode.
  const char *class_name;  // Of its enumerator in OpCodeClass.
  const char *class_text;  // The name of the class in DXIL.
  const char *properties;  // The columns of its row that depend on the release, as C++.
  Vec(uint8_t) parameters; // ParameterKinds, in the releases that have a table of them.
} DxilOperation;

typedef Vec(DxilOperation) DxilOperations;

// How the table and its functions are written.
typedef struct DxilTableStyle {
  const char *variable; // The name of the functions' parameter.
  const char *remark;   // The end of a comment in getOpCodeProperty.
  const char *failure;  // The first word of the text of an assertion there.
  // The names of the ParameterKinds, or NULL if there is no table of parameters.
  const char *const *kinds;
} DxilTableStyle;

void dxil_sort_by_code(DxilOperations *operations);
// Writes getOpCodeProperty and the functions that look names and parameters up.
void emit_dxil_table(const Job *job, DxilOperations operations, const DxilTableStyle *style);

// The enumerator of an intrinsic: its def's name without "int_".
const char *dxil_intrinsic_name(const Record *intrinsic);

// The file, after its first comment, for defs of class DXILOp, DXILOpMapping and dxil_op.
void emit_dxil_versioned(const Job *job);
void emit_dxil_mapped(const Job *job);
void emit_dxil_categorised(const Job *job);
