#include "tdgen/patterns/results.h"

#include "tdgen/patterns/result_reader.h"

enum { MAX_NESTING = 32 };

static Product read_tree(ResultReader *reader, const Value *tree, const char *name, Wish wish);

Product refuse_result(ResultReader *reader, const Value *tree, const char *fault) {
  const Model *model = reader->model;
  if (!reader->has_failed)
    error_at(model, reader->scope.owner, "in the pattern's result, %s %s",
             value_to_string(model->arena, tree), fault);
  reader->has_failed = true;
  return (Product){0};
}

// Steps

void push_result_step(ResultReader *reader, TdbOpcode opcode, SourceArray sources) {
  if (!reader->has_failed)
    reader->has_failed =
        !add_step(reader->model, &reader->result->recipe, opcode, reader->guard, sources);
}

static void push_copy(ResultReader *reader, TdbSource to, TdbSource from) {
  SourceArray sources = {0};
  PUSH(reader->model->arena, sources, to);
  PUSH(reader->model->arena, sources, from);
  push_result_step(reader, TDB_COPY, sources);
}

static TdbSource register_source(TdbRegister reg) {
  return (TdbSource){.kind = TDB_FROM_REGISTER, .index = reg};
}

TdbSource destination_for(ResultReader *reader, Wish wish, const RegisterClass *reg_class) {
  return wish.destination ? *wish.destination : new_temporary(&reader->result->recipe, reg_class);
}

Product deliver_product(ResultReader *reader, Product product, Wish wish) {
  if (!wish.destination || same_source(*wish.destination, product.source)) return product;
  push_copy(reader, *wish.destination, product.source);
  product.source = *wish.destination;
  return product;
}

static void pass_fixed_registers(ResultReader *reader, const Instruction *instruction) {
  FOR_EACH (const PatternNode, node, reader->tree->nodes)
    FOR_EACH (const TdbRegister, used, instruction->implicit_uses)
      if (node->fixed_register && registers_overlap(reader->model, *used, node->fixed_register->id))
        push_copy(reader, register_source(node->fixed_register->id),
                  (TdbSource){.kind = TDB_FROM_BOUND, .index = node->slot});
}

static const TdbSource *wished_for(Outlets outlets, unsigned result,
                                   const RegisterClass *reg_class) {
  FOR_EACH (const Outlet, outlet, outlets) {
    const TdbSource *wished = outlet->wish.destination;
    if (outlet->wish.result == result && wished &&
        (wished->kind != TDB_FROM_REGISTER || class_has(reg_class, wished->index)))
      return wished;
  }
  return NULL;
}

static Product take_result(ResultReader *reader, const Instruction *instruction,
                           SourceArray sources, Wish wish) {
  Product product = {.instruction = instruction};
  if (wish.result < instruction->result_count) {
    product.source = sources.items[wish.result];
    product.reg_class = instruction->slots.items[wish.result].type->reg_class;
    return deliver_product(reader, product, wish);
  }
  unsigned implicit = wish.result - instruction->result_count;
  if (implicit >= instruction->implicit_defs.count)
    return refuse_result(reader, record_value(instruction->record),
                         wish.result ? "does not have so many results"
                                     : "must give a value, and has none");
  TdbSource defined = register_source(instruction->implicit_defs.items[implicit]);
  product.reg_class = class_of_source(reader, defined);
  product.source = destination_for(reader, wish, product.reg_class);
  push_copy(reader, product.source, defined);
  return product;
}

