// Parsing takes two passes, because what an option belongs to depends on the number of actions.
#include "command.h"

#include "ctblgen/support/text.h"
#include <stdlib.h>
#include <strings.h>

typedef enum SwitchId {
#define SWITCH(id, name, value, audience, help) SWITCH_##id,
#include "switches.def"
#undef SWITCH
} SwitchId;

// Which runs of llvm-tblgen get an option.
typedef enum Audience { TO_NOBODY, TO_FORWARDED, TO_EVERY_RUN } Audience;

typedef struct Switch {
  const char *name;
  const char *value; // NULL for a flag.
  Audience audience;
} Switch;

static const Switch switches[] = {
#define SWITCH(id, name, value, audience, help) {name, value, audience},
#include "switches.def"
#undef SWITCH
};

// An option that belongs to an action.
typedef struct Owned {
  uint32_t actions_before; // How many actions came before it.
  const char *name;
  const char *value;
  const char *const *words; // As it was written.
  uint32_t word_count;
  bool is_unknown; // Neither the driver nor any generator takes it.
} Owned;

typedef struct Parser {
  Arena *arena;
  Command *command;
  TextVec words;
  uint32_t next; // The first word not yet taken.
  Vec(Owned) owned;
} Parser;

const Option *generator_option(const Generator *generator, const char *name) {
  for (const Option *option = generator ? generator->options : NULL; option && option->name;
       option++)
    if (text_equal(option->name, name))
      return option;
  return NULL;
}

static const Option *any_generator_option(const char *name) {
  const Option *option = NULL;
  for (size_t i = 0; i < generator_count && !option; i++)
    option = generator_option(generators[i], name);
  return option;
}

static const Generator *find_generator(const char *name) {
  for (size_t i = 0; i < generator_count; i++)
    if (text_equal(generators[i]->name, name))
      return generators[i];
  return NULL;
}

// Forks name their private actions as llvm-tblgen does.
static bool is_foreign_action(const char *name) {
  return text_starts_with(name, "gen-") || text_equal(name, "print-detailed-records") ||
         text_equal(name, "print-enums") || text_equal(name, "print-sets");
}

static Spelling nearest_spelling(const char *name, bool own_only) {
  Spelling spelling = {.word = name};
  for (size_t i = 0; i < COUNT_OF(switches); i++)
    if (!own_only || switches[i].audience == TO_NOBODY)
      spelling_offer(&spelling, switches[i].name);
  for (size_t i = 0; i < generator_count; i++) {
    if (own_only && !generators[i]->is_own)
      continue;
    spelling_offer(&spelling, generators[i]->name);
    for (const Option *option = generators[i]->options; option && option->name; option++)
      spelling_offer(&spelling, option->name);
  }
  return spelling;
}

bool command_is_near_own(const char *name) {
  return nearest_spelling(name, true).best != NULL;
}

const char *command_hint(Arena *arena, const char *name) {
  Spelling spelling = nearest_spelling(name, false);
  if (spelling.best)
    spelling.best = text_format(arena, "-%s", spelling.best);
  return spelling_hint(arena, &spelling);
}

static bool parse_flag(const char *name, const char *value) {
  if (!value || !*value || text_equal(value, "1") || !strcasecmp(value, "true"))
    return true;
  if (!text_equal(value, "0") && strcasecmp(value, "false") != 0)
    diag_fatal(NO_LOC, "-%s takes 0, 1, false or true, not '%s'", name, value);
  return false;
}

static unsigned parse_number(const char *name, const char *value) {
  char *end;
  unsigned long long number = strtoull(value, &end, 0);
  if (!is_digit(*value) || *end || number > UINT32_MAX)
    diag_fatal(NO_LOC, "-%s takes a number, not '%s'", name, value);
  return (unsigned)number;
}

// Returns whether the value is the second choice.
static bool parse_choice(const char *name, const char *value, const char *first,
                         const char *second) {
  if (!text_equal(value, first) && !text_equal(value, second))
    diag_fatal(NO_LOC, "-%s takes %s or %s, not '%s'", name, first, second, value);
  return text_equal(value, second);
}

static const char *take_value(Parser *parser, const char *name, const char *attached) {
  if (attached)
    return attached;
  if (parser->next == parser->words.count)
    diag_fatal(NO_LOC, "-%s needs a value", name);
  return parser->words.items[parser->next++];
}

static void add_forwarded(Arena *arena, Command *command, const char *list) {
  TextVec actions = text_split(arena, list, ',');
  vec_each (const char *, action, actions) {
    const char *name = *action + strspn(*action, "-");
    if (!text_equal(name, "all") && !find_generator(name) && !is_foreign_action(name))
      diag_fatal(NO_LOC, "--forward takes actions or 'all', not '%s'%s", *action,
                 command_hint(arena, name));
    vec_push(arena, &command->forwarded, name);
  }
}

