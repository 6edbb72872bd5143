#include "tdgen/emit/docs/overloads.h"

#include "tdgen/emit/describe.h"
#include "tdgen/semantics/rules/intrinsics.h"

const char *describe_declaration(const Model *model, const Overload *overload) {
  const Intrinsic *intrinsic = overload->intrinsic;
  Buffer arguments = {.arena = model->arena};
  for (unsigned i = intrinsic->result_count; i < operand_count_of(intrinsic); i++) {
    TdbIntrinsicOperand operand = overload_operand(overload, i);
    put_separator(&arguments, ", ");
    put_string(&arguments, intrinsic_type_text(model->arena, &operand));
    if (operand.is_immediate) put_string(&arguments, " immarg");
  }
  return format_string(model->arena, "%s @%s(%s)", overload_results_text(model->arena, overload),
                       overload->name, buffer_string(&arguments));
}

const char *describe_emitted(const Model *model, const Pattern *pattern) {
  Buffer names = {.arena = model->arena};
  FOR_EACH (const Step, step, recipe_of(model, pattern)->steps) {
    if (!instruction_at(model, step->opcode)) continue;
    put_separator(&names, ", ");
    put_string(&names, opcode_name(model, step->opcode));
  }
  return names.size ? buffer_string(&names) : "no instruction";
}

const char *describe_overload_meaning(const Model *model, const Overload *overload) {
  if (states_meaning(overload->intrinsic)) return "its Meaning";
  PatternList patterns = patterns_of_overload(model, overload);
  FOR_EACH (const Pattern *const, pattern, patterns)
    if (defines_intrinsic(model, *pattern))
      return format_string(model->arena, "what %s does", record_name((*pattern)->record));
  return "nothing that is known, so its rules are assumed";
}