void add_instruction(ResultReader *reader, const Instruction *instruction, SourceArray inputs,
                     Outlets outlets) {
  Model *model = reader->model;
  SourceArray sources = {0};
  for (unsigned i = 0; i < instruction->result_count; i++) {
    const RegisterClass *reg_class = instruction->slots.items[i].type->reg_class;
    Wish wish = {.destination = wished_for(outlets, i, reg_class)};
    PUSH(model->arena, sources, destination_for(reader, wish, reg_class));
  }
  FOR_EACH (const TdbSource, input, inputs) PUSH(model->arena, sources, *input);
  pass_fixed_registers(reader, instruction);
  push_result_step(reader, instruction->opcode, sources);
  for (uint32_t i = instruction->result_count; i < instruction->slots.count && !reader->has_failed;
       i++)
    check_result_slot(reader, instruction, &instruction->slots.items[i], sources.items[i]);
  FOR_EACH (Outlet, outlet, outlets)
    outlet->product = take_result(reader, instruction, sources, outlet->wish);
}

// Trees

static bool is_instruction_tree(const Model *model, const Value *value) {
  const Record *head = dag_head(value);
  return head &&
         (record_is_a(head, "Instruction") || value_type_of(model, head) || def_is(head, "result"));
}

// Reads the arguments of an OutPatFrag, makes them the names in scope, and gives its body.
static const Value *enter_fragment(ResultReader *reader, const Value *tree) {
  Model *model = reader->model;
  const Value *parameters = dag_field(model, dag_head(tree), "Operands");
  ValueList bodies = dag_list_field(model, dag_head(tree), "Fragments");
  if (dag_arguments(parameters).count != dag_arguments(tree).count || bodies.count != 1) {
    refuse_result(reader, tree, "has not as many operands as its OutPatFrag");
    return NULL;
  }
  Scope inner = {.owner = reader->scope.owner};
  for (uint32_t i = 0; i < dag_arguments(tree).count; i++) {
    SourceArray sources = {0};
    read_result_operand(reader, tree, i, (Wish){0}, &sources);
    const char *name = dag_argument_name(parameters, i);
    bind_sources(model, &inner, name ? name : "", sources.items, sources.count);
  }
  reader->scope = inner;
  return bodies.items[0];
}

// A name, an (ops ...) or an OutPatFrag may stand for several operands.
static void read_operands(ResultReader *reader, const Value *value, const char *name, Wish wish,
                          SourceArray *sources) {
  if (reader->nesting == MAX_NESTING) refuse_result(reader, value, "is nested too deeply");
  if (reader->has_failed) return;
  reader->nesting++;
  if (dag_head(value) && record_is_a(dag_head(value), "OutPatFrag")) {
    Scope outer = reader->scope;
    const Value *body = enter_fragment(reader, value);
    read_operands(reader, body, NULL, wish, sources);
    reader->scope = outer;
  } else if (def_is(dag_head(value), "ops")) {
    for (uint32_t i = 0; i < dag_arguments(value).count; i++)
      read_result_operand(reader, value, i, (Wish){0}, sources);
  } else if (is_instruction_tree(reader->model, value)) {
    TdbSource source = read_tree(reader, value, NULL, wish).source;
    PUSH(reader->model->arena, *sources, source);
  } else {
    reader->has_failed = !read_sources(reader->model, &reader->scope, value, name, sources);
  }
  reader->nesting--;
}

void read_result_operand(ResultReader *reader, const Value *dag, uint32_t index, Wish wish,
                         SourceArray *sources) {
  read_operands(reader, dag_arguments(dag).items[index], dag_argument_name(dag, index), wish,
                sources);
}

Product read_result_argument(ResultReader *reader, const Value *dag, uint32_t index, Wish wish) {
  return read_tree(reader, dag_arguments(dag).items[index], dag_argument_name(dag, index), wish);
}

Product read_result_tree(ResultReader *reader, const Value *tree, Wish wish) {
  return read_tree(reader, tree, NULL, wish);
}

void read_instruction(ResultReader *reader, const Value *tree, Outlets outlets) {
  const Instruction *instruction = instruction_of(reader->model, dag_head(tree));
  SourceArray inputs = {0};
  for (uint32_t i = 0; i < dag_arguments(tree).count; i++) {
    uint32_t slot = instruction->result_count + inputs.count;
    Wish inner = {0};
    if (slot < instruction->slots.count)
      inner.reg_class = instruction->slots.items[slot].type->reg_class;
    read_result_operand(reader, tree, i, inner, &inputs);
  }
  add_instruction(reader, instruction, inputs, outlets);
}

