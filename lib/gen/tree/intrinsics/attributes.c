// The attributes of intrinsics. Three things are numbered as they are first met: the sets of
// attributes that one argument has, the sets that a function has, and the lists that say which
// argument has which set. For
//
//   def int_a : Intrinsic<[], [llvm_ptr_ty, llvm_ptr_ty], [NoAlias<ArgIndex<1>>]>;
//
// argument set 0 is {NoAlias}, function set 0 is {NoUnwind}, and list 0 gives set 0 to position 2.
#include "table.h"

#include "ctblgen/gen/sequences.h"
#include "ctblgen/support/sort.h"

// One entry of a list: a position in the high half and an argument set in the low half.
typedef uint32_t Slot;

// What intrinsics with the same traits have in common.
typedef struct Numbers {
  const IntrinsicTraits *traits;
  bool has_function_set; // Whether the set has any attribute.
  uint32_t function_set; // 0 if it has none and the release does not number that.
  uint32_t list;
  Vec(Slot) slots;
} Numbers;

typedef struct Attributes {
  const Job *job;
  const IntrinsicTable *table;
  Template template;
  const Numbers **numbers;                     // By intrinsic.
  Table argument_sets, function_sets, by_list; // An entry's position is its number.
  Vec(const Numbers *) lists;                  // The first to have each list.
  Out argument_cases, function_cases;          // The code that makes the sets.
} Attributes;

// In the order in which they are written. The opposite of INTRINSIC_THROWS comes before them.
static const struct {
  uint32_t flag;
  const char *name;
} function_attributes[] = {
    {INTRINSIC_NO_RETURN, "NoReturn"},
    {INTRINSIC_NO_CALLBACK, "NoCallback"},
    {INTRINSIC_NO_SYNC, "NoSync"},
    {INTRINSIC_NO_FREE, "NoFree"},
    {INTRINSIC_WILL_RETURN, "WillReturn"},
    {INTRINSIC_COLD, "Cold"},
    {INTRINSIC_NO_DUPLICATE, "NoDuplicate"},
    {INTRINSIC_NO_MERGE, "NoMerge"},
    {INTRINSIC_CONVERGENT, "Convergent"},
    {INTRINSIC_SPECULATABLE, "Speculatable"},
    {INTRINSIC_STRICT_FP, "StrictFP"},
    {INTRINSIC_NO_UNDEF_OR_POISON, "NoCreateUndefOrPoison"},
};

static uint32_t function_flags(const IntrinsicTraits *traits) {
  return traits->flags & ~(uint32_t)INTRINSIC_COMMUTATIVE;
}

// LLVM IR has no way to say "side effects, but not on memory".
static uint32_t effects_in_ir(const IntrinsicTraits *traits) {
  return !traits->memory && traits->flags & INTRINSIC_SIDE_EFFECTS ? MEMORY_UNKNOWN
                                                                   : traits->memory;
}

static void emit_memory_effects(Out *out, const Release *release, uint32_t memory) {
  static const char *const accesses[] = {"NoModRef", "Ref", "Mod", "ModRef"};
  const struct {
    const char *name;
    uint32_t mask;
    bool exists;
  } locations[] = {
      {"ArgMem", MEMORY_ARGUMENT, true},
      {"InaccessibleMem", MEMORY_INACCESSIBLE, true},
      {"ErrnoMem", MEMORY_ERRNO, release->memory_has_errno},
      {"Other", MEMORY_OTHER, true},
      {"TargetMem0", MEMORY_TARGET_0, release->memory_has_target_locations},
      {"TargetMem1", MEMORY_TARGET_1, release->memory_has_target_locations},
  };
  Out comment = {.arena = out->arena};
  uint32_t number = 0;
  for (unsigned i = 0, shift = 0; i < COUNT_OF(locations); i++) {
    if (!locations[i].exists)
      continue;
    uint32_t access = (memory & locations[i].mask) >> __builtin_ctz(locations[i].mask);
    out_printf(&comment, "%s%s: %s", i ? ", " : "", locations[i].name, accesses[access]);
    number |= access << shift;
    shift += 2;
  }
  if (release->intrinsic_attributes_are_packed)
    out_printf(out, "      // %s\n", out_string(&comment));
  out_printf(out,
             "      Attribute::getWithMemoryEffects(C, MemoryEffects::createFromIntValue(%u)),\n",
             number);
}