static void apply_switch(Arena *arena, Command *command, SwitchId id, const char *value) {
  const char *name = switches[id].name;
  bool on = !switches[id].value && parse_flag(name, value);
  ReportOptions *report = &command->report;
  // clang-format off
  switch (id) {
  case SWITCH_OUTPUT: case SWITCH_DEPFILE: break;
  case SWITCH_STAMP: command->stamp_path = *value ? value : NULL; break;
  case SWITCH_INCLUDE: vec_push(arena, &command->include_dirs, value); break;
  case SWITCH_DEFINE: vec_push(arena, &command->macros, value); break;
  case SWITCH_THREADS: command->threads = parse_number(name, value); break;
  case SWITCH_WRITE_IF_CHANGED: command->write_if_changed = on; break;
  case SWITCH_STABLE: command->stable = on; break;
  case SWITCH_LONG_STRINGS: command->long_string_literals = on; break;
  case SWITCH_FRONTEND: command->frontend = parse_choice(name, value, "native", "json"); break;
  case SWITCH_LLVM_VERSION: command->llvm_major = parse_number(name, value); break;
  case SWITCH_LLVM_TBLGEN: command->llvm_tblgen = value; break;
  case SWITCH_CROSS_CHECK: command->cross_check = on; break;
  case SWITCH_FORWARD: add_forwarded(arena, command, value); break;
  case SWITCH_NO_FORWARD: command->no_forward = on; break;
  case SWITCH_WARNING: vec_push(arena, &report->warning_flags, value); break;
  case SWITCH_NO_UNUSED_ARGS:
    vec_push(arena, &report->warning_flags, on ? "no-" UNUSED_ARGUMENT : UNUSED_ARGUMENT);
    break;
  case SWITCH_ERROR_LIMIT: report->error_limit = parse_number(name, value); break;
  case SWITCH_FORMAT: report->as_sarif = parse_choice(name, value, "text", "sarif"); break;
  case SWITCH_COLOR: report->color = on ? COLOR_ALWAYS : COLOR_NEVER; break;
  case SWITCH_TIME_PHASES: command->time_phases = on; break;
  case SWITCH_LSP: diag_fatal(NO_LOC, "--lsp takes no value, and cannot be in a response file");
  case SWITCH_HELP: command->shows_help = on; break;
  case SWITCH_VERSION: command->shows_version = on; break;
  }
  // clang-format on
}

// Finds a switch by its name, or by its first letter where the value may follow at once, as in
// -Idir. `body` is the word without its dashes.
static const Switch *find_switch(const char *body, const char *name, const char **value) {
  if (text_equal(name, "h") || text_starts_with(name, "help-"))
    name = "help";
  for (size_t i = 0; i < COUNT_OF(switches); i++)
    if (text_equal(switches[i].name, name))
      return &switches[i];
  const Switch *joined = body[0] == 'I'                        ? &switches[SWITCH_INCLUDE]
                         : body[0] == 'D'                      ? &switches[SWITCH_DEFINE]
                         : body[0] == 'W'                      ? &switches[SWITCH_WARNING]
                         : body[0] == 'j' && is_digit(body[1]) ? &switches[SWITCH_THREADS]
                                                               : NULL;
  if (joined)
    *value = body + 1;
  return joined;
}

static void add_action(Parser *parser, const char *word, const char *name, const char *value) {
  Request request = {.action = name, .generator = find_generator(name)};
  if (request.generator && request.generator->argument)
    request.argument = take_value(parser, name, value);
  else if (request.generator && value)
    diag_fatal(NO_LOC, "-%s takes no value", name);
  if (word)
    vec_push(parser->arena, &request.words, word);
  vec_push(parser->arena, &parser->command->requests, request);
}

// Whether the next word is the value of an option that we do not know, rather than the input.
static bool value_follows(const Parser *parser) {
  if (parser->next == parser->words.count)
    return false;
  const char *word = parser->words.items[parser->next];
  return word[0] != '-' && !text_ends_with(word, ".td") && !text_ends_with(word, ".json");
}

static const char *take_setting(Parser *parser, const Option *option, const char *value) {
  if (option->kind == OPTION_FLAG)
    return parse_flag(option->name, value) ? "1" : "0";
  value = take_value(parser, option->name, value);
  if (option->kind == OPTION_NUMBER)
    parse_number(option->name, value);
  return value;
}