static Product read_one_result(ResultReader *reader, const Value *tree, Wish wish) {
  Outlet outlet = {.wish = wish};
  read_instruction(reader, tree, (Outlets){&outlet, !wish.is_unused, 0});
  return outlet.product;
}

static Product read_nth_result(ResultReader *reader, const Value *tree, Wish wish) {
  int64_t number = value_int_or(dag_arguments(tree).items[0], -1);
  if (number < 0 || number > UINT8_MAX)
    return refuse_result(reader, tree, "must be written (result number, (instruction ...))");
  wish.result = (unsigned)number;
  return read_result_argument(reader, tree, 1, wish);
}

static Product read_set(ResultReader *reader, const Value *tree, Wish wish) {
  if (dag_arguments(tree).count > 2) return name_results(reader, tree, wish);
  const Register *reg = register_of(reader->model, value_def(dag_arguments(tree).items[0]));
  const char *name = dag_argument_name(tree, 0);
  if (!reg && !name) return refuse_result(reader, tree, "must set a register or a $name");
  TdbSource fixed = register_source(reg ? reg->id : 0);
  Product product =
      read_result_argument(reader, tree, 1, (Wish){.destination = reg ? &fixed : NULL});
  if (!reg) bind_sources(reader->model, &reader->scope, name, &product.source, 1);
  return deliver_product(reader, product, wish);
}

static Product read_when(ResultReader *reader, const Value *tree, Wish wish) {
  TdbExprId outer = reader->guard;
  reader->guard =
      both_expr(reader->model, outer, compile_argument(reader->model, &reader->scope, tree, 0));
  Product product = read_result_argument(reader, tree, 1, wish);
  reader->guard = outer;
  return wish.is_unused ? product
                        : refuse_result(reader, tree, "may be left out, so cannot give a value");
}

static Product read_fragment(ResultReader *reader, const Value *tree, Wish wish) {
  Scope outer = reader->scope;
  const Value *body = enter_fragment(reader, tree);
  Product product = read_tree(reader, body, NULL, wish);
  reader->scope = outer;
  return product;
}

static Product read_leaf(ResultReader *reader, const Value *value, const char *name, Wish wish) {
  SourceArray sources = {0};
  reader->has_failed = !read_sources(reader->model, &reader->scope, value, name, &sources);
  if (reader->has_failed) return (Product){0};
  const PatternNode *node = sources.count == 1 ? matched_node(reader, sources.items[0]) : NULL;
  if (sources.count != 1 || sources.items[0].kind > TDB_FROM_REGISTER ||
      (node && node->kind == NODE_FIELD))
    return refuse_result(reader, value, "must be an instruction or one value in a register");
  if (wish.type && !wish.destination)
    demand_type(reader, sources.items[0], (TypeDemand){.type = wish.type, .text = "the result"});
  return deliver_product(
      reader,
      (Product){.source = sources.items[0], .reg_class = class_of_source(reader, sources.items[0])},
      wish);
}

typedef struct ResultForm {
  const char *name;
  uint32_t fewest, most; // arguments
  Product (*read)(ResultReader *reader, const Value *tree, Wish wish);
} ResultForm;

static const ResultForm RESULT_FORMS[] = {
    {"COPY", 1, 1, read_copy_result},
    {"COPY_TO_REGCLASS", 2, 2, read_copy_result},
    {"IMPLICIT_DEF", 0, 0, read_undefined_result},
    {"EXTRACT_SUBREG", 2, 2, read_extraction},
    {"INSERT_SUBREG", 3, 3, read_insertion},
    {"SUBREG_TO_REG", 3, 3, read_insertion},
    {"REG_SEQUENCE", 3, UINT8_MAX, read_reg_sequence},
    {"result", 2, 2, read_nth_result},
    {"set", 2, UINT8_MAX, read_set},
    {"when", 2, 2, read_when},
};

