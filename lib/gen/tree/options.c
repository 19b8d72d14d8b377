// -gen-opt-parser-defs: the table of a tool's command-line options, for llvm::opt::OptTable.
#include "tree.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/gen/string_table.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

// A list of prefixes or of subcommands, which options share.
typedef struct SharedList {
  TextVec items;
  uint32_t number; // From 0 for the empty list, in the order in which options use them.
  uint32_t offset; // In the table of all lists.
} SharedList;

typedef struct SharedLists {
  Map by_value;          // From the value of a field to its SharedList.
  Vec(SharedList *) all; // The empty list is first.
} SharedLists;

typedef struct ToolOption {
  const Record *def;
  const char *name;
  bool is_sentinel; // The option for inputs or for unknown words, which sorts first.
  int64_t precedence;
  SharedList *prefix_list, *subcommands;
  const char *spelling; // Its first prefix and its name.
  uint32_t offset;      // Of that in the string table.
} ToolOption;

typedef struct Options {
  const Job *job;
  Out *out;
  StableNames stable;
  Vec(ToolOption *) all; // In the order of the table.
  RecordList groups, subcommands;
  SharedLists prefix_lists, subcommand_lists;
  TextVec prefixes; // Each distinct one, sorted.
  StringTable strings;
} Options;

// OptTable bisects, so "-foo" must come before "-f". Case only breaks ties.
static int compare_names(const char *a, const char *b) {
  for (size_t i = 0; a[i] || b[i]; i++) {
    int left = (unsigned char)a[i], right = (unsigned char)b[i];
    if (!left || !right)
      return left ? -1 : 1;
    int order = (is_letter(left) ? left | 32 : left) - (is_letter(right) ? right | 32 : right);
    if (order)
      return order;
  }
  return strcmp(a, b);
}

static bool option_precedes(const void *left, const void *right, void *unused) {
  (void)unused;
  const ToolOption *a = *(ToolOption *const *)left, *b = *(ToolOption *const *)right;
  if (a == b || a->is_sentinel != b->is_sentinel)
    return a != b && a->is_sentinel;
  int order = a->is_sentinel ? 0 : compare_names(a->name, b->name);
  uint32_t common =
      a->is_sentinel ? 0 : MIN(a->prefix_list->items.count, b->prefix_list->items.count);
  for (uint32_t i = 0; i < common && !order; i++)
    order = compare_names(a->prefix_list->items.items[i], b->prefix_list->items.items[i]);
  if (order)
    return order < 0;
  if (a->precedence == b->precedence && a->prefix_list == b->prefix_list) {
    record_error(a->def, "the options '%s' and '%s' have the same spelling and kind", a->def->name,
                 b->def->name);
    record_note(b->def, "'%s' is defined here", b->def->name);
    diag_stop();
  }
  return a->precedence < b->precedence;
}

// `field` is a list of strings or of defs.
static SharedList *share_list(Arena *arena, SharedLists *lists, const Record *def,
                              const char *field) {
  const List *list = record_list(def, field);
  if (!list->count)
    return lists->all.items[0];
  MapValue *known = &map_insert(arena, &lists->by_value, map_key(list), NULL)->value;
  if (known->pointer)
    return known->pointer;
  SharedList *shared = known->pointer = arena_new(arena, SharedList);
  if (value_record(list->items[0])) {
    RecordList defs = record_defs(def, field);
    vec_each (const Record *const, item, defs)
      vec_push(arena, &shared->items, (*item)->name);
  } else {
    shared->items = record_texts(arena, def, field);
  }
  vec_push(arena, &lists->all, shared);
  return shared;
}

static bool list_precedes(const void *left, const void *right, void *unused) {
  (void)unused;
  TextVec a = (*(SharedList *const *)left)->items, b = (*(SharedList *const *)right)->items;
  for (uint32_t i = 0; i < MIN(a.count, b.count); i++)
    if (a.items[i] != b.items[i])
      return strcmp(a.items[i], b.items[i]) < 0;
  return a.count < b.count;
}

// In the table, each list is its length and then its items.
static void lay_out_lists(SharedLists *lists) {
  vec_sort(&lists->all, list_precedes, NULL);
  uint32_t offset = 0;
  vec_each (SharedList *, list, lists->all) {
    (*list)->offset = offset;
    offset += (*list)->items.count + 1;
  }
}

