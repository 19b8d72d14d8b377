// The functions that find the intrinsic for a compiler's builtin, by bisection in a table for each
// target.
#include "table.h"

#include "ctblgen/gen/string_table.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/field_reader.h"

enum { CHARACTERS_PER_LINE = 15 };

typedef struct Builtin {
  const char *name;
  const Intrinsic *intrinsic;
  uint32_t offset; // Of its name in the table of names.
} Builtin;

// The builtins of one target.
typedef struct Family {
  const char *prefix;
  Vec(Builtin) builtins;
  const char *stem; // What all their names start with.
} Family;

typedef Vec(Family) Families;

static Families find_families(const Job *job, const IntrinsicTable *table, const char *compiler) {
  const char *field = text_format(job->arena, "%sBuiltinName", compiler);
  FieldReader reader = field_reader_create(job->arena, job->records, &field, 1);
  Families families = {0};
  vec_each (Intrinsic *const, intrinsic, table->all) {
    field_reader_seek(&reader, (*intrinsic)->record);
    const char *name = value_text(field_find(&reader, 0));
    if (!name || !*name)
      continue;
    if (!families.count || vec_last(families).prefix != (*intrinsic)->prefix)
      vec_push(job->arena, &families, (Family){(*intrinsic)->prefix});
    vec_push(job->arena, &vec_last(families).builtins, (Builtin){name, *intrinsic});
  }
  return families;
}

static void sort_family(Arena *arena, Family *family, const char *compiler) {
  uint32_t count = family->builtins.count;
  const Builtin *unsorted = family->builtins.items;
  const char **names = arena_array(arena, const char *, count);
  for (uint32_t i = 0; i < count; i++)
    names[i] = unsorted[i].name;
  const uint32_t *order = sort_text_positions(arena, names, count);
  Builtin *sorted = family->builtins.items = arena_array(arena, Builtin, count);
  for (uint32_t i = 0; i < count; i++) {
    sorted[i] = unsorted[order[i]];
    if (!i || sorted[i].name != sorted[i - 1].name)
      continue;
    record_error(sorted[i].intrinsic->record, "two intrinsics have the %s builtin '%s'", compiler,
                 sorted[i].name);
    record_note(sorted[i - 1].intrinsic->record, "the other is here");
    diag_stop();
  }
  size_t length = 0;
  while (sorted->name[length] && sorted->name[length] == sorted[count - 1].name[length])
    length++;
  family->stem = text_copy(arena, sorted->name, length);
}

static const char pooled_head[] =
    "\n"
    "// Get the LLVM intrinsic that corresponds to a builtin. This is used by the\n"
    "// C front-end. The builtin name is passed in as BuiltinName, and a target\n"
    "// prefix (e.g. 'ppc') is passed in as TargetPrefix.\n"
    "#ifdef GET_LLVM_INTRINSIC_FOR_@COMPILER@_BUILTIN\n"
    "Intrinsic::ID\n"
    "Intrinsic::getIntrinsicFor@Compiler@Builtin(StringRef TargetPrefix, \n"
    "                                      StringRef BuiltinName) {\n"
    "  using namespace Intrinsic;\n"
    "@if !HasAny\n"
    "\n"
    "  return not_intrinsic;\n"
    "  }\n"
    "#endif  // GET_LLVM_INTRINSIC_FOR_@COMPILER@_BUILTIN\n"
    "@end\n";

static const char pooled_entry[] =
    "\n"
    "  struct BuiltinEntry {\n"
    "    ID IntrinsicID;\n"
    "    unsigned StrTabOffset;\n"
    "    const char *getName() const { return BuiltinNames[StrTabOffset].data(); }\n"
    "    bool operator<(StringRef RHS) const {\n"
    "      return strncmp(getName(), RHS.data(), RHS.size()) < 0;\n"
    "    }\n"
    "  };\n"
    "\n";

