// -gen-runtime-libcalls: the operations that code generation may leave to a library, the functions
// that implement them, and which of those each system has.
#include "tree.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/gen/string_table.h"
#include "ctblgen/record/set.h"
#include "ctblgen/support/bitset.h"
#include "ctblgen/support/llvm_hash.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

// A RuntimeLibcallImpl.
typedef struct Implementation {
  const Record *def;
  const char *function, *enumerator;
  uint32_t number;  // From 1.
  uint32_t libcall; // The position of the one that it provides.
} Implementation;

typedef struct Libcalls {
  const Job *job;
  Out *out;
  StableNames stable;
  RecordList calls;
  Vec(Implementation) implementations;
  Map by_def; // From a def to its Implementation.
} Libcalls;

static bool function_precedes(const void *left, const void *right, void *unused) {
  (void)unused;
  const Implementation *a = left, *b = right;
  return a->function != b->function ? strcmp(a->function, b->function) < 0
                                    : strcmp(a->def->name, b->def->name) < 0;
}

static void read_implementations(Libcalls *all) {
  const Job *job = all->job;
  Arena *arena = job->arena;
  Map positions = {0};
  for (uint32_t i = 0; i < all->calls.count; i++)
    map_insert(arena, &positions, map_key(all->calls.items[i]), NULL)->value.number = i;
  RecordList defs = tree_defs(job, "RuntimeLibcallImpl");
  vec_each (const Record *const, def, defs) {
    const MapEntry *provided = map_find(&positions, map_key(record_def(*def, "Provides")));
    if (!provided)
      record_fatal(*def, "what '%s' provides is not a RuntimeLibcall", (*def)->name);
    const char *enumerator =
        text_format(arena, "%s%s", job->release->libcall_impls_have_prefix ? "impl_" : "",
                    stable_name(&all->stable, (*def)->name));
    vec_push(arena, &all->implementations,
             (Implementation){*def, record_text(*def, "LibCallFuncName"), enumerator,
                              .libcall = (uint32_t)provided->value.number});
  }
  if (job->release->libcall_impls_sorted_by_function)
    vec_sort(&all->implementations, function_precedes, NULL);
  vec_each (Implementation, one, all->implementations) {
    one->number = (uint32_t)(one - all->implementations.items) + 1;
    map_insert(arena, &all->by_def, map_key(one->def), NULL)->value.constant = one;
  }
}

static const char *libcall_name(const Libcalls *all, uint32_t position) {
  return record_text(all->calls.items[position], "Name");
}

static void begin_section(const Libcalls *all, const char *macro) {
  if (all->job->release->libcall_sections_are_framed)
    emit_section_begin(all->out, macro);
  else
    out_printf(all->out, "#ifdef %s\n", macro);
}

static void end_section(const Libcalls *all, const char *macro) {
  if (all->job->release->libcall_sections_are_framed)
    emit_section_end(all->out, macro);
  else
    out_text(all->out, "#endif\n\n");
}

static void emit_enums(const Libcalls *all) {
  Out *out = all->out;
  begin_section(all, "GET_RUNTIME_LIBCALL_ENUM");
  out_text(out, "namespace llvm {\nnamespace RTLIB {\nenum Libcall : unsigned short {\n");
  for (uint32_t i = 0; i < all->calls.count; i++)
    out_printf(out, "  %s = %u,\n", all->calls.items[i]->name, i);
  out_printf(out,
             "  UNKNOWN_LIBCALL = %u\n"
             "};\n"
             "\n"
             "enum LibcallImpl : unsigned short {\n"
             "  Unsupported = 0,\n",
             all->calls.count);
  vec_each (const Implementation, one, all->implementations)
    out_printf(out, "  %s = %u, // %s\n", one->enumerator, one->number, one->function);
  out_printf(out,
             all->job->release->libcall_count_is_constant
                 ? "};\nconstexpr size_t NumLibcallImpls = %u;\n"
                 : "  NumLibcallImpls = %u\n};\n",
             all->implementations.count + 1);
  out_text(out, "} // End namespace RTLIB\n} // End namespace llvm\n");
  end_section(all, "GET_RUNTIME_LIBCALL_ENUM");
}

