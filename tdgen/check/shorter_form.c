// shorter-form: a ShorterForm that saves nothing.
#include "tdgen/check/checks.h"
#include "tdgen/model/encodings/aliases.h"

static void check_form(Checker *checker, const Alias *form) {
  const Model *model = checker->model;
  const Encoding *before = encoding_of(model, instruction_in_alias(model, form, 0));
  const Encoding *after = encoding_of(model, instruction_in_alias(model, form, 1));
  if (!before->pieces.count || !after->pieces.count ||
      shortest_size(after) < shortest_size(before) ||
      longest_size(model, after) < longest_size(model, before))
    return;
  report_finding(checker, form->shape.record,
                 "%s is to be the shorter form of %s, but it takes %u bytes, and %s takes %u",
                 after->instruction->name, before->instruction->name, longest_size(model, after),
                 before->instruction->name, longest_size(model, before));
  add_fix(checker, "write the long instruction first; for another text of one, use an InstAlias");
}

void check_shorter_form(Checker *checker) {
  FOR_EACH (const Alias, alias, checker->model->aliases->aliases)
    if (record_is_a(alias->shape.record, "ShorterForm")) check_form(checker, alias);
}
