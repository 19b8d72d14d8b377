// Each MCSchedModel, with its resources and the details that llvm-mca uses.
#include "subtarget.h"

// Resource names are padded to this width.
enum { NAME_WIDTH = 15 };

static const char *name_of(Subtarget *subtarget, const Record *record) {
  return stable_name(&subtarget->stable, record->name);
}

static void emit_register_costs(Subtarget *subtarget, const Record *file) {
  RecordList classes = record_defs(file, "RegClasses");
  IntVec costs = record_ints(subtarget->arena, file, "RegCosts");
  IntVec eliminates = record_ints(subtarget->arena, file, "AllowMoveElimination");
  for (uint32_t i = 0; i < classes.count; i++) {
    int64_t cost = i < costs.count ? costs.items[i] : 1;
    out_printf(subtarget->out, "  { %s::%sRegClassID, %u, %d},\n",
               record_text(classes.items[i], "Namespace"), classes.items[i]->name,
               (unsigned)sched_checked(file, "a register's cost", cost, INT32_MIN, UINT32_MAX),
               i < eliminates.count && eliminates.items[i]);
  }
}

// Returns the number of register costs. Without any, the files are not described at all.
static uint32_t emit_register_files(Subtarget *subtarget, const MachineModel *machine) {
  uint32_t total = 0;
  vec_each (const Record *, file, machine->register_files) {
    total += record_list(*file, "RegClasses")->count;
  }
  if (!total)
    return 0;
  template_emit(&subtarget->template,
                "\n"
                "// {RegisterClassID, Register Cost, AllowMoveElimination }\n"
                "static const llvm::MCRegisterCostEntry @Model@RegisterCosts[] = {\n");
  vec_each (const Record *, file, machine->register_files) {
    emit_register_costs(subtarget, *file);
  }
  template_emit(&subtarget->template,
                "};\n"
                "\n"
                " // {Name, #PhysRegs, #CostEntries, IndexToCostTbl, MaxMovesEliminatedPerCycle, "
                "AllowZeroMoveEliminationOnly }\n"
                "static const llvm::MCRegisterFileDesc @Model@RegisterFiles[] = {\n"
                "  { \"InvalidRegisterFile\", 0, 0, 0, 0, 0 },\n");
  uint32_t first = 0;
  vec_each (const Record *, file, machine->register_files) {
    uint32_t count = record_list(*file, "RegClasses")->count;
    out_printf(subtarget->out, "  { \"%s\", %d, %u, %u, %d, %d},\n", name_of(subtarget, *file),
               (int)sched_number(*file, "NumPhysRegs", 1, UINT16_MAX), count, first,
               (int)sched_number(*file, "MaxMovesEliminatedPerCycle", 0, UINT16_MAX),
               record_bool(*file, "AllowZeroMoveEliminationOnly"));
    first += count;
  }
  out_text(subtarget->out, "};\n");
  return total;
}

// A negative size means the same as 0: the model does not say.
static uint64_t retire_size(const Record *unit, const char *field) {
  int64_t size = unit ? sched_number(unit, field, INT32_MIN, UINT32_MAX) : 0;
  return (uint64_t)MAX(size, 0);
}

static uint32_t queue_number(const MachineModel *machine, const Record *queue) {
  if (!queue)
    return 0;
  const Record *resource = record_def(queue, "QueueDescriptor");
  const MapEntry *number = map_find(&machine->resource_numbers, map_key(resource));
  if (number)
    return (uint32_t)number->value.number;
  record_warning("stray-queue", queue,
                 "'%s' is not a resource of '%s', so this queue points past the model's resources",
                 resource->name, machine->model->name);
  return machine->resources.count;
}

static void emit_extra_info(Subtarget *subtarget, const MachineModel *machine) {
  Template *template = &subtarget->template;
  uint32_t costs = emit_register_files(subtarget, machine), files = machine->register_files.count;
  template_set_number(template, "Buffer", retire_size(machine->retire_unit, "ReorderBufferSize"));
  template_set_number(template, "Retired", retire_size(machine->retire_unit, "MaxRetirePerCycle"));
  template_set_flag(template, "HasFiles", files);
  template_set_number(template, "Files", files ? files + 1 : 0);
  template_set_flag(template, "HasRegisterCosts", costs);
  template_set_number(template, "RegisterCosts", costs);
  template_set_number(template, "Loads", queue_number(machine, machine->load_queue));
  template_set_number(template, "Stores", queue_number(machine, machine->store_queue));
  template_emit(template, "\n"
                          "static const llvm::MCExtraProcessorInfo @Model@ExtraInfo = {\n"
                          "  @Buffer@, // ReorderBufferSize\n"
                          "  @Retired@, // MaxRetirePerCycle\n"
                          "@if HasFiles\n"
                          "  @Model@RegisterFiles,\n"
                          "@else\n"
                          "  nullptr,\n"
                          "@end\n"
                          "  @Files@, // Number of register files.\n"
                          "@if HasRegisterCosts\n"
                          "  @Model@RegisterCosts,\n"
                          "@else\n"
                          "  nullptr,\n"
                          "@end\n"
                          "  @RegisterCosts@, // Number of register cost entries.\n"
                          "  @Loads@, // Resource Descriptor for the Load Queue\n"
                          "  @Stores@, // Resource Descriptor for the Store Queue\n"
                          "};\n");
}