static const char pooled_search[] =
    "\n"
    "  struct TargetEntry {\n"
    "    StringLiteral TargetPrefix;\n"
    "    ArrayRef<BuiltinEntry> Names;\n"
    "    StringLiteral CommonPrefix;\n"
    "    bool operator<(StringRef RHS) const {\n"
    "      return TargetPrefix < RHS;\n"
    "    };\n"
    "  };\n"
    "  static constexpr TargetEntry TargetTable[] = {\n"
    "@Targets@"
    "  };\n"
    "@if HasIndependent\n"
    "\n"
    "  // Check if it's a target independent builtin.\n"
    "  // Copy the builtin name so we can use it in consume_front without clobbering\n"
    "  // if for the lookup in the target specific table.\n"
    "  StringRef Suffix = BuiltinName;\n"
    "  if (Suffix.consume_front(\"@Stem@\")) {\n"
    "    auto II = lower_bound(Names, Suffix);\n"
    "    if (II != std::end(Names) && II->getName() == Suffix)\n"
    "      return II->IntrinsicID;\n"
    "  }\n"
    "@end\n"
    "\n"
    "  auto TI = lower_bound(TargetTable, TargetPrefix);\n"
    "  if (TI == std::end(TargetTable) || TI->TargetPrefix != TargetPrefix)\n"
    "    return not_intrinsic;\n"
    "  // This is the last use of BuiltinName, so no need to copy before using it in\n"
    "  // consume_front.\n"
    "  if (!BuiltinName.consume_front(TI->CommonPrefix))\n"
    "    return not_intrinsic;\n"
    "  auto II = lower_bound(TI->Names, BuiltinName);\n"
    "  if (II == std::end(TI->Names) || II->getName() != BuiltinName)\n"
    "    return not_intrinsic;\n"
    "  return II->IntrinsicID;\n"
    "}\n"
    "#endif // GET_LLVM_INTRINSIC_FOR_@COMPILER@_BUILTIN\n"
    "\n";

// The table of names leaves out each family's stem.
static void emit_pooled(const Job *job, Template *template, Families families) {
  Out *out = job->out;
  template_emit(template, pooled_head);
  if (!families.count)
    return;
  StringTable names = string_table_create(job->arena, true);
  vec_each (Family, family, families)
    vec_each (Builtin, builtin, family->builtins)
      builtin->offset = string_table_add_text(&names, builtin->name + strlen(family->stem));
  string_table_emit(job, out, &names, "BuiltinNames");
  out_text(out, pooled_entry);
  Out targets = {.arena = job->arena};
  vec_each (const Family, family, families) {
    const char *prefix = family->prefix;
    if (*prefix) {
      out_printf(out, "  // Builtins for %s.\n", prefix);
      out_printf(&targets, "    {\"%s\", %sNames, \"%s\"},\n", prefix, prefix, family->stem);
    } else {
      out_text(out, "  // Target independent builtins.\n");
    }
    out_printf(out, "  static constexpr BuiltinEntry %sNames[] = {\n", prefix);
    vec_each (const Builtin, builtin, family->builtins)
      out_printf(out, "    {%s, %u}, // %s\n", intrinsic_enumerator(builtin->intrinsic),
                 builtin->offset, builtin->name);
    out_printf(out, "  }; // %sNames\n\n", prefix);
  }
  template_set(template, "Targets", out_string(&targets));
  template_set_flag(template, "HasIndependent", !*families.items->prefix);
  template_set(template, "Stem", families.items->stem);
  template_emit(template, pooled_search);
}