static void emit_pooled_names(const Libcalls *all) {
  static const char scope[] = "RTLIB::RuntimeLibcallsInfo::";
  Out *out = all->out, offsets = {.arena = all->job->arena};
  StringTable names = string_table_create(all->job->arena, true);
  vec_each (const Implementation, one, all->implementations)
    out_printf(&offsets, "  %u, // %s\n", string_table_add_text(&names, one->function),
               one->function);
  string_table_emit_member(all->job, out, &names, "RuntimeLibcallImplNameTable", scope, scope);
  out_printf(out,
             "\n"
             "const uint16_t %sRuntimeLibcallNameOffsetTable[] = {\n"
             "  0, // \n"
             "%s"
             "};\n"
             "\n"
             "const uint8_t %sRuntimeLibcallNameSizeTable[] = {\n"
             "  0,\n",
             scope, out_string(&offsets), scope);
  vec_each (const Implementation, one, all->implementations)
    out_printf(out, "  %zu,\n", strlen(one->function));
}

static void emit_defaults_and_names(const Libcalls *all) {
  Out *out = all->out;
  const char **defaults = arena_array(all->job->arena, const char *, all->calls.count);
  vec_each (const Implementation, one, all->implementations)
    if (record_bool(one->def, "IsDefault"))
      defaults[one->libcall] = one->enumerator;
  out_text(out, "const RTLIB::LibcallImpl llvm::RTLIB::RuntimeLibcallsInfo::"
                "DefaultLibcallImpls[RTLIB::UNKNOWN_LIBCALL + 1] = {\n");
  for (uint32_t i = 0; i < all->calls.count; i++)
    out_printf(out, "  RTLIB::%s, // RTLIB::%s\n", defaults[i] ? defaults[i] : "Unsupported",
               libcall_name(all, i));
  out_text(out, "  RTLIB::Unsupported\n"
                "};\n"
                "\n"
                "const char *const llvm::RTLIB::RuntimeLibcallsInfo::"
                "LibCallImplNames[RTLIB::NumLibcallImpls] = {\n"
                "  nullptr, // RTLIB::Unsupported\n");
  vec_each (const Implementation, one, all->implementations)
    out_printf(out, "  \"%s\", // RTLIB::%s\n", one->function, one->enumerator);
}

static void emit_names(const Libcalls *all) {
  begin_section(all, "GET_INIT_RUNTIME_LIBCALL_NAMES");
  (all->job->release->libcall_names_are_hashed ? emit_pooled_names : emit_defaults_and_names)(all);
  out_text(all->out, "};\n"
                     "\n"
                     "const RTLIB::Libcall llvm::RTLIB::RuntimeLibcallsInfo::"
                     "ImplToLibcall[RTLIB::NumLibcallImpls] = {\n"
                     "  RTLIB::UNKNOWN_LIBCALL, // RTLIB::Unsupported\n");
  vec_each (const Implementation, one, all->implementations)
    out_printf(all->out, "  RTLIB::%s, // RTLIB::%s\n", libcall_name(all, one->libcall),
               one->enumerator);
  out_text(all->out, "};\n\n");
  end_section(all, "GET_INIT_RUNTIME_LIBCALL_NAMES");
}

typedef struct HashedName {
  uint32_t hash, number;
} HashedName;

typedef Vec(HashedName) HashedNames;

// A hash table of `size` buckets with `depth` entries each.
typedef struct Shape {
  uint32_t size, depth;
} Shape;

// The shallowest table with fewer than four buckets for each name, and of those the smallest.
static Shape choose_shape(Arena *arena, HashedNames names) {
  Shape best = {0, UINT32_MAX};
  for (uint32_t size = 1U << log2_ceil(names.count); size < 4 * names.count; size *= 2) {
    uint32_t *loads = arena_array(arena, uint32_t, size), depth = 0;
    vec_each (const HashedName, name, names) {
      uint32_t load = ++loads[name->hash % size];
      depth = MAX(depth, load);
    }
    if (depth < best.depth)
      best = (Shape){size, depth};
  }
  return best;
}

