// What the files of -gen-asm-matcher share. The analysis:
//   tokens.c           splits an assembly string into tokens
//   classes.c          the classes that tokens and operands match, and their order
//   register_sets.c    the classes that stand for sets of registers
//   forms.c            what an assembly string expects after its mnemonic, and what it yields
//   entries.c          the rows of the match tables
//   order.c            the order in which they are tried
//   hidden.c           for -lint, the instructions that this order never reaches
// The output:
//   names.c            functions that look up registers, features and mnemonic aliases by name
//   conversions.c      convertToMCInst and its tables
//   class_functions.c  the enumeration of classes and the functions over it
//   tables.c           the match tables and the table of custom operand parsers
//   match_function.c   the fixed text of MatchInstructionImpl
//
// For "add $d, $a, [$k]" with (outs GPR:$d), (ins GPR:$a, simm:$k), the mnemonic is "add" and the
// form has the words MCK_GPR, MCK_GPR, MCK__91_, MCK_Imm and MCK__93_. Its sources say that words
// 0, 1 and 3 become the operands of the MCInst, which gives Convert__Reg1_0__Reg1_1__Imm1_3. LLVM
// calls an entry a matchable, a word an AsmOperand and a source a ResOperand.
#pragma once

#include "ctblgen/gen/asm_predicates.h"
#include "ctblgen/gen/machine_code.h"
#include "ctblgen/support/template.h"
#include "ctblgen/target/aliases.h"
#include "ctblgen/target/registers.h"

// In the order that the enumeration has them.
typedef enum MatchKind { MATCH_TOKEN, MATCH_REGISTERS, MATCH_BY_MODE, MATCH_USER } MatchKind;

typedef struct MatchClass MatchClass;
typedef Vec(MatchClass *) MatchClassVec;

// Something that a parsed operand can be. A text that does not apply is empty.
struct MatchClass {
  MatchKind kind;
  const Record *def; // The AsmOperandClass or RegClassByHwMode, or the TokenAlias from a token.
  const char *name;  // The enumerator.
  const char *short_name; // What stands for it in the name of a conversion.
  const char *label;      // The token, or the names of the defs that it stands for.
  const char *predicate_method, *render_method, *parser_method, *default_method;
  const char *diagnostic_type, *diagnostic_text;
  bool is_optional;
  MatchClassVec supers;   // The direct superclasses; for registers, all of them.
  const MatchClass *root; // Where following the first superclass ends.
  uint32_t depth;         // How many steps that takes.
  uint32_t size;          // The number of its registers.
  uint32_t position;      // Among the register sets, or among the RegClassByHwMode defs.
  uint32_t number;        // The value of the enumerator, once the classes are sorted.
  const char *converter;  // The enumerator that renders it, once there is one.
};

// The enumeration starts with InvalidMatchClass and OptionalMatchClass.
enum { OPTIONAL_CLASS = 1, FIRST_CLASS = 2 };

// An AsmParserVariant.
typedef struct ParserVariant {
  const Record *def;
  const char *name;
  int number;
  const char *register_prefix;
  const char *comment_start;
  uint8_t roles[256]; // What each character does to tokens.
} ParserVariant;

typedef enum SourceKind { SOURCE_WORD, SOURCE_TIED, SOURCE_NUMBER, SOURCE_REGISTER } SourceKind;

// Where one operand of the MCInst, or a run of them, comes from. It has no padding.
typedef struct Source {
  uint16_t kind;         // A SourceKind.
  uint16_t slot_count;   // For a word: how many slots it fills.
  int16_t same_words[2]; // For a tie: two words that must be the same register.
  union {
    int64_t word;   // For a word: its index.
    int64_t slot;   // For a tie: the slot of the MCInst to copy, or -1 for none.
    int64_t number; // For a number.
  };
  const Record *reg; // For a register; NULL is no register.
} Source;

// What a line has after its mnemonic, as words, and what they yield. Equal forms are one object, so
// that most work is done once for many entries.
typedef struct Form {
  MatchClassVec words;
  Vec(Source) sources;
  struct Form *shortened; // The form that a TwoOperandAliasConstraint makes of it, or NULL.
  const char *conversion; // The enumerator of its conversion, once there is one.
  const char *row_end;    // The end of its rows of the match table, once one is printed.
  TextVec parser_rows;    // The middle of each of its rows of the operand table.
  bool has_parser_rows;   // Whether those have been worked out.
} Form;

// The mnemonics that are the same in lower case.
typedef struct MnemonicKey {
  const char *lower;
  uint32_t entry_count;
  uint32_t first_entry;  // Where its entries start in `AsmMatcher.entries`.
  uint32_t placed_count; // How many of them are there so far.
  uint32_t offset;       // In MnemonicTable.
} MnemonicKey;

// A row of a match table.
typedef struct Entry {
  const char *mnemonic; // As written; empty if the line starts with an operand.
  MnemonicKey *key;
  Form *form;
  const Record *def; // The instruction or alias.
  const Instruction *instruction;
  const Requirement *requirement;
  const char *custom_converter; // The AsmMatchConverter that it uses, or "".
  const char *conversion;       // The enumerator of its conversion, once there is one.
  int variant;                  // The variant's number.
  uint32_t size;                // The instruction's, if smaller ones are preferred; else 0.
  uint32_t position;            // Grows in the order that instructions were created.
  uint32_t arrival;             // Its place among all entries before any sorting.
  bool keeps_position;          // The instruction has HasPositionOrder.
} Entry;