static void emit_function_case(Out *out, const Release *release, const Intrinsic *intrinsic,
                               uint32_t number) {
  const IntrinsicTraits *traits = intrinsic->traits;
  out_printf(out, "  case %u:", number);
  if (release->intrinsic_attributes_are_tables)
    out_printf(out, " // %s", intrinsic->name);
  out_text(out, "\n    return AttributeSet::get(C, {\n");
  if (!(traits->flags & INTRINSIC_THROWS))
    out_text(out, "      Attribute::get(C, Attribute::NoUnwind),\n");
  for (size_t i = 0; i < COUNT_OF(function_attributes); i++)
    if (traits->flags & function_attributes[i].flag)
      out_printf(out, "      Attribute::get(C, Attribute::%s),\n", function_attributes[i].name);
  if (effects_in_ir(traits) != MEMORY_UNKNOWN)
    emit_memory_effects(out, release, effects_in_ir(traits));
  out_text(out, "    });\n");
}

static void emit_argument_attribute(Out *out, const Release *release,
                                    const ArgumentAttribute *attribute) {
  if (attribute->kind == ARGUMENT_NO_CAPTURE && release->intrinsic_has_capture_info) {
    out_text(out, "      Attribute::getWithCaptureInfo(C, CaptureInfo::none()),\n");
    return;
  }
  out_printf(out, "      Attribute::get(C, Attribute::%s", argument_kind_name(attribute->kind));
  if (attribute->kind == ARGUMENT_ALIGN || attribute->kind == ARGUMENT_DEREFERENCEABLE)
    out_printf(out, ", %llu", (unsigned long long)attribute->values[0]);
  for (int i = 0; i < 2 && attribute->kind == ARGUMENT_RANGE; i++)
    out_printf(out, ", %sAPInt(BitWidth, %lld, /*isSigned=*/true, /*implicitTrunc=*/true)%s",
               i ? "" : "ConstantRange(", (long long)attribute->values[i], i ? ")" : "");
  out_text(out, "),\n");
}

// Sets are told apart by their code.
static void number_argument_sets(Attributes *all, Numbers *numbers) {
  Arena *arena = all->job->arena;
  Out code = {.arena = arena};
  vec_each (const ArgumentAttribute, attribute, numbers->traits->attributes) {
    emit_argument_attribute(&code, all->job->release, attribute);
    if (attribute != &vec_last(numbers->traits->attributes) &&
        attribute[1].position == attribute->position)
      continue;
    uint32_t known = all->argument_sets.entries.count;
    uint32_t set = table_number(arena, &all->argument_sets, code.data, code.length);
    if (set == known)
      out_printf(&all->argument_cases, "  case %u:\n    return AttributeSet::get(C, {\n%s    });\n",
                 set, out_string(&code));
    vec_push(arena, &numbers->slots, attribute->position << 16 | set);
    code.length = 0;
  }
}

static void number_function_set(Attributes *all, Numbers *numbers, const Intrinsic *intrinsic) {
  const Release *release = all->job->release;
  const IntrinsicTraits *traits = numbers->traits;
  bool is_packed = release->intrinsic_attributes_are_packed;
  uint32_t key[] = {function_flags(traits), is_packed ? effects_in_ir(traits) : traits->memory};
  bool states_effects =
      key[1] != MEMORY_UNKNOWN && (is_packed || !(traits->flags & INTRINSIC_SIDE_EFFECTS));
  numbers->has_function_set =
      states_effects || (key[0] & ~(uint32_t)INTRINSIC_SIDE_EFFECTS) != INTRINSIC_THROWS;
  if (!numbers->has_function_set && release->intrinsic_skips_empty_attributes)
    return;
  uint32_t known = all->function_sets.entries.count;
  numbers->function_set = table_number(all->job->arena, &all->function_sets, key, sizeof key);
  if (numbers->function_set == known)
    emit_function_case(&all->function_cases, release, intrinsic, known);
}

