// The result of a pattern as the actions of a rule. An instruction inside the result is built
// before its user, and hands over its value in a temporary register:
//
//   (ADD (LUI imm:$k), GPR:$a)    MakeTempReg 0
//                                 BuildMI 1, LUI: temporary 0 as a def, the constant $k
//                                 ConstrainSelectedInstOperands 1
//                                 BuildMI 0, ADD: the root's result, temporary 0, $a
//                                 ConstrainSelectedInstOperands 0
//
// Instructions and registers are numbered from the root down, while their actions run from the
// leaves up. So the actions are blocks in a list, and each operand puts those it needs in front of
// a cursor, which it may then move towards the front.
#include "importer.h"

typedef struct Block {
  struct Block *previous;
  GiLines lines;
  // The rest is for a block that builds an instruction. Its lines add the operands.
  const Instruction *instruction;
  uint16_t id;
  uint32_t kept_count; // How many lines copy the operand that the root has in their place.
} Block;

typedef struct Builder {
  Import *import;
  const Release *release;
  Block end;
  uint32_t block_count, insn_count, temp_count;
  // A name that the source lacks. That is an error, unless the pattern is skipped anyway.
  const char *missing_name;
  bool lacks_instruction;     // The name is there, but of an operand that no instruction defines.
  const Record *bad_renderer; // One without a RendererFn, which is an error likewise.
} Builder;

static bool add_operand(Builder *builder, Block *user, const PatternNode *node, Block **cursor);

static void add_step(const Builder *builder, Block *block, GiStep step) {
  const Import *import = builder->import;
  step.insn = block->id;
  vec_push(import->scratch, &block->lines, gi_line(import->importer->steps, step));
}

static Block *insert_block(Builder *builder, Block *cursor) {
  Block *block = arena_new(builder->import->scratch, Block);
  block->previous = cursor->previous;
  cursor->previous = block;
  builder->block_count++;
  return block;
}

static Block *insert_instruction(Builder *builder, Block *cursor, const Instruction *instruction) {
  Block *block = insert_block(builder, cursor);
  block->instruction = instruction;
  block->id = (uint16_t)builder->insn_count++;
  vec_reserve(builder->import->scratch, &block->lines, instruction->operands->count + 2);
  return block;
}

// Makes a register for a result of `node`, in a new block just before `cursor`, and gives its
// number.
static bool insert_temp(Builder *builder, Block *cursor, const PatternNode *node, uint32_t result,
                        uint32_t *temp) {
  GiType type = import_low_level_type(builder->import, import_type(builder->import, node, result));
  if (!type)
    return false;
  *temp = builder->temp_count++;
  add_step(builder, insert_block(builder, cursor),
           (GiStep){GI_MAKE_TEMP, .index = *temp, .type = type});
  return true;
}

static void note_missing(Builder *builder, const char *name) {
  if (!builder->missing_name)
    builder->missing_name = name ? name : "";
}

// Adds a step that reads the source's operand `step.name`.
static void add_from_operand(Builder *builder, Block *user, GiStep step) {
  const GiOperand *from = gi_find_operand(builder->import->draft, step.name);
  if (!from) {
    note_missing(builder, step.name);
    return;
  }
  step.other_insn = from->insn->id;
  step.other_op = from->index;
  user->kept_count += step.kind == GI_COPY && !from->insn->id && from->index == user->lines.count;
  add_step(builder, user, step);
}

// Adds a step that reads the source's instruction `step.name`.
static void add_from_insn(Builder *builder, Block *user, GiStep step) {
  const GiInsn *from = gi_find_insn(builder->import->draft, step.name);
  if (!from) {
    builder->lacks_instruction |= !builder->missing_name;
    note_missing(builder, step.name);
    return;
  }
  step.other_insn = from->id;
  add_step(builder, user, step);
}

static void add_copy(Builder *builder, Block *user, const char *name) {
  add_from_operand(builder, user, (GiStep){GI_COPY, .name = name});
}

static void add_register(const Builder *builder, Block *user, GiKind kind,
                         const PatternSymbol *reg) {
  add_step(builder, user, (GiStep){kind, .name = meaning_of(builder->import, reg)->qualified_name});
}

static void add_immediate(const Builder *builder, Block *user, int64_t value) {
  add_step(builder, user, (GiStep){GI_ADD_IMMEDIATE, .value = value, .name = "Imm"});
}

