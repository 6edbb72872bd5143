#include "tdgen/semantics/meanings/definitions.h"

#include "tdgen/semantics/meanings/expressions.h"
#include "tdgen/semantics/meanings/reader.h"

static TreeNames bind_inputs(MeaningReader *reader, const Operation *operation) {
  static const char *const INPUT_NAMES[] = {"a", "b", "c"};
  const OperationSignature *signature = signature_of(operation->opcode);
  reader->sizes.result = operation->bits;
  reader->sizes.input = signature->input_count ? size_of(operation->inputs[0]) : 0;
  TreeNames names = {0};
  for (unsigned i = 0; i < signature->input_count && i < COUNT_OF(INPUT_NAMES); i++) {
    Tree *input = new_tree(reader, WORD_TERM, NULL, INPUT_NAMES[i]);
    input->given = operation->inputs[i];
    if (is_immediate_shape(input_shape(signature, i)))
      input->number_bits = EXPRESSION_BITS;
    else
      input->bits = size_of(input->given);
    bind_tree_name(reader, &names, INPUT_NAMES[i], input);
  }
  return names;
}

static OperationResults read_results(MeaningReader *reader, const Operation *operation) {
  TreeNames names = bind_inputs(reader, operation);
  OperationResults results = {0};
  const Value *meaning = record_field(reader->owner, "Meaning");
  if (signature_of(operation->opcode)->result_count == 1) {
    results.values[0] =
        build_tree(reader, read_meaning_tree(reader, names, meaning, NULL), operation->bits);
  } else if (def_is(dag_head(meaning), "results") && dag_arguments(meaning).count == 2) {
    for (uint32_t i = 0; i < 2; i++)
      results.values[i] = build_tree(reader, read_tree_argument(reader, names, meaning, i),
                                     i ? 1 : operation->bits);
  } else {
    refuse_meaning(reader, new_tree(reader, WORD_OTHER, meaning, NULL),
                   "must be (results value, flag)");
  }
  return reader->has_failed ? (OperationResults){0} : results;
}

static const Term *read_undefined(MeaningReader *reader, const Operation *operation) {
  const Value *where = record_field(reader->owner, "UndefinedWhere");
  if (value_kind(where) == VALUE_UNSET) return truth_term(reader->builder->terms, false);
  return build_tree(reader, read_meaning_tree(reader, bind_inputs(reader, operation), where, NULL),
                    1);
}

static MeaningReader quiet_reader(TermBuilder *builder, const Operation *operation) {
  return (MeaningReader){.builder = builder,
                         .owner = builder->model->meanings->operations[operation->opcode],
                         .is_quiet = true};
}

// Only its own properties say where an operation may trap, and not those of its parts.
OperationResults apply_definition(TermBuilder *builder, const Operation *operation) {
  MeaningReader reader = quiet_reader(builder, operation);
  if (!field_is_set(reader.owner, "Meaning")) return (OperationResults){0};
  const Term *divides_badly = builder->divides_badly;
  OperationResults results = read_results(&reader, operation);
  builder->divides_badly = divides_badly;
  return results;
}

const Term *is_undefined_by_definition(TermBuilder *builder, const Operation *operation) {
  if (!builder->model->meanings->has_undefined_where[operation->opcode])
    return truth_term(builder->terms, false);
  MeaningReader reader = quiet_reader(builder, operation);
  return read_undefined(&reader, operation);
}

// At 32 bits, which integers and floats both have, with 64 for what is wider than another.
static unsigned trial_size(const OperationSignature *signature, unsigned operand) {
  const OperandShape *shape = &signature->operands[operand];
  if (shape->fixed_bits) return shape->fixed_bits;
  bool is_wider = is_immediate_shape(shape) || shape->reading == READS_POINTER;
  for (unsigned i = 0; i < signature->result_count + signature->input_count; i++)
    is_wider |= is_smaller_shape(&signature->operands[i]) &&
                signature->operands[i].related == shape->same_as;
  return is_wider ? 64 : 32;
}

void check_definition(Model *model, TdbOpcode opcode) {
  const Record *def = model->meanings->operations[opcode];
  const OperationSignature *signature = signature_of(opcode);
  if (!field_is_set(def, "Meaning") || !signature->result_count) return;
  MeaningBuilder builder = start_meaning(model, model->arena);
  Operation operation = {.opcode = opcode, .bits = trial_size(signature, 0)};
  for (unsigned i = 0; i < signature->input_count; i++)
    operation.inputs[i] =
        undefined_term(&builder.builder, trial_size(signature, signature->result_count + i));
  MeaningReader reader = {.builder = &builder.builder, .owner = def};
  read_results(&reader, &operation);
  read_undefined(&reader, &operation);
}