// What a list says about the function besides its arguments, as a number that orders lists.
static uint64_t function_part(const Release *release, const Numbers *numbers) {
  if (release->intrinsic_attributes_are_tables)
    return 0;
  if (release->intrinsic_attributes_are_packed)
    return numbers->has_function_set;
  return (uint64_t)function_flags(numbers->traits) << 32 | ~numbers->traits->memory;
}

static const Numbers *assign_numbers(Attributes *all, const Intrinsic *intrinsic) {
  Arena *arena = all->job->arena;
  if (intrinsic->traits->unknown)
    record_fatal(intrinsic->record, "'%s' has the property '%s', which LLVM does not know",
                 intrinsic->record->name, intrinsic->traits->unknown->name);
  Numbers *numbers = arena_new(arena, Numbers);
  numbers->traits = intrinsic->traits;
  number_argument_sets(all, numbers);
  number_function_set(all, numbers, intrinsic);
  uint64_t function = function_part(all->job->release, numbers);
  Out key = {.arena = arena};
  out_bytes(&key, &function, sizeof function);
  out_bytes(&key, numbers->slots.items, numbers->slots.count * sizeof(Slot));
  numbers->list = table_number(arena, &all->by_list, key.data, key.length);
  if (numbers->list == all->lists.count)
    vec_push(arena, &all->lists, numbers);

  const Release *release = all->job->release;
  bool has_bytes =
      release->intrinsic_attributes_are_packed && !release->intrinsic_attributes_are_tables;
  uint32_t largest = has_bytes ? UINT8_MAX : UINT16_MAX - 1;
  if (MAX(numbers->list, numbers->function_set) > largest ||
      all->argument_sets.entries.count > UINT16_MAX)
    record_fatal(
        intrinsic->record,
        "with '%s', intrinsics have more different attributes than LLVM's tables can number",
        intrinsic->record->name);
  return numbers;
}

// Lists are compared position by position, and fewer attributes at a position come first.
static bool list_precedes(const void *a, const void *b, void *release) {
  const Numbers *left = *(const Numbers *const *)a, *right = *(const Numbers *const *)b;
  if (function_part(release, left) != function_part(release, right))
    return function_part(release, left) < function_part(release, right);
  uint32_t counts[] = {left->traits->attributes.count, right->traits->attributes.count};
  for (uint32_t i = 0; i < MIN(counts[0], counts[1]); i++) {
    const ArgumentAttribute *x = &left->traits->attributes.items[i];
    const ArgumentAttribute *y = &right->traits->attributes.items[i];
    int order = argument_attribute_compare(x, y);
    if (order)
      return x->position == y->position ? order < 0 : order > 0;
  }
  return counts[0] < counts[1];
}

static const char set_functions[] =
    "// Add parameter attributes that are not common to all intrinsics.\n"
    "#ifdef GET_INTRINSIC_ATTRIBUTES\n"
    "@if TakesType\n"
    "static AttributeSet getIntrinsicArgAttributeSet(LLVMContext &C, unsigned ID,\n"
    "                                                Type *ArgType) {\n"
    "  unsigned BitWidth = ArgType->getScalarSizeInBits();\n"
    "@else\n"
    "static AttributeSet getIntrinsicArgAttributeSet(LLVMContext &C, unsigned ID) {\n"
    "@end\n"
    "  switch (ID) {\n"
    "  default: llvm_unreachable(\"Invalid attribute set number\");\n"
    "@ArgumentCases@"
    "  }\n"
    "@if IsPacked\n"
    "} // getIntrinsicArgAttributeSet\n"
    "\n"
    "static AttributeSet getIntrinsicFnAttributeSet(LLVMContext &C, unsigned ID) {\n"
    "  switch (ID) {\n"
    "    default: llvm_unreachable(\"Invalid attribute set number\");\n"
    "@FunctionCases@"
    "  }\n"
    "} // getIntrinsicFnAttributeSet\n"
    "@else\n"
    "}\n"
    "\n"
    "static AttributeSet getIntrinsicFnAttributeSet(LLVMContext &C, unsigned ID) {\n"
    "  switch (ID) {\n"
    "  default: llvm_unreachable(\"Invalid attribute set number\");\n"
    "@FunctionCases@"
    "  }\n"
    "}\n"
    "@end\n";

