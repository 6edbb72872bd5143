// Reads the operands of steps.
#include "tdgen/model/model.h"

enum { MAX_NESTING = 16, MAX_POOLED_BYTES = 64 };

typedef struct SourceReader {
  Model *model;
  const Scope *scope;
  unsigned nesting;
} SourceReader;

static bool append_sources(SourceReader *reader, const Value *value, const char *name,
                           SourceArray *sources);

static bool refuse(const SourceReader *reader, const Value *operand, const char *fault) {
  const Model *model = reader->model;
  error_at(model, reader->scope->owner, "the operand %s %s", value_to_string(model->arena, operand),
           fault);
  return false;
}

static bool read_one(SourceReader *reader, const Value *dag, uint32_t index, TdbSource *source) {
  SourceArray sources = {0};
  if (!append_sources(reader, dag_arguments(dag).items[index], dag_argument_name(dag, index),
                      &sources))
    return false;
  if (sources.count != 1)
    return refuse(reader, dag, "applies to several operands; name one of them");
  *source = sources.items[0];
  return true;
}

static bool read_number(const SourceReader *reader, const Value *dag, uint32_t index,
                        TdbExprId *number) {
  uint32_t errors_before = reader->model->diagnostics->error_count;
  *number = compile_argument(reader->model, reader->scope, dag, index);
  return reader->model->diagnostics->error_count == errors_before;
}

static const Record *first_of_two(const Value *dag) {
  return dag_arguments(dag).count == 2 ? value_def(dag_arguments(dag).items[0]) : NULL;
}

static bool read_subreg(SourceReader *reader, const Value *dag, TdbSource *source) {
  const SubIndex *index = sub_index_of(reader->model, first_of_two(dag));
  if (!index) return refuse(reader, dag, "must be written (subreg index, register)");
  if (!read_one(reader, dag, 1, source)) return false;
  if (source->kind == TDB_FROM_REGISTER) {
    source->index = sub_register(reader->model, source->index, index->id);
    return source->index || refuse(reader, dag, "names a part that the register does not have");
  }
  if (source->kind != TDB_FROM_BOUND && source->kind != TDB_FROM_TEMPORARY)
    return refuse(reader, dag, "takes a part of something that is not a register");
  if (source->sub_index)
    return refuse(reader, dag, "takes a part of a part; use the one index that names it");
  source->sub_index = index->id;
  return true;
}

static bool read_super(SourceReader *reader, const Value *dag, TdbSource *source) {
  const RegisterClass *wider = class_of(reader->model, first_of_two(dag));
  if (!wider) return refuse(reader, dag, "must be written (super class, register)");
  if (!read_one(reader, dag, 1, source)) return false;
  if (source->kind == TDB_FROM_REGISTER) {
    source->index = super_register_in(reader->model, source->index, wider);
    return source->index || refuse(reader, dag, "names a register that the class does not have");
  }
  if (source->kind != TDB_FROM_BOUND || source->sub_index)
    return refuse(reader, dag, "must apply to a whole register that is an operand");
  source->reg_class = wider->id;
  return true;
}

static bool read_displaced(SourceReader *reader, const Value *dag, TdbSource *source) {
  if (dag_arguments(dag).count != 2)
    return refuse(reader, dag, "must be written (displaced $symbol, bytes)");
  TdbExprId bytes;
  if (!read_one(reader, dag, 0, source) || !read_number(reader, dag, 1, &bytes)) return false;
  if (source->kind != TDB_FROM_BOUND)
    return refuse(reader, dag, "must apply to an operand that is a symbol or a frame object");
  if (source->expression)
    bytes = operator_expr(reader->model, TDB_EXPR_ADD, source->expression, bytes);
  source->expression = bytes == EXPR_FALSE ? 0 : present_expr(reader->model, bytes);
  return true;
}

static bool read_pooled(SourceReader *reader, const Value *dag, TdbSource *source) {
  ValueList arguments = dag_arguments(dag);
  int64_t size = arguments.count == 2 ? value_int_or(arguments.items[0], 0) : 0;
  if (size < 1 || size > MAX_POOLED_BYTES)
    return refuse(reader, dag,
                  format_string(reader->model->arena,
                                "must be written (pooled size, number), with 1 to %d bytes",
                                MAX_POOLED_BYTES));
  *source = (TdbSource){.kind = TDB_FROM_POOL, .index = (uint16_t)size};
  return read_number(reader, dag, 1, &source->expression);
}