// Adds the part of a ComplexPattern that has a name, or its subregister, if there is such a part.
static bool adds_complex_part(const Builder *builder, Block *user, const char *name,
                              uint32_t subregister) {
  vec_each (const ComplexPart, part, builder->import->parts) {
    if (part->name != name)
      continue;
    add_step(builder, user,
             (GiStep){subregister ? GI_ADD_COMPLEX_SUBREGISTER : GI_ADD_COMPLEX_PART,
                      .index = part->whole->renderer, .other_op = part->index, .value = subregister,
                      .name = name});
    return true;
  }
  return false;
}

// An operand that is tied to the result, but whose value does not matter.
static bool add_undefined(Builder *builder, Block *user, const PatternNode *leaf, Block *cursor) {
  uint32_t temp = 0;
  if (!insert_temp(builder, cursor, leaf, 0, &temp))
    return false;
  add_step(builder, insert_instruction(builder, cursor, builder->import->importer->implicit_def),
           (GiStep){builder->release->gi_defines_tied_input ? GI_ADD_TEMP_DEF : GI_ADD_TEMP,
                    .index = temp});
  add_step(builder, user, (GiStep){GI_ADD_TEMP, .index = temp});
  return true;
}

static bool add_optional_def(Builder *builder, Block *block, const PatternSymbol *operand) {
  vec_each (PatternNode *const, leaf, operand->defaults) {
    const PatternSymbol *reg = (*leaf)->symbol;
    if (reg->kind != SYMBOL_REGISTER && reg->name != NAME_ZERO_REG)
      return skip(builder->import, SKIP_DEFAULT_OPERAND, operand->record->name);
    add_register(builder, block, GI_ADD_REGISTER_DEAD, reg);
  }
  return true;
}

// Adds an instruction's outs from `first` on. Those below `used` are the results of the source.
static bool add_results(Builder *builder, Block *block, const PatternNode *node, uint32_t first,
                        uint32_t used, Block **cursor) {
  const Operands *operands = block->instruction->operands;
  const char **names = meaning_of(builder->import, node->symbol)->result_names;
  if (!builder->release->gi_fills_optional_defs && node->type_count < operands->def_count)
    return skip_node(builder->import, SKIP_FEW_RESULTS, node);
  for (uint32_t i = first; i < MIN(used, operands->def_count); i++)
    add_copy(builder, block, names[i]);
  for (uint32_t i = used, temp = 0; i < operands->def_count; i++) {
    if (builder->release->gi_fills_optional_defs && operands->items[i].info->is_optional_def) {
      if (!add_optional_def(builder, block, node->symbol->form->operands[i]))
        return false;
      continue;
    }
    if (!insert_temp(builder, *cursor, node, i, &temp))
      return false;
    *cursor = (*cursor)->previous;
    add_step(builder, block, (GiStep){GI_ADD_TEMP_DEAD, .index = temp});
  }
  return true;
}

// COPY_TO_REGCLASS and EXTRACT_SUBREG are both built as a COPY.
static const Instruction *instruction_for(const Builder *builder, const PatternNode *node) {
  Role role = meaning_of(builder->import, node->symbol)->role;
  return role == ROLE_COPY_TO_REGCLASS || role == ROLE_EXTRACT_SUBREG
             ? builder->import->importer->copy
             : node->symbol->form->instruction;
}

static bool add_uses(Builder *builder, Block *block, const PatternNode *node, Block **cursor);

// Builds an instruction inside the result, and gives the register that has its value.
static bool build_inner(Builder *builder, const PatternNode *node, Block **cursor, uint32_t *temp) {
  Import *import = builder->import;
  const Release *release = builder->release;
  bool is_instruction = node->symbol->kind == SYMBOL_INSTRUCTION;
  if (release->gi_nests_several_results
          ? !is_instruction || !node->symbol->form->instruction->operands->def_count
          : node->type_count != 1)
    return skip_node(import, SKIP_NO_RESULT, node);
  Block *after = *cursor;
  if (!insert_temp(builder, after, node, 0, temp))
    return false;
  if (!is_instruction)
    return skip_node(import, SKIP_NOT_INSTRUCTION, node);
  Block *block = insert_instruction(builder, after, instruction_for(builder, node));
  add_step(builder, block, (GiStep){GI_ADD_TEMP_DEF, .index = *temp});
  bool has_more = release->gi_nests_several_results && block->instruction->operands->def_count > 1;
  *cursor = has_more || release->gi_builds_operands_first ? block->previous : block;
  uint32_t used = release->gi_inner_results_are_dead ? 1 : import->pattern->source->type_count;
  return (!has_more || add_results(builder, block, node, 1, used, cursor)) &&
         add_uses(builder, block, node, cursor) &&
         classes_constrain(import, node, block->id, &insert_block(builder, after)->lines);
}