static const char name_lookup[] =
    "#ifdef GET_LOOKUP_LIBCALL_IMPL_NAME_BODY\n"
    "#undef GET_LOOKUP_LIBCALL_IMPL_NAME_BODY\n"
    "\n"
    "  size_t Size = Name.size();\n"
    "  if (Size == 0 || Size > @Longest@)\n"
    "    return enum_seq(RTLIB::Unsupported, RTLIB::Unsupported);\n"
    " return lookupLibcallImplNameImpl(Name);\n"
    "\n"
    "#endif // GET_LOOKUP_LIBCALL_IMPL_NAME_BODY\n"
    "\n"
    "#ifdef DEFINE_GET_LOOKUP_LIBCALL_IMPL_NAME\n"
    "#undef DEFINE_GET_LOOKUP_LIBCALL_IMPL_NAME\n"
    "\n"
    "static inline uint64_t hash(StringRef Str) {\n"
    "  return static_cast<uint32_t>(xxh3_64bits(Str));\n"
    "}\n"
    "\n"
    "iota_range<RTLIB::LibcallImpl> RTLIB::RuntimeLibcallsInfo::"
    "lookupLibcallImplNameImpl(StringRef Name) {\n"
    "  static constexpr uint16_t HashTableNameToEnum[@Count@] = {\n"
    "@Entries@"
    "  };\n"
    "\n"
    "  unsigned Idx = (hash(Name) % @Size@) * @Depth@;\n"
    "\n"
    "  for (int I = 0; I != @Depth@; ++I) {\n"
    "    const uint16_t Entry = HashTableNameToEnum[Idx + I];\n"
    "    const uint16_t StrOffset = RuntimeLibcallNameOffsetTable[Entry];\n"
    "    const uint8_t StrSize = RuntimeLibcallNameSizeTable[Entry];\n"
    "    StringRef Str(\n"
    "      &RTLIB::RuntimeLibcallsInfo::RuntimeLibcallImplNameTableStorage[StrOffset],\n"
    "      StrSize);\n"
    "    if (Str == Name)\n"
    "      return libcallImplNameHit(Entry, StrOffset);\n"
    "  }\n"
    "\n"
    "  return enum_seq(RTLIB::Unsupported, RTLIB::Unsupported);\n"
    "}\n"
    "\n"
    "#endif // DEFINE_GET_LOOKUP_LIBCALL_IMPL_NAME\n"
    "\n";

// Implementations with one function name are neighbours, and the table has the first.
static void emit_name_lookup(const Libcalls *all) {
  Arena *arena = all->job->arena;
  HashedNames names = {0};
  size_t longest = 0;
  vec_each (const Implementation, one, all->implementations) {
    size_t length = strlen(one->function);
    longest = MAX(longest, length);
    if (one->number == 1 || one[-1].function != one->function)
      vec_push(arena, &names, (HashedName){(uint32_t)xxh3_64(one->function, length), one->number});
  }
  if (!names.count)
    record_fatal(records_class(all->job->records, "RuntimeLibcallImpl"),
                 "no def is a RuntimeLibcallImpl");
  Shape shape = choose_shape(arena, names);
  size_t count = (size_t)shape.size * shape.depth;
  uint32_t *table = arena_array(arena, uint32_t, count);
  vec_each (const HashedName, name, names) {
    uint32_t *entry = &table[(size_t)(name->hash % shape.size) * shape.depth];
    while (*entry)
      entry++;
    *entry = name->number;
  }
  Out entries = {.arena = arena};
  for (size_t i = 0; i < count; i++)
    out_printf(&entries, "    %u,\n", table[i]);
  Template template = {.out = all->out, .arena = arena};
  template_set_number(&template, "Longest", longest);
  template_set_number(&template, "Count", count);
  template_set_number(&template, "Size", shape.size);
  template_set_number(&template, "Depth", shape.depth);
  template_set(&template, "Entries", out_string(&entries));
  template_emit(&template, name_lookup);
}

// The members of a system's library that share a condition and a calling convention.
typedef struct Subset {
  const Record *predicate, *convention; // Each may be NULL.
  Vec(const Implementation *) members;
} Subset;

typedef struct Library {
  Libcalls *all;
  const Record *def;
  Map conditions; // From a member to the LibcallImpls that gives it a condition or a convention.
  Vec(Subset) subsets;
} Library;

static const char *condition_of(const Record *predicate) {
  return predicate ? record_text(predicate, "Cond") : "";
}

static void expand_members(Sets *sets, const Record *def, RecordVec *result, void *context) {
  Library *library = context;
  RecordList members = sets_evaluate(sets, record_value(def, "MemberList"), def);
  vec_append(sets_arena(sets), result, members.items, members.count);
  if (!*condition_of(record_def(def, "AvailabilityPredicate")) &&
      !record_optional_def(def, "CallingConv"))
    return;
  vec_each (const Record *const, member, members) {
    MapValue *other =
        &map_insert(sets_arena(sets), &library->conditions, map_key(*member), NULL)->value;
    if (other->constant) {
      record_error(
          def, "'%s' is given a condition or a calling convention twice, which LLVM cannot combine",
          (*member)->name);
      record_note(other->constant, "the other is here");
    }
    other->constant = def;
  }
}