static bool read_external(SourceReader *reader, const Value *dag, TdbSource *source) {
  Model *model = reader->model;
  const char *name =
      dag_arguments(dag).count == 1 ? value_string(dag_arguments(dag).items[0]) : NULL;
  if (!name || !*name) return refuse(reader, dag, "must be written (external \"name\")");
  uint32_t row = 0;
  while (row < model->externals.count && strcmp(model->externals.items[row], name) != 0) row++;
  if (row == model->externals.count) PUSH(model->arena, model->externals, name);
  *source = (TdbSource){.kind = TDB_FROM_EXTERNAL, .index = (uint16_t)row};
  return fits_table(model, row, UINT16_MAX, "external symbols", reader->scope->owner);
}

static bool read_relocated(SourceReader *reader, const Value *dag, TdbSource *source) {
  if (dag_arguments(dag).count != 1) return refuse(reader, dag, "must apply to one symbol");
  if (!read_one(reader, dag, 0, source)) return false;
  if (source->kind != TDB_FROM_BOUND && source->kind != TDB_FROM_POOL &&
      source->kind != TDB_FROM_LABEL && source->kind != TDB_FROM_EXTERNAL)
    return refuse(reader, dag, "puts a relocation on something that is not a symbol");
  source->relocation = relocation_of(reader->model, dag_head(dag))->id;
  return true;
}

static bool read_unnamed(SourceReader *reader, const Value *value, TdbSource *source) {
  Model *model = reader->model;
  const Record *head = dag_head(value);
  if (def_is(head, "subreg")) return read_subreg(reader, value, source);
  if (def_is(head, "super")) return read_super(reader, value, source);
  if (def_is(head, "displaced")) return read_displaced(reader, value, source);
  if (def_is(head, "pooled")) return read_pooled(reader, value, source);
  if (def_is(head, "external")) return read_external(reader, value, source);
  if (relocation_of(model, head)) return read_relocated(reader, value, source);
  if (instruction_of(model, head))
    return refuse(reader, value, "is an instruction; make it an earlier step, and name its result");

  const Register *reg = register_of(model, value_def(value));
  if (reg || def_is(value_def(value), "zero_reg")) {
    *source = (TdbSource){.kind = TDB_FROM_REGISTER, .index = reg ? reg->id : 0};
    return true;
  }
  uint32_t errors_before = model->diagnostics->error_count;
  *source = (TdbSource){.kind = TDB_FROM_EXPRESSION,
                        .expression = compile_expression(model, reader->scope, value)};
  return model->diagnostics->error_count == errors_before;
}

static bool append_sources(SourceReader *reader, const Value *value, const char *name,
                           SourceArray *sources) {
  Model *model = reader->model;
  bool is_leaf = value_kind(value) == VALUE_UNSET || value_kind(value) == VALUE_DEF;
  if (name && is_leaf && !register_of(model, value_def(value))) {
    const ScopeEntry *entry = require_name(model, reader->scope, name);
    if (!entry) return false;
    FOR_EACH (const TdbSource, source, entry->sources) PUSH(model->arena, *sources, *source);
    return true;
  }
  if (reader->nesting == MAX_NESTING) return refuse(reader, value, "is nested too deeply");

  reader->nesting++;
  bool is_read = true;
  if (def_is(dag_head(value), "ops")) {
    ValueList parts = dag_arguments(value);
    for (uint32_t i = 0; i < parts.count && is_read; i++)
      is_read = append_sources(reader, parts.items[i], dag_argument_name(value, i), sources);
  } else {
    TdbSource source = {0};
    is_read = read_unnamed(reader, value, &source);
    PUSH(model->arena, *sources, source);
  }
  reader->nesting--;
  return is_read;
}

bool read_sources(Model *model, const Scope *scope, const Value *value, const char *name,
                  SourceArray *sources) {
  return append_sources(&(SourceReader){.model = model, .scope = scope}, value, name, sources);
}

bool same_source(TdbSource a, TdbSource b) {
  return a.kind == b.kind && a.index == b.index && a.expression == b.expression &&
         a.reg_class == b.reg_class && a.sub_index == b.sub_index && a.relocation == b.relocation;
}