static void emit_group_members(Subtarget *subtarget, const MachineModel *machine) {
  template_emit(&subtarget->template, "\n"
                                      "static const unsigned @Model@ProcResourceSubUnits[] = {\n"
                                      "  0,  // Invalid\n");
  vec_each (Resource, group, machine->resources) {
    if (!group->is_group)
      continue;
    vec_each (uint32_t, member, group->members) {
      for (uint32_t unit = 0; unit < machine->resources.items[*member].units; unit++)
        out_printf(subtarget->out, "  %u, ", *member);
    }
    out_printf(subtarget->out, "  // %s\n", name_of(subtarget, group->record));
  }
  out_text(subtarget->out, "};\n");
}

static void emit_resources(Subtarget *subtarget, const MachineModel *machine) {
  Out *out = subtarget->out;
  template_emit(&subtarget->template,
                "\n"
                "// {Name, NumUnits, SuperIdx, BufferSize, SubUnitsIdxBegin}\n"
                "static const llvm::MCProcResourceDesc @Model@ProcResources[] = {\n"
                "  {\"InvalidUnit\", 0, 0, 0, 0},\n");
  uint32_t first_member = 1;
  for (uint32_t i = 1; i < machine->resources.count; i++) {
    const Resource *resource = &machine->resources.items[i];
    const char *name = name_of(subtarget, resource->record);
    out_printf(out, "  {\"%s\", %*s%u, %u, %d, ", name,
               (int)(NAME_WIDTH - MIN(strlen(name), NAME_WIDTH)), "", resource->units,
               resource->super,
               (int)sched_number(resource->record, "BufferSize", INT32_MIN, INT32_MAX));
    if (resource->is_group && resource->units) {
      out_printf(out, "%sProcResourceSubUnits + %u", subtarget->model_names[machine->model->index],
                 first_member);
      first_member += resource->units;
    } else {
      out_text(out, "nullptr");
    }
    out_printf(out, "}, // #%u", i);
    if (resource->super)
      out_printf(out, ", Super=%s",
                 name_of(subtarget, machine->resources.items[resource->super].record));
    out_char(out, '\n');
  }
  out_text(out, "};\n");
}

static void emit_properties(Out *out, const Record *model) {
  static const char *const numbers[] = {"IssueWidth",  "MicroOpBufferSize", "LoopMicroOpBufferSize",
                                        "LoadLatency", "HighLatency",       "MispredictPenalty"};
  static const char *const flags[] = {"PostRAScheduler", "CompleteModel", "EnableIntervals"};
  for (size_t i = 0; i < COUNT_OF(numbers); i++) {
    int number = (int)sched_number(model, numbers[i], INT32_MIN, INT32_MAX);
    if (number >= 0)
      out_printf(out, "  %d, // %s\n", number, numbers[i]);
    else
      out_printf(out, "  MCSchedModel::Default%s,\n", numbers[i]);
  }
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    out_printf(out, "  %s, // %s\n", record_bool(model, flags[i]) ? "true" : "false", flags[i]);
}

static const char model_tail[] =
    "  @ID@, // Processor ID\n"
    "@if HasCosts\n"
    "  @Model@ProcResources,\n"
    "  @Model@SchedClasses,\n"
    "  @Resources@,\n"
    "  @Classes@,\n"
    "@else\n"
    "  nullptr, nullptr, 0, 0, // No instruction-level machine model.\n"
    "@end\n"
    "@if PooledNames\n"
    "  DBGVAL_OR_NULLPTR(&@T@SchedClassNames), // SchedClassNames\n"
    "@end\n"
    "@if ItineraryTable\n"
    "  @ItineraryTable@,\n"
    "@else\n"
    "  nullptr, // No Itinerary\n"
    "@end\n"
    "@if HasExtras\n"
    "  &@Model@ExtraInfo,\n"
    "@else\n"
    "  nullptr // No extra processor descriptor\n"
    "@end\n"
    "};\n";

static void emit_model(Subtarget *subtarget, const MachineModel *machine) {
  Template *template = &subtarget->template;
  const SchedModel *model = machine->model;
  bool has_extras = machine->retire_unit || machine->load_queue || machine->store_queue ||
                    machine->register_files.count;
  template_set(template, "Model", subtarget->model_names[model->index]);
  template_set_number(template, "ID", model->index);
  template_set_flag(template, "HasCosts", machine->has_costs);
  template_set_flag(template, "HasExtras", has_extras);
  template_set_number(template, "Resources", machine->resources.count);
  template_set_number(template, "Classes", subtarget->schedule->classes.count);
  template_set(template, "ItineraryTable",
               model->itinerary_data ? name_of(subtarget, model->itineraries) : "");
  if (has_extras)
    emit_extra_info(subtarget, machine);
  if (machine->has_costs) {
    emit_group_members(subtarget, machine);
    emit_resources(subtarget, machine);
  }
  template_emit(template, "\nstatic const llvm::MCSchedModel @Model@ = {\n");
  emit_properties(subtarget->out, model->record);
  template_emit(template, model_tail);
}

void subtarget_emit_models(Subtarget *subtarget) {
  const MachineModel *machines = target_machine_models(subtarget->job->target);
  for (uint32_t i = 0; i < subtarget->processors->models.count; i++)
    emit_model(subtarget, &machines[i]);
}