static Subset *subset_of(Library *library, const Record *member) {
  const MapEntry *entry = map_find(&library->conditions, map_key(member));
  if (!entry)
    return library->subsets.items;
  Subset wanted = {record_def(entry->value.constant, "AvailabilityPredicate"),
                   record_optional_def(entry->value.constant, "CallingConv")};
  vec_each (Subset, subset, library->subsets)
    if (subset->predicate == wanted.predicate && subset->convention == wanted.convention)
      return subset;
  vec_push(library->all->job->arena, &library->subsets, wanted);
  return &vec_last(library->subsets);
}

static bool subset_precedes(const void *a, const void *b, void *unused) {
  (void)unused;
  const Record *left = ((const Subset *)a)->predicate, *right = ((const Subset *)b)->predicate;
  return right && (!left || strcmp(left->name, right->name) < 0);
}

static void read_library(Library *library) {
  const Job *job = library->all->job;
  Sets *sets = sets_create(job->arena, job->records);
  sets_expand_class(sets, "LibcallImpls", expand_members, library);
  RecordList members = sets_expand(sets, record_def(library->def, "MemberList"));
  vec_push(job->arena, &library->subsets, (Subset){0});
  vec_each (const Record *const, member, members) {
    const MapEntry *entry = map_find(&library->all->by_def, map_key(*member));
    if (!entry) {
      record_error(library->def, "'%s' is in the library '%s', but is not a RuntimeLibcallImpl",
                   (*member)->name, library->def->name);
      record_note(*member, "'%s' is defined here", (*member)->name);
      continue;
    }
    Subset *subset = subset_of(library, *member);
    vec_push(job->arena, &subset->members, entry->value.constant);
  }
  vec_sort(&library->subsets, subset_precedes, NULL);
}

static void emit_always_available(const Library *library) {
  Out *out = library->all->out;
  uint32_t words = library->all->implementations.count / 64 + 1;
  uint64_t *set = bitset_new(library->all->job->arena, words);
  vec_each (const Subset, subset, library->subsets)
    if (!*condition_of(subset->predicate))
      vec_each (const Implementation *, member, subset->members)
        bitset_add(set, (*member)->number);
  out_text(out, "    static constexpr LibcallImplBitset SystemAvailableImpls({\n      ");
  for (uint32_t i = 0; i < words; i++) {
    out_text(out, !i ? "0x" : i % 4 ? ", 0x" : ",\n      0x");
    out_hex(out, set[i], 14, false);
  }
  out_text(out, "\n    });\n    AvailableLibcallImpls = SystemAvailableImpls;\n\n");
}

static bool libcall_precedes(const void *a, const void *b, void *unused) {
  (void)unused;
  return (*(const Implementation *const *)a)->libcall <
         (*(const Implementation *const *)b)->libcall;
}

// Of several members that provide one libcall, only the first is written.
static void emit_members(const Library *library, Subset *subset, int indent) {
  const Libcalls *all = library->all;
  vec_sort_stable(all->job->arena, &subset->members, libcall_precedes, NULL);
  const Implementation *kept = NULL;
  vec_each (const Implementation *, member, subset->members) {
    if (kept && kept->libcall == (*member)->libcall) {
      record_warning("libcall-conflict", library->def,
                     "'%s' has both '%s' and '%s' for the libcall '%s'", library->def->name,
                     kept->function, (*member)->function, all->calls.items[kept->libcall]->name);
      continue;
    }
    kept = *member;
    if (all->job->release->libcalls_track_availability)
      out_printf(all->out, "%*sRTLIB::%s, // %s\n", indent, "", kept->enumerator, kept->function);
    else
      out_printf(all->out, "%*s{RTLIB::%s, RTLIB::%s}, // %s\n", indent, "",
                 libcall_name(all, kept->libcall), kept->enumerator, kept->function);
  }
}

static const char subset_head[] = "@if Condition\n"
                                  "    if (@Condition@) {\n"
                                  "@end\n"
                                  "@if Tracks\n"
                                  "@In@static const RTLIB::LibcallImpl @Table@[] = {\n"
                                  "@else\n"
                                  "@In@static const LibcallImplPair @Table@[] = {\n"
                                  "@end\n";

static const char subset_tail[] = "@In@};\n"
                                  "\n"
                                  "@if Tracks\n"
                                  "@In@for (const RTLIB::LibcallImpl Impl : @Table@) {\n"
                                  "@In@  setAvailable(Impl);\n"
                                  "@else\n"
                                  "@In@for (const auto [Func, Impl] : @Table@) {\n"
                                  "@In@  setLibcallImpl(Func, Impl);\n"
                                  "@end\n"
                                  "@if HasConvention\n"
                                  "@In@  setLibcallImplCallingConv(Impl, @Convention@);\n"
                                  "@end\n"
                                  "@In@}\n"
                                  "\n"
                                  "@if Condition\n"
                                  "    }\n"
                                  "\n"
                                  "@end\n";