static ToolOption *read_option(Options *options, const Record *def) {
  Arena *arena = options->job->arena;
  const Record *kind = record_def(def, "Kind");
  ToolOption *option = arena_new(arena, ToolOption);
  *option = (ToolOption){def, record_text(def, "Name"), record_bool(kind, "Sentinel"),
                         record_int(kind, "Precedence"),
                         share_list(arena, &options->prefix_lists, def, "Prefixes")};
  if (options->job->release->options_have_subcommands)
    option->subcommands = share_list(arena, &options->subcommand_lists, def, "SubCommands");
  TextVec prefixes = option->prefix_list->items;
  option->spelling =
      text_format(arena, "%s%s", prefixes.count ? prefixes.items[0] : "", option->name);
  return option;
}

static void read_options(Options *options) {
  const Job *job = options->job;
  Arena *arena = job->arena;
  vec_push(arena, &options->prefix_lists.all, arena_new(arena, SharedList));
  vec_push(arena, &options->subcommand_lists.all, arena_new(arena, SharedList));
  options->groups = tree_defs(job, "OptionGroup");
  if (job->release->options_have_subcommands)
    options->subcommands = tree_defs(job, "SubCommand");
  RecordList defs = tree_defs(job, "Option");
  // Options tie if they differ only in that one has further prefixes.
  bool reverses = job->release->option_ties_are_reversed;
  for (uint32_t i = 0; i < defs.count; i++)
    vec_push(arena, &options->all,
             read_option(options, defs.items[reverses ? defs.count - 1 - i : i]));
  if (reverses)
    vec_sort_stable(arena, &options->all, option_precedes, NULL);
  else
    vec_sort(&options->all, option_precedes, NULL);
  lay_out_lists(&options->prefix_lists);
  lay_out_lists(&options->subcommand_lists);

  Table prefixes = {0};
  uint32_t list_count = 0;
  vec_each (ToolOption *, option, options->all) {
    SharedList *list = (*option)->prefix_list;
    if (list->number || !list->items.count)
      continue;
    list->number = ++list_count;
    vec_each (const char *, prefix, list->items)
      if (table_number(arena, &prefixes, *prefix, strlen(*prefix)) == options->prefixes.count)
        vec_push(arena, &options->prefixes, *prefix);
  }
  sort_texts(options->prefixes.items, options->prefixes.count);

  options->strings = string_table_create(arena, true);
  vec_each (const char *, prefix, options->prefixes)
    string_table_add_text(&options->strings, *prefix);
  vec_each (const Record *const, group, options->groups)
    string_table_add_text(&options->strings, record_text(*group, "Name"));
  vec_each (ToolOption *, option, options->all)
    (*option)->offset = string_table_add_text(&options->strings, (*option)->spelling);
}

static uint32_t prefix_offset(Options *options, const char *prefix) {
  return string_table_add_text(&options->strings, prefix);
}

static uint32_t subcommand_number(Options *options, const char *name) {
  return (uint32_t)record_list_find(options->subcommands, records_def(options->job->records, name));
}

static void emit_lists(Options *options, const SharedLists *lists, const char *what,
                       uint32_t (*number_of)(Options *options, const char *item)) {
  bool first = true;
  vec_each (SharedList *const, list, lists->all) {
    out_separator(options->out, &first, ",\n");
    out_printf(options->out, "  %u /* %s */", (*list)->items.count, what);
    vec_each (const char *, item, (*list)->items)
      out_printf(options->out, ", %u /* '%s' */", number_of(options, *item), *item);
  }
  out_text(options->out, "\n};\n");
}

static void emit_pooled_prefixes(Options *options) {
  Out *out = options->out;
  out_text(out, "/////////\n// String table\n\n#ifdef OPTTABLE_STR_TABLE_CODE\n");
  string_table_emit(options->job, out, &options->strings, "OptionStrTable");
  out_text(out, "#endif // OPTTABLE_STR_TABLE_CODE\n"
                "\n"
                "/////////\n"
                "// Prefixes\n"
                "\n"
                "#ifdef OPTTABLE_PREFIXES_TABLE_CODE\n"
                "static constexpr llvm::StringTable::Offset OptionPrefixesTable[] = {\n");
  emit_lists(options, &options->prefix_lists, "prefixes", prefix_offset);
  out_text(out, "#endif // OPTTABLE_PREFIXES_TABLE_CODE\n\n");
  if (options->job->release->options_have_subcommands) {
    out_text(out, "/////////// SubCommand IDs\n"
                  "\n"
                  "#ifdef OPTTABLE_SUBCOMMAND_IDS_TABLE_CODE\n"
                  "static constexpr unsigned OptionSubCommandIDsTable[] = {\n");
    emit_lists(options, &options->subcommand_lists, "subcommands", subcommand_number);
    out_text(out, "#endif // OPTTABLE_SUBCOMMAND_IDS_TABLE_CODE\n\n");
  }
  out_text(out, "/////////\n"
                "// Prefix Union\n"
                "\n"
                "#ifdef OPTTABLE_PREFIXES_UNION_CODE\n"
                "static constexpr llvm::StringTable::Offset OptionPrefixesUnion[] = {\n");
  bool first = true;
  vec_each (const char *, prefix, options->prefixes) {
    out_separator(out, &first, ", ");
    out_printf(out, "  %u /* '%s' */", prefix_offset(options, *prefix), *prefix);
  }
  out_text(out, "\n};\n#endif // OPTTABLE_PREFIXES_UNION_CODE\n\n");
}

