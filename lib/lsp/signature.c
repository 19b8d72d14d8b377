// textDocument/signatureHelp: the parameters of the class or multiclass whose arguments are being
// typed.
#include "source_text.h"
#include "typing.h"

static const Statement *template_before(const Question *question, const Typing *typing,
                                        const Bracket *bracket) {
  if (bracket->kind != '<' || bracket->before.kind != LEXEME_WORD)
    return NULL;
  const Trace *trace = question->analysis->trace;
  const char *name = excerpt_text(question->arena, bracket->before.start, bracket->before.end);
  const Statement *class = trace_class(trace, name), *multiclass = trace_multiclass(trace, name);
  // A class and a multiclass may have the same name.
  ItemKind kind = typing->outline.unfinished->kind;
  bool is_expanded =
      bracket == typing->brackets.items && (kind == ITEM_DEFM || kind == ITEM_MULTICLASS);
  return is_expanded && multiclass ? multiclass : class;
}

static void put_signature(const Question *question, const Statement *template) {
  JsonWriter *json = question->json;
  json_open_object(json, NULL);
  json_put_text(json, "label", template_wording(question, template, false));
  json_put_text(json, "documentation", comment_at(question, template->loc));
  json_open_array(json, "parameters");
  vec_each (const Parameter, parameter, template->template->parameters) {
    json_open_object(json, NULL);
    json_put_text(json, "label", parameter_wording(question, parameter));
    json_close(json);
  }
  json_close(json);
  json_close(json);
}

bool answer_signature_help(Question *question) {
  Typing typing = typing_at_cursor(question);
  const Statement *template = NULL;
  const Bracket *bracket = NULL;
  for (uint32_t i = typing.brackets.count; i-- && !template;) {
    bracket = &typing.brackets.items[i];
    template = template_before(question, &typing, bracket);
  }
  if (!template)
    return false;
  uint32_t active = bracket->commas;
  for (uint32_t i = 0; i < template->template->parameters.count; i++)
    if (lexeme_is(bracket->key, template->template->parameters.items[i].name->text))
      active = i;
  JsonWriter *json = question->json;
  json_open_object(json, NULL);
  json_open_array(json, "signatures");
  put_signature(question, template);
  json_close(json);
  json_put_number(json, "activeSignature", 0);
  json_put_number(json, "activeParameter", active);
  json_close(json);
  return true;
}