static bool add_transformed(Builder *builder, Block *user, const PatternNode *node) {
  const Meaning *meaning = meaning_of(builder->import, node->symbol);
  if (!meaning->equivalent)
    return skip_node(builder->import, SKIP_TRANSFORM, node);
  if (meaning->lacks_function)
    builder->bad_renderer = meaning->equivalent;
  GiStep step = {meaning->renders_operand ? GI_RENDER_OPERAND : GI_RENDER_INSN,
                 .name = node->children[0]->name, .record = meaning->equivalent};
  (meaning->renders_operand ? add_from_operand : add_from_insn)(builder, user, step);
  return true;
}

// Whether an operand that has no class of its own, as in `(ADD $a, $b)`, can be copied.
static bool can_copy_bare_name(const Builder *builder, const char *name) {
  if (builder->release->gi_copies_by_name)
    return gi_find_operand(builder->import->draft, name);
  const PatternNode *source = builder->import->pattern->source;
  for (uint32_t i = 0; i < source->child_count; i++)
    if (source->children[i]->name == name)
      return true;
  return false;
}

static bool add_complex(Builder *builder, Block *user, const PatternNode *leaf) {
  if (!meaning_of(builder->import, leaf->symbol)->equivalent)
    return skip_node(builder->import, SKIP_COMPLEX, leaf);
  const GiOperand *from = gi_find_operand(builder->import->draft, leaf->name);
  if (from)
    add_step(builder, user, (GiStep){GI_ADD_COMPLEX, .index = from->renderer, .name = leaf->name});
  else
    note_missing(builder, leaf->name);
  return true;
}

// Adds an operand that comes from the source.
static bool add_matched(Builder *builder, Block *user, const PatternNode *node) {
  const Meaning *meaning = meaning_of(builder->import, node->symbol);
  Role role = meaning->role;
  SymbolKind kind = node->symbol->kind;
  if (kind == SYMBOL_COMPLEX && node->is_leaf)
    return add_complex(builder, user, node);
  if (role == ROLE_IMMEDIATE || role == ROLE_FLOAT_IMMEDIATE)
    add_from_insn(builder, user,
                  (GiStep){role == ROLE_IMMEDIATE ? GI_COPY_CONSTANT : GI_COPY_FLOAT_CONSTANT,
                           .name = node->name});
  else if (meaning->zero_register)
    add_from_operand(
        builder, user,
        (GiStep){GI_COPY_OR_ZERO, .name = node->name, .record = meaning->zero_register});
  else if (meaning->rc || kind == SYMBOL_VALUE_TYPE || role == ROLE_BLOCK ||
           role == ROLE_TARGET_IMMEDIATE ||
           (role == ROLE_TARGET_FRAME_INDEX && builder->release->gi_copies_frame_index) ||
           (kind == SYMBOL_UNSET && can_copy_bare_name(builder, node->name)))
    add_copy(builder, user, node->name);
  else
    return skip_node(builder->import, SKIP_RESULT_OPERAND, node);
  return true;
}

// Whether a node is of a kind that the result makes, rather than takes from the source.
static bool is_made(const PatternSymbol *symbol) {
  return symbol->kind == SYMBOL_INTEGER || symbol->kind == SYMBOL_REGISTER ||
         symbol->kind == SYMBOL_SUBREGISTER || symbol->kind == SYMBOL_TRANSFORM ||
         symbol->kind == SYMBOL_INSTRUCTION;
}

static bool add_made(Builder *builder, Block *user, const PatternNode *node, Block **cursor) {
  const PatternSymbol *symbol = node->symbol;
  uint32_t temp = 0;
  if (symbol->kind == SYMBOL_TRANSFORM)
    return add_transformed(builder, user, node);
  if (symbol->name == NAME_UNDEF_TIED_INPUT)
    return add_undefined(builder, user, node, *cursor);
  if (symbol->kind == SYMBOL_INTEGER)
    add_immediate(builder, user, node->number);
  else if (symbol->kind == SYMBOL_SUBREGISTER)
    add_immediate(builder, user, meaning_of(builder->import, symbol)->subregister);
  else if (symbol->kind == SYMBOL_REGISTER || symbol->name == NAME_ZERO_REG)
    add_register(builder, user, GI_ADD_REGISTER, symbol);
  else if (symbol->kind != SYMBOL_INSTRUCTION)
    return skip_node(builder->import, SKIP_RESULT_OPERAND, node);
  else if (build_inner(builder, node, cursor, &temp))
    add_step(builder, user, (GiStep){GI_ADD_TEMP, .index = temp});
  else
    return false;
  return true;
}