static void emit_literals(Out *out, TextVec texts) {
  vec_each (const char *, text, texts)
    out_printf(out, "llvm::StringLiteral(\"%s\") COMMA ", *text);
  out_text(out, "llvm::StringLiteral(\"\")})\n");
}

static void emit_prefix_macros(const Options *options) {
  Out *out = options->out;
  out_text(out, "/////////\n// Prefixes\n\n#ifdef PREFIX\n#define COMMA ,\n");
  vec_each (SharedList *const, list, options->prefix_lists.all) {
    out_printf(out, "PREFIX(prefix_%u, {", (*list)->number);
    emit_literals(out, (*list)->items);
  }
  out_text(out, "#undef COMMA\n"
                "#endif // PREFIX\n"
                "\n"
                "/////////\n"
                "// Prefix Union\n"
                "\n"
                "#ifdef PREFIX_UNION\n"
                "#define COMMA ,\n"
                "PREFIX_UNION({\n");
  emit_literals(out, options->prefixes);
  out_text(out, "#undef COMMA\n#endif // PREFIX_UNION\n\n");
}

// The enumerator of an option or a group, which may be NULL.
static const char *enumerator(Options *options, const Record *def) {
  if (!def)
    return "INVALID";
  const char *given = record_optional_text(def, "EnumName");
  return given ? given : stable_name(&options->stable, def->name);
}

static void emit_value_functions(Options *options) {
  out_text(options->out, "/////////\n// ValuesCode\n\n#ifdef OPTTABLE_VALUES_CODE\n");
  vec_each (ToolOption *, option, options->all) {
    const char *code = record_optional_text((*option)->def, "ValuesCode");
    if (code)
      out_printf(options->out, "#define VALUES_CODE %s_Values\n%s\n#undef VALUES_CODE\n",
                 enumerator(options, (*option)->def), code);
  }
  out_text(options->out, "#endif\n");
}

static void emit_string(Out *out, const char *text) {
  if (!text) {
    out_text(out, "nullptr");
    return;
  }
  out_char(out, '"');
  out_escaped(out, text, strlen(text));
  out_char(out, '"');
}

static void emit_pooled_name(Out *out, uint32_t offset, const char *name) {
  out_printf(out, "%u /* ", offset);
  out_escaped(out, name, strlen(name));
  out_text(out, " */");
}

// `variant` is a HelpTextVariant, or NULL for none.
static void emit_help_variant(const Options *options, const Record *variant) {
  Out *out = options->out;
  bool makes_pair = options->job->release->option_help_calls_make_pair;
  out_printf(out, "%sstd::array<unsigned, 2>{{%s", makes_pair ? "std::make_pair(" : "{",
             variant ? "" : "0, 0");
  RecordList visibilities = variant ? record_defs(variant, "Visibilities") : (RecordList){0};
  for (uint32_t i = 0; i < visibilities.count; i++)
    out_printf(out, "%s%s", i ? ", " : "", visibilities.items[i]->name);
  out_text(out, "}}, ");
  const char *text = variant ? record_text(variant, "Text") : "";
  emit_string(out, *text ? text : NULL);
  out_char(out, makes_pair ? ')' : '}');
}

static void emit_help(const Options *options, const Record *def, bool is_group) {
  Out *out = options->out;
  const char *help = record_optional_text(def, "HelpText");
  out_text(out, help ? ",\n       " : ", ");
  emit_string(out, help);
  if (!options->job->release->options_have_variant_help)
    return;
  RecordList variants = is_group ? (RecordList){0} : record_defs(def, "HelpTextsForVariants");
  out_text(out, ", (std::array<std::pair<std::array<unsigned, 2>, const char*>, 1>{{ ");
  for (uint32_t i = 0; i < MAX(variants.count, 1); i++) {
    out_text(out, i ? ", " : "");
    emit_help_variant(options, variants.count ? variants.items[i] : NULL);
  }
  out_text(out, " }})");
}

