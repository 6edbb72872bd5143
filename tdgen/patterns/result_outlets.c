// Gives each result of a source its value. Those in flags are left there by the steps. The others
// come from the instruction's results of the same names, or from the last tree of a Pattern:
//
//   (DIV $a, $b)                       its results, in order
//   (results (widened $value), $next)  a tree for each
#include "tdgen/patterns/result_reader.h"

static Outlets outlets_of_source(const ResultReader *reader) {
  Outlets outlets = {0};
  FOR_EACH (const SourceResult, result, reader->tree->results) {
    const PatternNode *node = node_at(reader->tree, result->node);
    if (node->result_flag) continue;
    TdbSource value = {.kind = TDB_FROM_BOUND, .index = node->slot};
    Wish wish = {arena_copy(reader->model->arena, &value, sizeof value), .type = node->type,
                 .result = outlets.count};
    PUSH(reader->model->arena, outlets, (Outlet){wish, .of_source = result});
  }
  return outlets;
}

static void refuse_own(ResultReader *reader, const Instruction *instruction, const char *format,
                       const char *name) {
  refuse_result(reader, record_value(instruction->record),
                format_string(reader->model->arena, format, name));
}

static void find_own_result(ResultReader *reader, const Instruction *instruction, Outlet *outlet) {
  const SourceResult *result = outlet->of_source;
  if (result->name) {
    int slot = find_slot(instruction, text_of(result->name));
    if (slot < 0 || slot >= instruction->result_count)
      refuse_own(reader, instruction, "has no result $%s to set", result->name);
    outlet->wish.result = (unsigned)slot;
  } else if (result->reg) {
    uint32_t place = 0;
    RegisterArray defs = instruction->implicit_defs;
    while (place < defs.count && defs.items[place] != result->reg->id) place++;
    if (place == defs.count)
      refuse_own(reader, instruction, "sets %s, which is not in its Defs", result->reg->name);
    outlet->wish.result = instruction->result_count + place;
  }
}

static void read_own_pattern(ResultReader *reader, const Instruction *instruction,
                             Outlets outlets) {
  SourceArray inputs = {0};
  for (uint32_t i = instruction->declared_result_count; i < instruction->operands.count; i++) {
    const char *name = instruction->operands.items[i].name;
    const ScopeEntry *entry = find_name(&reader->scope, name);
    if (!entry) {
      refuse_own(reader, instruction, "takes $%s, which its Pattern does not name", name);
      return;
    }
    FOR_EACH (const TdbSource, source, entry->sources) PUSH(reader->model->arena, inputs, *source);
  }
  FOR_EACH (Outlet, outlet, outlets) {
    find_own_result(reader, instruction, outlet);
    for (const Outlet *earlier = outlets.items; earlier < outlet; earlier++)
      if (earlier->wish.result == outlet->wish.result)
        refuse_own(reader, instruction, "sets %s result twice", "one");
  }
  if (!reader->has_failed) add_instruction(reader, instruction, inputs, outlets);
}

static void read_last_tree(ResultReader *reader, const Value *tree, Outlets outlets) {
  if (def_is(dag_head(tree), "results") && dag_arguments(tree).count == outlets.count) {
    for (uint32_t i = 0; i < outlets.count; i++) {
      Outlet *outlet = &outlets.items[i];
      outlet->wish.result = 0;
      outlet->product = read_result_argument(reader, tree, i, outlet->wish);
    }
  } else if (!outlets.count) {
    read_result_tree(reader, tree, (Wish){.is_unused = true});
  } else if (outlets.count == 1 && !def_is(dag_head(tree), "results")) {
    outlets.items[0].product = read_result_tree(reader, tree, outlets.items[0].wish);
  } else if (instruction_of(reader->model, dag_head(tree))) {
    read_instruction(reader, tree, outlets);
  } else {
    refuse_result(reader, tree,
                  format_string(reader->model->arena,
                                "must give %u: write an instruction that has so many results, or "
                                "(results ...) with a tree for each",
                                outlets.count));
  }
}

static void read_result_list(ResultReader *reader, Outlets outlets) {
  ValueList trees = dag_list_field(reader->model, reader->tree->owner, "ResultInstrs");
  for (uint32_t i = 0; i + 1 < trees.count; i++)
    read_result_tree(reader, trees.items[i], (Wish){.is_unused = true});
  if (trees.count)
    read_last_tree(reader, LAST(trees), outlets);
  else if (outlets.count)
    refuse_result(reader, record_field(reader->tree->owner, "ResultInstrs"), "gives no value");
}

void give_results(ResultReader *reader) {
  const Model *model = reader->model;
  Outlets outlets = outlets_of_source(reader);
  const Instruction *own = instruction_of(model, reader->tree->owner);
  if (own)
    read_own_pattern(reader, own, outlets);
  else
    read_result_list(reader, outlets);
  FOR_EACH (const Outlet, outlet, outlets) {
    const Instruction *last = outlet->product.instruction;
    if (!outlet->product.reg_class) continue;
    const char *text = last ? format_string(model->arena, "the result of %s", last->name) : "";
    demand_type(reader, *outlet->wish.destination,
                (TypeDemand){.reg_class = outlet->product.reg_class,
                             .text = text,
                             .origin = last ? last->record : NULL,
                             .is_preference = !last});
  }
}

Product name_results(ResultReader *reader, const Value *set, Wish wish) {
  uint32_t count = dag_arguments(set).count - 1;
  const Value *tree = dag_arguments(set).items[count];
  Outlets outlets = {0};
  for (uint32_t i = 0; i < count; i++) {
    if (!dag_argument_name(set, i) || !instruction_of(reader->model, dag_head(tree)))
      return refuse_result(reader, set, "must be written (set $first, $second, (instruction ...))");
    PUSH(reader->model->arena, outlets, (Outlet){.wish = {.result = i}});
  }
  read_instruction(reader, tree, outlets);
  for (uint32_t i = 0; i < count; i++)
    bind_sources(reader->model, &reader->scope, dag_argument_name(set, i),
                 &outlets.items[i].product.source, 1);
  return deliver_product(reader, outlets.items[0].product, wish);
}