static bool add_operand(Builder *builder, Block *user, const PatternNode *node, Block **cursor) {
  Import *import = builder->import;
  if (node->name && adds_complex_part(builder, user, node->name, 0))
    return true;
  if (builder->release->gi_copies_by_name)
    return node->name ? add_matched(builder, user, node) : add_made(builder, user, node, cursor);
  if (node->is_leaf && node->symbol->record &&
      !import_low_level_type(import, import_type(import, node, 0)))
    return false;
  return is_made(node->symbol) ? add_made(builder, user, node, cursor)
                               : add_matched(builder, user, node);
}

// Defaults in releases that take them for constants and registers, whatever they are.
static bool add_plain_defaults(Builder *builder, Block *block, const PatternSymbol *operand,
                               Block *cursor) {
  vec_each (PatternNode *const, leaf, operand->defaults) {
    const PatternSymbol *symbol = (*leaf)->symbol;
    if (!(*leaf)->is_leaf || symbol->kind == SYMBOL_UNSET)
      return skip(builder->import, SKIP_DEFAULT_OPERAND, operand->record->name);
    if (symbol->kind == SYMBOL_INTEGER)
      add_immediate(builder, block, (*leaf)->number);
    else if (symbol->name != NAME_UNDEF_TIED_INPUT)
      add_register(builder, block, GI_ADD_REGISTER, symbol);
    else if (add_undefined(builder, block, *leaf, cursor))
      cursor = cursor->previous;
    else
      return false;
  }
  return true;
}

static bool add_defaults(Builder *builder, Block *block, const PatternSymbol *operand,
                         Block **cursor) {
  if (!builder->release->gi_copies_by_name)
    return add_plain_defaults(builder, block, operand, *cursor);
  vec_each (PatternNode *const, node, operand->defaults)
    if (!add_operand(builder, block, *node, cursor))
      return false;
  return true;
}

// The `ins` of an ordinary instruction. Those at the end that have defaults may be given.
static bool add_listed_uses(Builder *builder, Block *block, const PatternNode *node,
                            Block **cursor) {
  const InstructionForm *form = node->symbol->form;
  const Operands *operands = form->instruction->operands;
  uint32_t first_optional = operands->count, next = 0;
  while (first_optional > operands->def_count && form->operands[first_optional - 1]->defaults.count)
    first_optional--;
  for (uint32_t i = operands->def_count; i < operands->count; i++) {
    bool is_left = next < node->child_count;
    if (form->operands[i]->defaults.count && (i < first_optional || !is_left)) {
      if (!add_defaults(builder, block, form->operands[i], cursor))
        return false;
    } else if (!is_left) {
      return skip_node(builder->import, SKIP_OPERAND_COUNT, node);
    } else if (!add_operand(builder, block, node->children[next++], cursor)) {
      return false;
    }
  }
  return next == node->child_count || skip_node(builder->import, SKIP_OPERAND_COUNT, node);
}

// The one use of an EXTRACT_SUBREG. It leaves the cursor where it is.
static bool add_extracted(Builder *builder, Block *block, const PatternNode *node, Block *cursor) {
  Import *import = builder->import;
  const PatternNode *value = node->children[0];
  const Meaning *index = meaning_of(import, node->children[1]->symbol);
  uint32_t temp = 0;
  if (!index->subregister)
    return skip_node(import, SKIP_NOT_SUBREGISTER, node->children[1]);
  if (!value->is_leaf) {
    if (!build_inner(builder, value, &cursor, &temp))
      return false;
    add_step(builder, block,
             (GiStep){GI_ADD_TEMP_SUBREGISTER, .index = temp, .name = index->qualified_name});
    return true;
  }
  const RegisterClass *rc = class_of_leaf(import, value);
  if (!rc)
    return skip_node(import, SKIP_CLASS, value);
  const RegisterClass *whole = classes_split(import, rc, index->subregister).whole;
  if (whole && whole != rc)
    return skip(import, SKIP_SUBREGISTER, rc->name);
  if (!value->name || !adds_complex_part(builder, block, value->name, index->subregister))
    add_from_operand(
        builder, block,
        (GiStep){GI_COPY_SUBREGISTER, .value = index->subregister, .name = value->name});
  return true;
}