static void emit_group(Options *options, const Record *group) {
  Out *out = options->out;
  const char *name = record_text(group, "Name");
  if (options->job->release->option_names_are_pooled) {
    out_text(out, "OPTION(0 /* no prefixes */, ");
    emit_pooled_name(out, string_table_add_text(&options->strings, name), name);
  } else {
    out_printf(out, "OPTION(llvm::ArrayRef<llvm::StringLiteral>(), \"%s\"", name);
  }
  out_printf(out, ", %s, Group", enumerator(options, group));
  out_printf(out, ", %s, INVALID, nullptr, 0, 0, 0",
             enumerator(options, record_optional_def(group, "Group")));
  emit_help(options, group, true);
  out_printf(out, ", nullptr, nullptr%s)\n",
             options->job->release->options_have_subcommands ? ",  0" : "");
}

// An option has its group's flags too.
static void emit_flags(Out *out, const Record *def, const Record *group, const char *field) {
  bool first = true;
  out_text(out, ", ");
  for (int i = 0; i < (group ? 2 : 1); i++) {
    RecordList flags = record_defs(i ? group : def, field);
    vec_each (const Record *const, flag, flags) {
      out_separator(out, &first, " | ");
      out_text(out, (*flag)->name);
    }
  }
  if (first)
    out_char(out, '0');
}

// The arguments of the macro OPTION.
static void emit_option(Options *options, const ToolOption *option) {
  Out *out = options->out;
  const Record *def = option->def, *group = record_optional_def(def, "Group");
  if (options->job->release->option_names_are_pooled) {
    out_printf(out, "%u, ", option->prefix_list->offset);
    emit_pooled_name(out, option->offset, option->spelling);
  } else {
    out_printf(out, "prefix_%u, ", option->prefix_list->number);
    emit_string(out, option->spelling);
  }
  const char *name = enumerator(options, def), *group_name = enumerator(options, group);
  out_printf(out, ", %s, %s, %s, %s, ", name, record_text(record_def(def, "Kind"), "Name"),
             group_name, enumerator(options, record_optional_def(def, "Alias")));
  TextVec arguments = record_texts(options->job->arena, def, "AliasArgs");
  out_text(out, arguments.count ? "\"" : "nullptr");
  vec_each (const char *, argument, arguments)
    out_printf(out, "%s\\0", *argument);
  out_text(out, arguments.count ? "\"" : "");
  emit_flags(out, def, group, "Flags");
  emit_flags(out, def, group, "Visibility");
  out_printf(out, ", %lld", (long long)record_int(def, "NumArgs"));
  emit_help(options, def, false);
  out_text(out, ", ");
  emit_string(out, record_optional_text(def, "MetaVarName"));
  out_text(out, ", ");
  const char *values = record_optional_text(def, "Values");
  if (!values && record_optional_text(def, "ValuesCode"))
    out_printf(out, "%s_Values", name);
  else
    emit_string(out, values);
  if (option->subcommands)
    out_printf(out, ", %u", option->subcommands->offset);
}

// The options whose words stand for enumerators, and the tables of those.
typedef struct ValueTables {
  Out definitions, list;
  int count;
} ValueTables;

static void add_value_table(Options *options, ValueTables *tables, const Record *def,
                            const char *scope) {
  Arena *arena = options->job->arena;
  const char *name = enumerator(options, def);
  TextVec words = text_split(arena, record_text(def, "Values"), ',');
  TextVec values = record_texts(arena, def, "NormalizedValues");
  out_printf(&tables->definitions, "static const SimpleEnumValue %sValueTable[] = {\n", name);
  uint32_t count = 0;
  vec_each (const char *, word, words) {
    if (!**word)
      continue;
    if (count == values.count)
      record_fatal(def, "'%s' has no entry in NormalizedValues for \"%s\"", def->name, *word);
    out_char(&tables->definitions, '{');
    emit_string(&tables->definitions, *word);
    out_printf(&tables->definitions, ",static_cast<unsigned>(%s%s)},", scope,
               values.items[count++]);
  }
  out_text(&tables->definitions, "};\n");
  out_printf(&tables->list, "{%sValueTable, std::size(%sValueTable)},\n", name, name);
  tables->count++;
}