// The rows of IntrinsicsToAttributesMap. `no_set` stands for having no function attributes.
static void emit_packed_rows(const Attributes *all, unsigned shift, const uint32_t *no_set) {
  for (uint32_t i = 0; i < all->table->all.count; i++) {
    const Numbers *numbers = all->numbers[i];
    out_printf(all->job->out, "    %u << %u | %u, // %s\n",
               no_set && !numbers->has_function_set ? *no_set : numbers->function_set, shift,
               numbers->list, all->table->all.items[i]->name);
  }
}

static void emit_slot(Out *out, const void *element, const void *unused) {
  (void)unused;
  Slot slot = *(const Slot *)element;
  out_printf(out, "{%u, %u}", slot >> 16, slot & UINT16_MAX);
}

static const char table_lookup[] =
    "}; // ArgAttributesInfoTable\n"
    "\n"
    "\n"
    "template <typename IDTy>\n"
    "inline std::pair<uint32_t, uint32_t> unpackID(const IDTy PackedID) {\n"
    "  constexpr uint8_t UniqAttributesBitSize = @Shift@;\n"
    "  const uint32_t FnAttrID = PackedID >> UniqAttributesBitSize;\n"
    "  const uint32_t ArgAttrID = PackedID &\n"
    "    maskTrailingOnes<uint32_t>(UniqAttributesBitSize);\n"
    "  return {FnAttrID, ArgAttrID};\n"
    "}\n"
    "\n"
    "AttributeList Intrinsic::getAttributes(LLVMContext &C, ID id,\n"
    "                                       FunctionType *FT) {\n"
    "  if (id == 0)\n"
    "    return AttributeList();\n"
    "  auto [FnAttrID, ArgAttrID] = unpackID(IntrinsicsToAttributesMap[id - 1]);\n"
    "  using PairTy = std::pair<unsigned, AttributeSet>;\n"
    "  alignas(PairTy) char ASStorage[sizeof(PairTy) * @Longest@];\n"
    "  PairTy *AS = reinterpret_cast<PairTy *>(ASStorage);\n"
    "\n"
    "  // Construct an ArrayRef for easier range checking.\n"
    "  ArrayRef<ArgAttributesInfo> ArgAttributesInfoTableAR(ArgAttributesInfoTable);\n"
    "  if (ArgAttrID >= ArgAttributesInfoTableAR.size())\n"
    "    llvm_unreachable(\"Invalid arguments attribute ID\");\n"
    "\n"
    "  auto [StartIndex, NumAttrs] = ArgAttributesInfoTableAR[ArgAttrID];\n"
    "  for (unsigned Idx = 0; Idx < NumAttrs; ++Idx) {\n"
    "    auto [ArgNo, ArgAttrID] = ArgAttrIdTable[StartIndex + Idx];\n"
    "    AS[Idx] = {ArgNo,\n"
    "        getIntrinsicArgAttributeSet(C, ArgAttrID, FT->getContainedType(ArgNo))};\n"
    "  }\n"
    "  if (FnAttrID != @NoSet@) {\n"
    "    AS[NumAttrs++] = {AttributeList::FunctionIndex,\n"
    "                      getIntrinsicFnAttributeSet(C, FnAttrID)};\n"
    "  }\n"
    "  return AttributeList::get(C, ArrayRef(AS, NumAttrs));\n"
    "}\n"
    "\n"
    "AttributeSet Intrinsic::getFnAttributes(LLVMContext &C, ID id) {\n"
    "  if (id == 0)\n"
    "    return AttributeSet();\n"
    "  auto [FnAttrID, _] = unpackID(IntrinsicsToAttributesMap[id - 1]);\n"
    "  if (FnAttrID == @NoSet@)\n"
    "    return AttributeSet();\n"
    "  return getIntrinsicFnAttributeSet(C, FnAttrID);\n";