static bool add_sequence(Builder *builder, Block *block, const PatternNode *node, Block **cursor) {
  for (uint32_t i = 1; i < node->child_count; i += 2) {
    if (!add_operand(builder, block, node->children[i], cursor))
      return false;
    add_step(
        builder, block,
        (GiStep){GI_ADD_IMMEDIATE, .name = "SubRegIndex",
                 .value = meaning_of(builder->import, node->children[i + 1]->symbol)->subregister});
  }
  return true;
}

static bool add_uses(Builder *builder, Block *block, const PatternNode *node, Block **cursor) {
  switch (meaning_of(builder->import, node->symbol)->role) {
  case ROLE_COPY_TO_REGCLASS:
    return add_operand(builder, block, node->children[0], cursor);
  case ROLE_EXTRACT_SUBREG:
    return add_extracted(builder, block, node, *cursor);
  case ROLE_REG_SEQUENCE:
    return add_sequence(builder, block, node, cursor);
  default:
    return add_listed_uses(builder, block, node, cursor);
  }
}

// Where the source has a physical register, the matched value is copied into it.
static void copy_into_registers(Builder *builder, Block **cursor) {
  const Import *import = builder->import;
  vec_each (const RegisterInput, input, import->registers) {
    const RegisterInput *first = import->registers.items;
    while (first->reg != input->reg)
      first++;
    if (builder->release->gi_copies_inner_registers ? first != input
                                                    : input->operand->insn->id != 0)
      continue;
    *cursor = insert_instruction(builder, *cursor, import->importer->copy);
    add_register(builder, *cursor, GI_ADD_REGISTER_DEF, input->reg);
    GiStep copy = gi_copy(0, first->operand);
    copy.name = input->reg->record->name;
    add_step(builder, *cursor, copy);
  }
}

// Names the source's results after the instruction's, and checks that they are in the right banks.
static bool match_results(Builder *builder, const PatternNode *root) {
  Import *import = builder->import;
  const Instruction *instruction = root->symbol->form->instruction;
  const GiInsn *matched = import->draft->insns.items[0];
  uint32_t wanted = import->pattern->source->type_count, outs = instruction->operands->def_count;
  uint32_t given =
      outs + (builder->release->gi_counts_implicit_results ? instruction->implicit_defs.count : 0);
  if (given < wanted && (given || !gi_has_check(&matched->checks, GI_CHECK_NO_USE)))
    return skip_node(import, SKIP_FEW_RESULTS, root);
  GiOperand *operand = matched->first_operand;
  for (uint32_t i = 0; i < MIN(outs, wanted); i++, operand = operand->next) {
    const RegisterClass *rc = class_of_root(import, i);
    if (!rc)
      return skip_node(import, SKIP_CLASS, root);
    gi_name_operand(operand, meaning_of(import, root->symbol)->result_names[i]);
    gi_check(operand, class_step(GI_CHECK_BANK, rc));
  }
  return true;
}

// Builds the root of the result. Sets `*mutated` to its block if the matched instruction has the
// right operands already, and only needs another opcode.
static bool build_root(Builder *builder, const PatternNode *root, const Block **mutated) {
  Import *import = builder->import;
  if (root->symbol->kind != SYMBOL_INSTRUCTION)
    return skip_node(import, SKIP_NOT_INSTRUCTION, root);
  if (!match_results(builder, root))
    return false;
  Block *block = insert_instruction(builder, &builder->end, instruction_for(builder, root));
  Block *cursor = block;
  copy_into_registers(builder, &cursor);
  Block *results_cursor = cursor;
  if (!add_results(builder, block, root, 0, import->pattern->source->type_count, &results_cursor) ||
      !add_uses(builder, block, root, &cursor))
    return false;
  RecordList implicit = import->pattern->origin->implicit_results;
  if (implicit.count)
    return skip(import, SKIP_IMPLICIT_RESULT, implicit.items[0]->name);
  if (block->kept_count == block->lines.count &&
      block->kept_count == import->draft->insns.items[0]->operand_count)
    *mutated = block;
  return classes_constrain(import, root, 0, &insert_block(builder, &builder->end)->lines);
}