static Product read_node(ResultReader *reader, const Value *tree, const char *name, Wish wish) {
  const Record *head = dag_head(tree);
  uint32_t count = dag_arguments(tree).count;
  if (def_is(head, "ops") && count == 1) return read_result_argument(reader, tree, 0, wish);
  if (instruction_of(reader->model, head)) return read_one_result(reader, tree, wish);
  if (head && record_is_a(head, "OutPatFrag")) return read_fragment(reader, tree, wish);
  if (value_type_of(reader->model, head) && count == 1) {
    wish.type = value_type_of(reader->model, head);
    return read_result_argument(reader, tree, 0, wish);
  }
  for (const ResultForm *form = RESULT_FORMS; form < RESULT_FORMS + COUNT_OF(RESULT_FORMS); form++)
    if (def_is(head, form->name))
      return count >= form->fewest && count <= form->most
                 ? form->read(reader, tree, wish)
                 : refuse_result(reader, tree, "has the wrong number of operands");
  return read_leaf(reader, tree, name, wish);
}

static Product read_tree(ResultReader *reader, const Value *tree, const char *name, Wish wish) {
  if (reader->nesting == MAX_NESTING) return refuse_result(reader, tree, "is nested too deeply");
  if (reader->has_failed) return (Product){0};
  reader->nesting++;
  Product product = read_node(reader, tree, name, wish);
  reader->nesting--;
  return product;
}

// Records

static SourceArray read_form(ResultReader *reader, const Record *form) {
  ValueList setup = dag_list_field(reader->model, form, "Setup");
  FOR_EACH (const Value *const, step, setup)
    read_tree(reader, *step, NULL, (Wish){.is_unused = true});
  SourceArray outputs = {0};
  read_operands(reader, dag_field(reader->model, form, "Operands"), NULL, (Wish){0}, &outputs);
  return outputs;
}

// Leaves the pattern's names in scope, with those of its root standing for the Form's operands.
static void read_root_form(ResultReader *reader) {
  Model *model = reader->model;
  const SourceTree *tree = reader->tree;
  reader->scope = scope_of_nodes(model, tree, tree->form_names);
  reader->scope.owner = tree->root_form;
  SourceArray outputs = read_form(reader, tree->root_form);
  reader->scope = (Scope){.owner = tree->owner};
  FOR_EACH (const NodeName, entry, tree->names) {
    if (entry->part == WHOLE_NODE)
      bind_sources(model, &reader->scope, entry->name, outputs.items, outputs.count);
    else if ((uint32_t)entry->part < outputs.count)
      bind_sources(model, &reader->scope, entry->name, &outputs.items[entry->part], 1);
  }
}

static void class_used_leaves(const ResultReader *reader, SourceArray sources) {
  FOR_EACH (const TdbSource, source, sources) {
    PatternNode *node = matched_node(reader, *source);
    if (node && node->kind == NODE_VALUE && !node->reg_class)
      node->reg_class = class_for_type(reader->model, node->type);
  }
}

bool read_pattern_result(Model *model, SourceTree *tree, PatternResult *result) {
  uint32_t errors_before = model->diagnostics->error_count;
  ResultReader reader = {.model = model, .tree = tree, .result = result};
  *result = (PatternResult){.recipe = {.origin = tree->owner}};
  result->recipe.scope =
      scope_of_nodes(model, tree, tree->root_form ? tree->form_names : tree->names);
  reader.scope = scope_of_nodes(model, tree, tree->names);
  if (tree->root_form) read_root_form(&reader);
  if (record_is_a(tree->owner, "Form"))
    result->outputs = read_form(&reader, tree->owner);
  else
    give_results(&reader);

  class_used_leaves(&reader, result->outputs);
  FOR_EACH (const Step, step, result->recipe.steps) class_used_leaves(&reader, step->sources);
  return !reader.has_failed && model->diagnostics->error_count == errors_before;
}
