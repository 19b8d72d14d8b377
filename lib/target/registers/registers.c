// Reads the registers, makes the tuples, and numbers them all. A RegisterTuples def zips its lists:
//
//   def Pairs : RegisterTuples<[lo, hi], [(add R0, R2), (add R1, R3)]>;
//
// makes the registers R0_R1 and R2_R3, which have no defs. They are numbered after all the defs.
#include "ctblgen/target/registers.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// Set expressions such as (add Pairs) evaluate to records, and no record can be added once the
// description is read. So each tuple gets a stand-in: a copy of the Record of its first member,
// with the tuple's name and an id past those of all real records.
typedef struct Tuple {
  Record stand_in;
  Register reg;
} Tuple;

typedef Vec(const Register *) RegisterVec;

typedef struct Builder {
  Arena *arena;
  const Record *register_class; // The class Register.
  uint32_t first_tuple_id;      // See `Registers`.
  uint32_t def_count;           // The number of defs of class Register.
  Table tuple_names;            // Has an entry for each tuple made so far.
  Out name;                     // Where a tuple's name is put together.
} Builder;

const char *qualify_name(Arena *arena, const char *name_space, const char *name) {
  return *name_space ? text_format(arena, "%s::%s", name_space, name) : name;
}

static _Noreturn void reject_non_register(const Record *record, const Record *user) {
  record_error(user ? user : record, "'%s' is not a register", record->name);
  if (user)
    record_note(record, "'%s' is defined here", record->name);
  diag_stop();
}

static void check_register_count(uint32_t count, const Record *last) {
  if (count > MAX_REGISTERS)
    record_fatal(last, "there are more than %d registers, which the generated tables cannot number",
                 MAX_REGISTERS);
}

// Makes the tuple of the members at position `at` in each list.
static Tuple *make_tuple(Builder *builder, const Record *def, const RecordList *lists,
                         uint32_t width, uint32_t at) {
  const Record **parts = arena_raw(builder->arena, width * sizeof(const Record *));
  builder->name.length = 0;
  for (uint32_t i = 0; i < width; i++) {
    parts[i] = lists[i].items[at];
    if (parts[i]->id < builder->first_tuple_id &&
        !record_derives(parts[i], builder->register_class))
      reject_non_register(parts[i], def);
    if (i)
      out_char(&builder->name, '_');
    out_text(&builder->name, parts[i]->name);
  }

  Tuple *tuple = arena_new(builder->arena, Tuple);
  uint32_t id = builder->first_tuple_id + builder->tuple_names.entries.count;
  bool added;
  TableEntry *entry = table_insert(builder->arena, &builder->tuple_names, builder->name.data,
                                   builder->name.length, &added);
  if (!added) {
    record_error(def, "the tuple '%s' is made twice", entry->key);
    record_note(entry->value.constant, "it was first made here");
    diag_stop();
  }
  entry->value.constant = def;
  check_register_count(builder->def_count + builder->tuple_names.entries.count, def);

  tuple->stand_in = *parts[0];
  tuple->stand_in.name = entry->key;
  tuple->stand_in.id = id;
  tuple->stand_in.locs = def->locs;
  bool is_nested = parts[0]->id >= builder->first_tuple_id;
  tuple->reg = (Register){.name = entry->key,
                          .asm_name = "",
                          .def = is_nested ? ((const Tuple *)parts[0])->reg.def : parts[0],
                          .tuples = def,
                          .parts = {parts, width},
                          .rank = id};
  return tuple;
}

static void expand_tuples(Sets *sets, const Record *def, RecordVec *result, void *context) {
  Builder *builder = context;
  uint32_t width = record_defs(def, "SubRegIndices").count;
  const List *expressions = record_list(def, "SubRegs");
  if (width != expressions->count)
    record_fatal(def, "'%s' has %u SubRegIndices but %u lists of SubRegs", def->name, width,
                 expressions->count);
  if (width < 2)
    record_fatal(def, "the tuples of '%s' need at least two subregisters", def->name);

  RecordList *lists = arena_array(builder->arena, RecordList, width);
  uint32_t length = UINT32_MAX;
  for (uint32_t i = 0; i < width; i++) {
    lists[i] = sets_evaluate(sets, expressions->items[i], def);
    length = MIN(length, lists[i].count);
  }
  TextVec asm_names = record_texts(builder->arena, def, "RegAsmNames");
  for (uint32_t at = 0; at < length; at++) {
    Tuple *tuple = make_tuple(builder, def, lists, width, at);
    if (at < asm_names.count)
      tuple->reg.asm_name = asm_names.items[at];
    else if (asm_names.count)
      record_fatal(def, "RegAsmNames has %u names for %u tuples, so '%s' has none", asm_names.count,
                   length, tuple->reg.name);
    vec_push(builder->arena, result, &tuple->stand_in);
  }
}

static RegisterVec read_defs(Arena *scratch, RecordList defs) {
  RegisterVec list = {0};
  Register *items = arena_array(scratch, Register, defs.count);
  for (uint32_t i = 0; i < defs.count; i++) {
    const Record *def = defs.items[i];
    check_register_count(i + 1, def);
    items[i] = (Register){.name = def->name,
                          .asm_name = record_text(def, "AsmName"),
                          .def = def,
                          .parts = record_defs(def, "SubRegs"),
                          .rank = def->id};
    vec_push(scratch, &list, &items[i]);
  }
  return list;
}