// A result such as `GPR:$a` is a COPY.
static bool build_copy(Builder *builder, const PatternNode *leaf) {
  Import *import = builder->import;
  const RegisterClass *rc = class_of_leaf(import, leaf);
  GiOperand *result = import->draft->insns.items[0]->first_operand;
  if (!rc || !result)
    return skip_node(import, SKIP_NOT_INSTRUCTION, leaf);
  Block *block = insert_instruction(builder, &builder->end, import->importer->copy);
  const char *name = block->instruction->operands->items[0].name;
  gi_name_operand(result, name);
  gi_check(result, class_step(GI_CHECK_BANK, rc));
  add_copy(builder, block, name);
  add_copy(builder, block, leaf->name);
  add_step(builder, insert_block(builder, &builder->end), class_step(GI_CONSTRAIN_OPERAND, rc));
  return true;
}

static bool is_dead(const Builder *builder, const Record *reg) {
  if (builder->release->gi_implicit_defs_are_dead)
    return true;
  for (const Block *block = builder->end.previous; block; block = block->previous)
    if (block->instruction && record_list_find(block->instruction->implicit_uses, reg) >= 0)
      return false;
  return true;
}

static void act_mutation(const Builder *builder, const Instruction *instruction) {
  GiDraft *draft = builder->import->draft;
  gi_act(draft, (GiStep){GI_MUTATE, .instruction = instruction});
  vec_each (const Record *const, reg, instruction->implicit_defs)
    gi_act(draft, (GiStep){is_dead(builder, *reg) ? GI_ADD_IMPLICIT_DEAD : GI_ADD_IMPLICIT_DEF,
                           .record = *reg});
  vec_each (const Record *const, reg, instruction->implicit_uses)
    gi_act(draft, (GiStep){GI_ADD_IMPLICIT_USE, .record = *reg});
}

static void act_block(const Builder *builder, const Block *block) {
  GiDraft *draft = builder->import->draft;
  const Instruction *instruction = block->instruction;
  if (instruction)
    gi_act(draft, (GiStep){GI_BUILD, .insn = block->id, .instruction = instruction});
  vec_append(draft->scratch, &draft->actions, block->lines.items, block->lines.count);
  if (!instruction)
    return;
  for (uint32_t i = 0; i < instruction->implicit_defs.count; i++)
    if (is_dead(builder, instruction->implicit_defs.items[i]))
      gi_act(draft, (GiStep){GI_SET_IMPLICIT_DEAD, .insn = block->id, .op = (uint16_t)i,
                             .record = instruction->implicit_defs.items[i]});
  if (builder->import->importer->patterns->flags[instruction->index].flags &
      (INSTRUCTION_FLAG(MAY_LOAD) | INSTRUCTION_FLAG(MAY_STORE)))
    gi_act(draft, (GiStep){GI_MERGE_MEMORY, .insn = block->id, .value = draft->insns.count});
}

static _Noreturn void reject_missing_name(const Builder *builder) {
  const Record *def = builder->import->pattern->origin->record;
  if (!*builder->missing_name)
    record_fatal(def, "GlobalISel must take an operand of the result from the source, but the "
                      "operand has no name");
  if (builder->lacks_instruction)
    record_fatal(
        def,
        "the result reads $%s as a constant, but GlobalISel matches no instruction for it; "
        "use 'imm' in both the source and the result, or 'timm' in both",
        builder->missing_name);
  record_fatal(def, "the result uses $%s, which is not an operand of what GlobalISel matches",
               builder->missing_name);
}

bool import_result(Import *import) {
  Builder builder = {import, import->importer->release};
  const PatternNode *root = import->pattern->origin->result;
  const Block *mutated = NULL;
  if (root->is_leaf ? !build_copy(&builder, root) : !build_root(&builder, root, &mutated))
    return false;
  if (builder.missing_name)
    reject_missing_name(&builder);
  if (builder.bad_renderer)
    record_fatal(builder.bad_renderer,
                 "'%s' has no 'RendererFn'; derive it from GICustomOperandRenderer too",
                 builder.bad_renderer->name);

  const Block **blocks = arena_array(import->scratch, const Block *, builder.block_count);
  uint32_t first = builder.block_count;
  for (const Block *block = builder.end.previous; block; block = block->previous)
    blocks[--first] = block;
  gi_act(import->draft, (GiStep){.kind = GI_DESCRIPTION});
  for (uint32_t i = 0; i < builder.block_count; i++) {
    if (blocks[i] == mutated)
      act_mutation(&builder, mutated->instruction);
    else
      act_block(&builder, blocks[i]);
  }
  if (!mutated)
    gi_erase_root(import->draft);
  return true;
}