static void emit_lists_as_tables(Attributes *all) {
  Out *out = all->job->out;
  unsigned shift = MIN(log2_ceil(all->lists.count), 32);
  unsigned set_bits = log2_ceil(all->function_sets.entries.count + 1);
  uint32_t no_set = (uint32_t)low_mask(set_bits), longest = 0;
  out_printf(out, "static constexpr uint%u_t IntrinsicsToAttributesMap[] = {\n",
             1U << log2_ceil(MAX(shift + set_bits, 8)));
  emit_packed_rows(all, shift, &no_set);

  SequenceTable slots = {all->job->arena, sizeof(Slot)};
  vec_each (const Numbers *, list, all->lists) {
    if ((*list)->slots.count)
      sequences_add(&slots, (*list)->slots.items, (*list)->slots.count);
    longest = MAX(longest, (*list)->slots.count + (*list)->has_function_set);
  }
  sequences_lay_out(&slots);
  if (slots.size >= UINT16_MAX)
    diag_fatal(NO_LOC,
               "the intrinsics have more attributes of arguments than ArgAttrIdTable holds");
  out_printf(out,
             "}; // IntrinsicsToAttributesMap\n"
             "\n"
             "namespace {\n"
             "struct ArgNoAttrIDPair {\n"
             "  uint16_t ArgNo, ArgAttrID;\n"
             "};\n"
             "} // namespace\n"
             "\n"
             "// Number of entries: %u\n"
             "static constexpr ArgNoAttrIDPair ArgAttrIdTable[] = {\n",
             slots.size);
  sequences_emit(out, all->job, &slots, emit_slot, NULL);
  out_printf(out,
             "}; // ArgAttrIdTable\n"
             "\n"
             "namespace {\n"
             "struct ArgAttributesInfo {\n"
             "  uint16_t StartIndex;\n"
             "  uint16_t NumAttrs;\n"
             "};\n"
             "} // namespace\n"
             "\n"
             "// Number of entries: %u\n"
             "static constexpr ArgAttributesInfo ArgAttributesInfoTable[] = {\n",
             all->lists.count);
  uint32_t handle = 0;
  vec_each (const Numbers *, list, all->lists)
    out_printf(out, "  {%u, %u},\n", (*list)->slots.count ? sequences_offset(&slots, handle++) : 0,
               (*list)->slots.count);
  template_set_number(&all->template, "Shift", shift);
  template_set_number(&all->template, "Longest", longest);
  template_set_number(&all->template, "NoSet", no_set);
  template_emit(&all->template, table_lookup);
}

static void emit_packed_case(const Attributes *all, const Numbers *list) {
  Out *out = all->job->out;
  out_printf(out, "  case %u:\n", list->list);
  if (!list->slots.count && !list->has_function_set) {
    out_text(out, "    return AttributeList();\n");
    return;
  }
  out_text(out, "    return AttributeList::get(C, {\n");
  bool first = true;
  vec_each (const Slot, slot, list->slots) {
    out_separator(out, &first, ",\n");
    out_printf(out, "      {%u, getIntrinsicArgAttributeSet(C, %u", *slot >> 16,
               *slot & UINT16_MAX);
    if (all->job->release->intrinsic_attributes_take_type)
      out_printf(out, ", FT->getContainedType(%u)", *slot >> 16);
    out_text(out, ")}");
  }
  if (list->has_function_set) {
    out_separator(out, &first, ",\n");
    out_text(out, "      {AttributeList::FunctionIndex, getIntrinsicFnAttributeSet(C, FnAttrID)}");
  }
  out_text(out, "\n    });\n");
}

static void emit_packed_switch(const Attributes *all) {
  template_emit(&all->template, "\n"
                                "@if TakesType\n"
                                "static constexpr uint16_t IntrinsicsToAttributesMap[] = {\n"
                                "@else\n"
                                "AttributeList Intrinsic::getAttributes(LLVMContext &C, ID id) {\n"
                                "  static constexpr uint16_t IntrinsicsToAttributesMap[] = {\n"
                                "@end\n");
  emit_packed_rows(all, 8, NULL);
  template_emit(&all->template, "@if TakesType\n"
                                "};\n"
                                "\n"
                                "AttributeList Intrinsic::getAttributes(LLVMContext &C, ID id,\n"
                                "                                       FunctionType *FT) {\n"
                                "@else\n"
                                "  };\n"
                                "@end\n"
                                "  if (id == 0)\n"
                                "    return AttributeList();\n"
                                "\n"
                                "  uint16_t PackedID = IntrinsicsToAttributesMap[id - 1];\n"
                                "  uint8_t FnAttrID = PackedID >> 8;\n"
                                "  switch(PackedID & 0xFF) {\n"
                                "    default: llvm_unreachable(\"Invalid attribute number\");\n");
  vec_each (const Numbers *const, list, all->lists)
    emit_packed_case(all, *list);
  out_text(all->job->out, "  }\n");
}