// Where `Registers.numbers` has the entry for the record with this id, or UINT32_MAX.
static uint32_t number_slot(const Registers *registers, uint32_t id) {
  if (id >= registers->first_tuple_id)
    return registers->id_span + (id - registers->first_tuple_id);
  return id - registers->first_id < registers->id_span ? id - registers->first_id : UINT32_MAX;
}

static void assign_numbers(Arena *arena, Registers *registers, RecordList defs, RegisterVec order) {
  uint32_t end_id = 0;
  registers->first_id = defs.count ? UINT32_MAX : 0;
  for (uint32_t i = 0; i < defs.count; i++) {
    registers->first_id = MIN(registers->first_id, defs.items[i]->id);
    end_id = MAX(end_id, defs.items[i]->id + 1);
  }
  registers->id_span = end_id - registers->first_id;

  Register *items = arena_raw(arena, order.count * sizeof *items);
  uint32_t *numbers = arena_array(arena, uint32_t, registers->id_span + order.count - defs.count);
  for (uint32_t i = 0; i < order.count; i++) {
    items[i] = *order.items[i];
    items[i].index = i;
    items[i].qualified_name =
        qualify_name(arena, record_text(items[i].def, "Namespace"), items[i].name);
    numbers[number_slot(registers, items[i].rank)] = i + 1;
  }
  registers->items = items;
  registers->count = order.count;
  registers->words = bitset_words(order.count);
  registers->numbers = numbers;
  registers->name_space = order.count ? record_text(items[0].def, "Namespace") : "";
}

static void *build(void *context, Arena *arena) {
  const Records *records = ((Target *)context)->records;
  RecordList defs = records_derived(records, "Register");
  Builder *builder = arena_new(arena, Builder);
  *builder = (Builder){.arena = arena,
                       .register_class = records_class(records, "Register"),
                       .first_tuple_id = records_id_limit(records),
                       .def_count = defs.count,
                       .name = {.arena = arena}};
  Sets *sets = sets_create(arena, records);
  sets_expand_field(sets, "RegisterClass", "MemberList");
  sets_expand_field(sets, "CalleeSavedRegs", "SaveList");
  sets_expand_class(sets, "RegisterTuples", expand_tuples, builder);

  // Defs come first, then each def's tuples. llvm-tblgen sorts X86's registers all together.
  Arena *scratch = arena_create(arena);
  RegisterVec order = read_defs(scratch, defs);
  bool is_one_group = defs.count && record_is(defs.items[0], "X86Reg");
  RecordList groups = records_derived(records, "RegisterTuples");
  uint32_t first = 0;
  for (uint32_t i = 0; i < groups.count; i++) {
    if (!is_one_group && first < order.count) {
      registers_sort(scratch, order.items + first, order.count - first);
      first = order.count;
    }
    RecordList tuples = sets_expand(sets, groups.items[i]);
    for (uint32_t at = 0; at < tuples.count; at++)
      if (tuples.items[at]->id >= builder->first_tuple_id)
        vec_push(scratch, &order, &((const Tuple *)tuples.items[at])->reg);
  }
  if (first < order.count)
    registers_sort(scratch, order.items + first, order.count - first);

  Registers *registers = arena_new(arena, Registers);
  registers->first_tuple_id = builder->first_tuple_id;
  registers->sets = sets;
  assign_numbers(arena, registers, defs, order);
  arena_reset(scratch);
  return registers;
}

const Registers *target_registers(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}

const Register *register_find(const Registers *registers, const Record *record) {
  uint32_t slot = record ? number_slot(registers, record->id) : UINT32_MAX;
  if (slot == UINT32_MAX || !registers->numbers[slot])
    return NULL;
  return &registers->items[registers->numbers[slot] - 1];
}

const Register *register_of(const Registers *registers, const Record *record, const Record *user) {
  const Register *reg = register_find(registers, record);
  if (!reg)
    reject_non_register(record, user);
  return reg;
}

RegisterList registers_of(Arena *arena, const Registers *registers, RecordList records,
                          const Record *user) {
  const Register **items = arena_raw(arena, records.count * sizeof(const Register *));
  for (uint32_t i = 0; i < records.count; i++)
    items[i] = register_of(registers, records.items[i], user);
  return (RegisterList){items, records.count};
}

static void *index_asm_names(void *target, Arena *arena) {
  const Registers *registers = target_registers(target);
  Table *table = arena_new(arena, Table);
  vec_each (const Register, reg, *registers) {
    bool added;
    TableEntry *entry = table_insert_text(arena, table, reg->asm_name, &added);
    if (added)
      entry->value.constant = reg;
  }
  return table;
}

const Register *register_by_asm_name(Target *target, const char *asm_name) {
  static const char key;
  const TableEntry *entry =
      table_find_text(pool_once(target->pool, &key, index_asm_names, target), asm_name);
  return entry ? entry->value.constant : NULL;
}

static void *number_indices(void *target, Arena *arena) {
  RecordList defs = records_derived(((Target *)target)->records, "SubRegIndex");
  Map *map = arena_new(arena, Map);
  for (uint32_t i = 0; i < defs.count; i++)
    map_insert(arena, map, map_key(defs.items[i]), NULL)->value.number = i + 1;
  return map;
}

const Map *subreg_index_numbers(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, number_indices, target);
}

uint32_t subreg_index_number(Target *target, const Record *def) {
  const MapEntry *entry = map_find(subreg_index_numbers(target), map_key(def));
  return entry ? (uint32_t)entry->value.number : 0;
}