typedef Vec(Entry *) EntryVec;
typedef struct RegisterSets RegisterSets;

typedef struct AsmMatcher {
  Job *job;
  Arena *arena;
  Out *out;
  Template template;
  const Record *parser; // The AsmParser.
  const char *target_name;
  bool mnemonic_first;
  bool near_misses; // ReportMultipleNearMisses.
  Vec(ParserVariant) variants;
  const Instructions *instructions;
  const Registers *registers;
  AsmPredicates *predicates;

  MatchClassVec classes;       // In the order of the enumeration, after `match_classes_sort`.
  Table token_classes;         // From a token to its class.
  Map def_classes;             // From an operand, operand class or register class def to its class.
  RegisterSets *register_sets; // Private to register_sets.c.
  MatchClass **register_classes; // By register: the smallest class that holds it, or NULL.
  const Register **oldest_first; // The registers in the order of their creation.

  Table forms;         // From the contents of a form to the form.
  Table readings;      // From an instruction's tokens and what else decides its form, to the form.
  EntryVec entries;    // Of all variants, in the order that they are tried.
  uint32_t most_words; // Of any entry.
  bool has_deprecation;
} AsmMatcher;

// The tokens of an assembly string, end to end. Each is a TokenMark and then zero-terminated text.
typedef struct Tokens {
  const char *begin, *end;
} Tokens;

// An isolated token has separators on both sides, and only such a token can be a register's name.
typedef enum TokenMark { TOKEN_JOINED = 1, TOKEN_ISOLATED } TokenMark;

static inline const char *token_text(const char *token) {
  return token + 1;
}

static inline const char *token_next(const char *token) {
  return token + strlen(token) + 1;
}

ParserVariant parser_variant_read(const Record *def);
// Stops with an error at `user` if the string is malformed.
Tokens tokens_split(Arena *arena, const ParserVariant *variant, const char *text,
                    const Record *user);
// Whether a token names an operand that an earlier one names.
bool token_repeats_operand(Tokens tokens, const char *token);
// Spells text as part of an enumerator.
const char *token_identifier(Arena *arena, const char *prefix, const char *text);

MatchClass *match_class_create(AsmMatcher *matcher, MatchKind kind);
// Gives a class its short name and its enumerator.
void match_class_set_name(AsmMatcher *matcher, MatchClass *match, const char *short_name);
// Reads DiagnosticType and DiagnosticString. `name` is the type if only the string is given.
void match_class_read_diagnostic(MatchClass *match, const Record *def, const char *name);
void match_class_attach(AsmMatcher *matcher, const Record *def, MatchClass *match);
// Makes the classes that defs declare, apart from register classes.
void match_classes_declare(AsmMatcher *matcher);
MatchClass *match_class_of_token(AsmMatcher *matcher, const char *token);
// The class of an operand's def. Stops with an error at `user` if it has none.
MatchClass *match_class_of_operand(AsmMatcher *matcher, const Record *def, const Record *user);
// Applies token aliases, and sorts and numbers the classes so that each precedes its superclasses.
void match_classes_sort(AsmMatcher *matcher);

void matcher_declare_register_sets(AsmMatcher *matcher);
MatchClass *match_class_of_register(AsmMatcher *matcher, const Register *reg);
// Adds the intersections that give each register a smallest class, and finds the superclasses.
void matcher_complete_register_sets(AsmMatcher *matcher);

// `tokens` leave out a leading mnemonic, and `constraint` is the TwoOperandAliasConstraint. Returns
// NULL if an operand is named twice, which only a custom converter could check.
Form *match_form_of_instruction(AsmMatcher *matcher, Arena *scratch, const ParserVariant *variant,
                                Tokens tokens, const Instruction *instruction, bool has_converter,
                                const char *constraint);
Form *match_form_of_alias(AsmMatcher *matcher, Arena *scratch, const ParserVariant *variant,
                          Tokens tokens, const Alias *alias);

void matcher_collect_entries(AsmMatcher *matcher);
// Needs the classes to be sorted.
void matcher_sort_entries(AsmMatcher *matcher);
void matcher_find_hidden(const AsmMatcher *matcher, HiddenSyntax *report, void *context);

void matcher_emit_register_names(AsmMatcher *matcher);
void matcher_emit_feature_names(AsmMatcher *matcher);
// Returns whether there are any.
bool matcher_emit_mnemonic_aliases(AsmMatcher *matcher);
// Names each entry's conversion, and returns how many there are.
uint32_t matcher_emit_conversions(AsmMatcher *matcher);
void matcher_emit_diagnostic_types(AsmMatcher *matcher);
void matcher_emit_class_functions(AsmMatcher *matcher);
// Works out the rows of the table of custom operand parsers. Returns whether there are any.
bool matcher_find_parser_rows(AsmMatcher *matcher);
void matcher_emit_match_tables(AsmMatcher *matcher, uint32_t conversion_count);
void matcher_emit_operand_parsers(AsmMatcher *matcher);
void matcher_emit_match_function(AsmMatcher *matcher);