// Here a list includes the function's set, and lists are numbered from 1.
static void emit_plain_switch(const Attributes *all) {
  Out *out = all->job->out;
  out_text(out, "\n"
                "AttributeList Intrinsic::getAttributes(LLVMContext &C, ID id) {\n"
                "  static const uint16_t IntrinsicsToAttributesMap[] = {\n");
  for (uint32_t i = 0; i < all->table->all.count; i++)
    out_printf(out, "    %u, // %s\n", all->numbers[i]->list + 1, all->table->all.items[i]->name);
  uint32_t positions = 0;
  vec_each (const Numbers *const, list, all->lists)
    if ((*list)->slots.count)
      positions = MAX(positions, (vec_last((*list)->slots) >> 16) + 1);
  out_printf(out,
             "  };\n"
             "\n"
             "  std::pair<unsigned, AttributeSet> AS[%u];\n"
             "  unsigned NumAttrs = 0;\n"
             "  if (id != 0) {\n"
             "    switch(IntrinsicsToAttributesMap[id - 1]) {\n"
             "    default: llvm_unreachable(\"Invalid attribute number\");\n",
             positions + 1);
  vec_each (const Numbers *const, list, all->lists) {
    uint32_t count = 0;
    out_printf(out, "    case %u: {\n", (*list)->list + 1);
    vec_each (const Slot, slot, (*list)->slots)
      out_printf(out, "      AS[%u] = {%u, getIntrinsicArgAttributeSet(C, %u)};\n", count++,
                 *slot >> 16, *slot & UINT16_MAX);
    if ((*list)->has_function_set)
      out_printf(
          out,
          "      AS[%u] = {AttributeList::FunctionIndex, getIntrinsicFnAttributeSet(C, %u)};\n",
          count++, (*list)->function_set);
    if (count)
      out_printf(out, "      NumAttrs = %u;\n      break;\n    }\n", count);
    else
      out_text(out, "      return AttributeList();\n    }\n");
  }
  out_text(out, "    }\n"
                "  }\n"
                "  return AttributeList::get(C, ArrayRef(AS, NumAttrs));\n");
}

void emit_intrinsic_attributes(const Job *job, const IntrinsicTable *table) {
  Arena *arena = job->arena;
  const Release *release = job->release;
  Attributes all = {job,
                    table,
                    {.out = job->out, .arena = arena},
                    arena_array(arena, const Numbers *, table->all.count),
                    .argument_cases = {.arena = arena},
                    .function_cases = {.arena = arena}};
  Map known = {0}; // From traits to their Numbers.
  for (uint32_t i = 0; i < table->all.count; i++) {
    const Intrinsic *intrinsic = table->all.items[i];
    MapValue *numbers = &map_insert(arena, &known, map_key(intrinsic->traits), NULL)->value;
    if (!numbers->constant)
      numbers->constant = assign_numbers(&all, intrinsic);
    all.numbers[i] = numbers->constant;
  }
  template_set_flag(&all.template, "TakesType", release->intrinsic_attributes_take_type);
  template_set_flag(&all.template, "IsPacked", release->intrinsic_attributes_are_packed);
  template_set(&all.template, "ArgumentCases", out_string(&all.argument_cases));
  template_set(&all.template, "FunctionCases", out_string(&all.function_cases));
  template_emit(&all.template, set_functions);
  if (release->intrinsic_attributes_are_tables) {
    emit_lists_as_tables(&all);
  } else {
    vec_sort(&all.lists, list_precedes, (void *)release);
    (release->intrinsic_attributes_are_packed ? emit_packed_switch : emit_plain_switch)(&all);
  }
  out_text(job->out, "}\n#endif // GET_INTRINSIC_ATTRIBUTES\n\n");
}