// For an option that Clang's CompilerInvocation reads into a field and writes back.
static void emit_marshalling(Options *options, ValueTables *tables, const ToolOption *option) {
  Out *out = options->out;
  const Record *def = option->def;
  const char *macro = record_text(def, "MacroPrefix");
  const char *scope = record_text(def, "NormalizedValuesScope");
  scope = *scope ? text_format(options->job->arena, "%s::", scope) : "";
  const char *preset = record_text(def, "DefaultValue");
  const char *implied = record_optional_text(def, "ImpliedValue");
  int table = value_is_unset(record_value(def, "NormalizedValues")) ? -1 : tables->count;
  if (table >= 0)
    add_value_table(options, tables, def, scope);
  out_printf(out, "#ifdef %sOPTION_WITH_MARSHALLING\n%sOPTION_WITH_MARSHALLING(", macro, macro);
  emit_option(options, option);
  out_printf(out, ", %s, %d, %s, %s%s, %s, %s%s", record_text(def, "ShouldParse"),
             record_bool(def, "ShouldAlwaysEmit"), record_text(def, "KeyPath"), scope, preset,
             record_text(def, "ImpliedCheck"), scope, implied ? implied : preset);
  out_printf(out, ", %s, %s, %s, %s, %d)\n#endif // %sOPTION_WITH_MARSHALLING\n",
             record_text(def, "Normalizer"), record_text(def, "Denormalizer"),
             record_text(def, "ValueMerger"), record_text(def, "ValueExtractor"), table, macro);
}

static const char value_tables[] =
    "\n"
    "#ifdef SIMPLE_ENUM_VALUE_TABLE\n"
    "\n"
    "struct SimpleEnumValue {\n"
    "  const char *Name;\n"
    "  unsigned Value;\n"
    "};\n"
    "\n"
    "struct SimpleEnumValueTable {\n"
    "  const SimpleEnumValue *Table;\n"
    "  unsigned Size;\n"
    "};\n"
    "@Definitions@"
    "static const SimpleEnumValueTable SimpleEnumValueTables[] = {@List@};\n"
    "static const unsigned SimpleEnumValueTablesSize = std::size(SimpleEnumValueTables);\n"
    "#endif // SIMPLE_ENUM_VALUE_TABLE\n"
    "\n";

// These are in the order of definition, since one option's default may depend on an earlier one.
static void emit_marshalled_options(Options *options) {
  Arena *arena = options->job->arena;
  RecordVec defs = {0};
  Map by_def = {0};
  vec_each (ToolOption *, option, options->all) {
    const char *path = record_optional_text((*option)->def, "KeyPath");
    if (!path || !*path)
      continue;
    vec_push(arena, &defs, (*option)->def);
    map_insert(arena, &by_def, map_key((*option)->def), NULL)->value.constant = *option;
  }
  tree_sort_by_definition(options->job, &defs);
  ValueTables tables = {{.arena = arena}, {.arena = arena}};
  vec_each (const Record *, def, defs)
    emit_marshalling(options, &tables, map_find(&by_def, map_key(*def))->value.constant);
  out_template(options->out, value_tables, "Definitions", out_string(&tables.definitions), "List",
               out_string(&tables.list));
}

static void emit_subcommands(const Options *options) {
  out_text(options->out,
           "/////////\n"
           "\n"
           "// SubCommands\n"
           "\n"
           "#ifdef OPTTABLE_SUBCOMMANDS_CODE\n"
           "static constexpr llvm::opt::OptTable::SubCommand OptionSubCommands[] = {\n");
  vec_each (const Record *const, def, options->subcommands)
    out_printf(options->out, "  { \"%s\", \"%s\", \"%s\" },\n", record_text(*def, "Name"),
               record_text(*def, "HelpText"), record_text(*def, "Usage"));
  out_text(options->out, "};\n#endif // OPTTABLE_SUBCOMMANDS_CODE\n\n");
}

static void run(Job *job) {
  Out *out = job->out;
  Options options = {job, out, {.arena = job->arena, .enabled = job->stable}};
  read_options(&options);
  emit_banner(out, "Option Parsing Definitions", NULL);
  if (job->release->option_names_are_pooled)
    emit_pooled_prefixes(&options);
  else
    emit_prefix_macros(&options);
  emit_value_functions(&options);
  out_text(out, "/////////\n// Groups\n\n#ifdef OPTION\n");
  vec_each (const Record *const, group, options.groups)
    emit_group(&options, *group);
  out_text(out, "\n//////////\n// Options\n\n");
  vec_each (ToolOption *, option, options.all) {
    out_text(out, "OPTION(");
    emit_option(&options, *option);
    out_text(out, ")\n");
  }
  out_text(out, "#endif // OPTION\n");
  emit_marshalled_options(&options);
  if (job->release->options_have_subcommands)
    emit_subcommands(&options);
  out_char(out, '\n');
}

const Generator options_generator = {
    .name = "gen-opt-parser-defs",
    .help = "Generate the table of a tool's command-line options",
    .run = run,
    .verified = BETWEEN(18, 22),
};