static void emit_subset(const Library *library, Subset *subset) {
  Libcalls *all = library->all;
  bool tracks = all->job->release->libcalls_track_availability;
  const char *condition = condition_of(subset->predicate), *indent = *condition ? "      " : "    ";
  Out table = {.arena = all->job->arena};
  out_text(&table, "LibraryCalls");
  if (subset->predicate)
    out_printf(&table, "_%s", stable_name(&all->stable, subset->predicate->name));
  if (subset->convention && tracks)
    out_printf(&table, "_%s", stable_name(&all->stable, subset->convention->name));
  Template template = {.out = all->out, .arena = all->job->arena};
  template_set(&template, "Condition", condition);
  template_set(&template, "In", indent);
  template_set(&template, "Table", out_string(&table));
  template_set_flag(&template, "Tracks", tracks);
  template_set_flag(&template, "HasConvention", subset->convention);
  if (subset->convention)
    template_set(&template, "Convention", record_text(subset->convention, "CallingConv"));
  template_emit(&template, subset_head);
  emit_members(library, subset, (int)strlen(indent) + 4);
  template_emit(&template, subset_tail);
}

static void emit_library(Libcalls *all, const Record *def) {
  Library library = {all, def};
  read_library(&library);
  out_printf(all->out, "\n  if (%s) {\n", condition_of(record_def(def, "TriplePred")));
  const char *convention = text_trim(
      all->job->arena, record_text(record_def(def, "DefaultLibcallCallingConv"), "CallingConv"));
  if (*convention)
    out_printf(all->out,
               "    const CallingConv::ID DefaultCC = %s;\n"
               "    for (CallingConv::ID &Entry : LibcallImplCallingConvs) {\n"
               "      Entry = DefaultCC;\n"
               "    }\n"
               "\n",
               convention);
  if (all->job->release->libcalls_track_availability)
    emit_always_available(&library);
  vec_each (Subset, subset, library.subsets)
    if (subset->members.count)
      emit_subset(&library, subset);
  out_text(all->out, "    return;\n  }\n");
}

static void emit_libraries(Libcalls *all) {
  bool tracks = all->job->release->libcalls_track_availability;
  const char *macro = tracks ? "GET_RUNTIME_LIBCALLS_INFO" : "GET_SET_TARGET_RUNTIME_LIBCALL_SETS";
  begin_section(all, macro);
  out_text(all->out, "void llvm::RTLIB::RuntimeLibcallsInfo::setTargetRuntimeLibcallSets("
                     "const llvm::Triple &TT, ");
  out_text(all->out, tracks ? "ExceptionHandling ExceptionModel, FloatABI::ABIType FloatABI, "
                              "EABI EABIVersion, StringRef ABIName) {\n"
                            : "FloatABI::ABIType FloatABI) {\n"
                              "  struct LibcallImplPair {\n"
                              "    RTLIB::Libcall Func;\n"
                              "    RTLIB::LibcallImpl Impl;\n"
                              "  };\n");
  RecordList defs = tree_defs(all->job, "SystemRuntimeLibrary");
  vec_each (const Record *const, def, defs)
    emit_library(all, *def);
  out_text(all->out, tracks
                         ? "  LLVM_DEBUG(dbgs() << \"no system runtime library applied to target "
                           "\\'\" << TT.str() << \"\\'\\n\");\n"
                         : "  initDefaultLibCallImpls();\n");
  out_text(all->out, "}\n\n");
  end_section(all, macro);
}

static void run(Job *job) {
  Libcalls all = {job,
                  job->out,
                  {.arena = job->arena, .enabled = job->stable},
                  tree_defs(job, "RuntimeLibcall")};
  read_implementations(&all);
  emit_banner(job->out, "Runtime LibCalls Source Fragment", job->input_path);
  emit_enums(&all);
  emit_names(&all);
  if (job->release->libcall_names_are_hashed)
    emit_name_lookup(&all);
  emit_libraries(&all);
}

const Generator runtime_libcalls_generator = {
    .name = "gen-runtime-libcalls",
    .help = "Generate the runtime library calls and their implementations",
    .run = run,
    .verified = BETWEEN(21, 22),
    .absent = UNTIL(20),
};