static void parse_option(Parser *parser) {
  Command *command = parser->command;
  uint32_t first = parser->next++;
  const char *const *words = parser->words.items + first;
  const char *body = words[0] + (words[0][1] == '-' ? 2 : 1);
  size_t length = strcspn(body, "=");
  const char *name = text_copy(parser->arena, body, length);
  const char *value = body[length] ? body + length + 1 : NULL;

  const Switch *known = find_switch(body, name, &value);
  const Option *option = known ? NULL : any_generator_option(name);
  Audience audience = known ? known->audience : TO_FORWARDED;
  bool is_owned = true;
  if (known) {
    SwitchId id = (SwitchId)(known - switches);
    if (known->value)
      value = take_value(parser, known->name, value);
    apply_switch(parser->arena, command, id, value);
    is_owned = id == SWITCH_OUTPUT || id == SWITCH_DEPFILE;
  } else if (option) {
    value = take_setting(parser, option, value);
  } else if (find_generator(name) || is_foreign_action(name)) {
    add_action(parser, words[0], name, value);
    is_owned = false;
  } else if (!value && value_follows(parser)) {
    parser->next++;
  }

  uint32_t count = parser->next - first;
  if (is_owned)
    vec_push(parser->arena, &parser->owned,
             (Owned){command->requests.count, name, value, words, count, !known && !option});
  if (audience != TO_NOBODY)
    vec_append(parser->arena, &command->llvm_words, words, count);
  if (audience == TO_EVERY_RUN)
    vec_append(parser->arena, &command->reading_words, words, count);
}

static void parse_words(Parser *parser) {
  Command *command = parser->command;
  bool options_ended = false;
  while (parser->next < parser->words.count) {
    const char *word = parser->words.items[parser->next];
    if (!options_ended && word[0] == '-' && word[1] && !text_equal(word, "--")) {
      parse_option(parser);
      continue;
    }
    parser->next++;
    vec_push(parser->arena, &command->llvm_words, word);
    if (!options_ended && text_equal(word, "--"))
      options_ended = true;
    else if (command->input_path)
      diag_fatal(NO_LOC, "two input files, '%s' and '%s'; a run reads one", command->input_path,
                 word);
    else
      command->input_path = word;
  }
}

static void give_option(Arena *arena, Request *request, const Owned *owned) {
  vec_append(arena, &request->words, owned->words, owned->word_count);
  if (generator_option(request->generator, owned->name))
    vec_push(arena, &request->settings, (Setting){owned->name, owned->value});
  else if (owned->is_unknown && !request->unknown_option)
    request->unknown_option = owned->name;
}

// llvm-tblgen ignores the options of other actions. So do we, unless that action is on the line
// too.
static void check_owner(const Command *command, const Request *owner, const char *option) {
  if (!owner->generator || generator_option(owner->generator, option))
    return;
  vec_each (const Request, other, command->requests)
    if (generator_option(other->generator, option))
      diag_fatal(NO_LOC, "-%s follows -%s, but is an option of -%s", option, owner->action,
                 other->action);
}

static void give_path(const Command *command, const Owned *owned, const char **path) {
  if (command->requests.count > 1 && (*path || !owned->actions_before))
    diag_fatal(NO_LOC,
               "'-%s %s' has no action of its own; with several actions, each one's -%s "
               "follows it",
               owned->name, owned->value, owned->name);
  if (!*owned->value)
    diag_fatal(NO_LOC, "-%s needs a file name", owned->name);
  *path = owned->value;
}

// An option belongs to the action before it. One that comes before them all belongs to each, and
// so does a lone -d.
static void distribute(Parser *parser) {
  Command *command = parser->command;
  uint32_t depfiles = 0;
  vec_each (const Owned, owned, parser->owned)
    depfiles += text_equal(owned->name, "d");
  vec_each (const Owned, owned, parser->owned) {
    Request *owner = &command->requests.items[MAX(owned->actions_before, 1) - 1];
    if (text_equal(owned->name, "o")) {
      give_path(command, owned, &owner->output_path);
    } else if (text_equal(owned->name, "d") && depfiles > 1) {
      give_path(command, owned, &owner->depfile_path);
    } else if (text_equal(owned->name, "d")) {
      vec_each (Request, request, command->requests)
        request->depfile_path = *owned->value ? owned->value : NULL;
    } else if (owned->actions_before) {
      check_owner(command, owner, owned->name);
      give_option(parser->arena, owner, owned);
    } else {
      vec_each (Request, request, command->requests)
        give_option(parser->arena, request, owned);
    }
  }
}

static void check_depfile(const Command *command, const char *path) {
  vec_each (const Request, request, command->requests)
    if (request->depfile_path == path && !text_equal(request->output_path, "-"))
      return;
  diag_fatal(NO_LOC, "-d needs -o, to name the file that the rule is for");
}

void command_parse(Arena *arena, Command *command, int argc, char **argv) {
  command->report.error_limit = 20;
  command->long_string_literals = true;
  Parser parser = {arena, command,
                   response_files_expand(arena, argc, argv, &command->response_paths)};
  parse_words(&parser);
  if (!command->input_path)
    command->input_path = "-";
  if (!command->requests.count)
    add_action(&parser, NULL, "print-records", NULL);
  distribute(&parser);
  vec_each (Request, request, command->requests)
    if (!request->output_path)
      request->output_path = "-";
  vec_each (const Request, request, command->requests)
    if (request->depfile_path && !command->stamp_path)
      check_depfile(command, request->depfile_path);
  if (!warning_is_on(&command->report, UNUSED_ARGUMENT))
    vec_push(arena, &command->reading_words, "-no-warn-on-unused-template-args");
}