static const char plain_head[] =
    "// Get the LLVM intrinsic that corresponds to a builtin.\n"
    "// This is used by the C front-end.  The builtin name is passed\n"
    "// in as BuiltinName, and a target prefix (e.g. 'ppc') is passed\n"
    "// in as TargetPrefix.  The result is assigned to 'IntrinsicID'.\n"
    "#ifdef GET_LLVM_INTRINSIC_FOR_@COMPILER@_BUILTIN\n"
    "Intrinsic::ID Intrinsic::getIntrinsicFor@Compiler@Builtin(const char *TargetPrefixStr, "
    "StringRef BuiltinNameStr) {\n"
    "@if HasAny\n"
    "  static const char BuiltinNames[] = {\n"
    " @Characters@\n"
    "  };\n"
    "\n"
    "  struct BuiltinEntry {\n"
    "    Intrinsic::ID IntrinID;\n"
    "    unsigned StrTabOffset;\n"
    "    const char *getName() const {\n"
    "      return &BuiltinNames[StrTabOffset];\n"
    "    }\n"
    "    bool operator<(StringRef RHS) const {\n"
    "      return strncmp(getName(), RHS.data(), RHS.size()) < 0;\n"
    "    }\n"
    "  };\n"
    "  StringRef TargetPrefix(TargetPrefixStr);\n"
    "\n"
    "@end\n";

static const char plain_search[] = "    };\n"
                                   "    auto I = std::lower_bound(std::begin(@P@Names),\n"
                                   "                              std::end(@P@Names),\n"
                                   "                              BuiltinNameStr);\n"
                                   "    if (I != std::end(@P@Names) &&\n"
                                   "        I->getName() == BuiltinNameStr)\n"
                                   "      return I->IntrinID;\n"
                                   "  }\n";

// Lays whole names out as characters, in the order of the intrinsics, and sets their offsets.
static const char *spell_out(Arena *arena, Families families) {
  Out characters = {.arena = arena};
  Map offsets = {0};
  uint32_t size = 0;
  vec_each (Family, family, families) {
    vec_each (Builtin, builtin, family->builtins) {
      bool added;
      MapValue *offset = &map_insert(arena, &offsets, map_key(builtin->name), &added)->value;
      if (added)
        offset->number = size;
      builtin->offset = (uint32_t)offset->number;
      for (size_t i = 0, end = added ? strlen(builtin->name) + 1 : 0; i < end; i++) {
        out_text(&characters, " '");
        out_escaped(&characters, builtin->name + i, 1);
        out_text(&characters, "',");
        if (++size % CHARACTERS_PER_LINE == 0)
          out_text(&characters, "\n ");
      }
    }
  }
  return out_string(&characters);
}

static void emit_plain(Out *out, const Template *template, Families families) {
  template_emit(template, plain_head);
  vec_each (const Family, family, families) {
    if (*family->prefix)
      out_printf(out, "  if (TargetPrefix == \"%s\") {\n", family->prefix);
    else
      out_text(out, "  /* Target Independent Builtins */ {\n");
    out_printf(out, "    static const BuiltinEntry %sNames[] = {\n", family->prefix);
    vec_each (const Builtin, builtin, family->builtins)
      out_printf(out, "      {Intrinsic::%s, %u}, // %s\n",
                 intrinsic_enumerator(builtin->intrinsic), builtin->offset, builtin->name);
    out_template(out, plain_search, "P", family->prefix);
  }
  out_text(out, "  return Intrinsic::not_intrinsic;\n}\n#endif\n\n");
}

void emit_intrinsic_builtins(const Job *job, const IntrinsicTable *table, const char *compiler) {
  Families families = find_families(job, table, compiler);
  bool is_pooled = job->release->intrinsic_names_are_pooled;
  Template template = {.out = job->out, .arena = job->arena};
  template_set(&template, "Compiler", compiler);
  template_set(&template, "COMPILER", text_upper(job->arena, compiler));
  template_set_flag(&template, "HasAny", families.count);
  if (!is_pooled)
    template_set(&template, "Characters", spell_out(job->arena, families));
  vec_each (Family, family, families)
    sort_family(job->arena, family, compiler);
  if (is_pooled)
    emit_pooled(job, &template, families);
  else
    emit_plain(job->out, &template, families);
}
