// COPY, INSERT_SUBREG and their kin in a pattern's result. They have no slots to give their
// classes.
#include "tdgen/patterns/result_reader.h"

// A holder that has the part, in the bank of `part` if that is known.
static const RegisterClass *class_with_index(const Model *model, TdbSubIndex index,
                                             const RegisterClass *part, const ValueType *type) {
  FOR_EACH (const Bank, bank, model->banks)
    FOR_EACH (const RegisterClass *const, holder, bank->holders) {
      if ((part && part->bank != bank) || (type && *holder != bank_holder(bank, type->bits)))
        continue;
      FOR_EACH (const TdbRegister, member, (*holder)->members)
        if (sub_register(model, *member, index)) return *holder;
    }
  return NULL;
}

static TdbSubIndex index_argument(ResultReader *reader, const Value *tree, uint32_t position) {
  const SubIndex *index =
      sub_index_of(reader->model, value_def(dag_arguments(tree).items[position]));
  if (!index) refuse_result(reader, tree, "needs a SubRegIndex after the part");
  return index ? index->id : 0;
}

static const RegisterClass *class_argument(ResultReader *reader, const Value *tree,
                                           uint32_t position) {
  const RegisterClass *reg_class =
      class_of(reader->model, value_def(dag_arguments(tree).items[position]));
  if (!reg_class) refuse_result(reader, tree, "needs a register class");
  return reg_class;
}

static Product add_standard(ResultReader *reader, const Value *tree, Wish wish,
                            const RegisterClass *reg_class, SourceArray inputs) {
  TdbOpcode opcode = shared_opcode_named(record_name(dag_head(tree)));
  if (!reg_class && reader->tree->is_typed && !wish.destination)
    return refuse_result(reader, tree, "is in no known class; state its type, as in (i64 ...)");
  SourceArray sources = {0};
  PUSH(reader->model->arena, sources, destination_for(reader, wish, reg_class));
  FOR_EACH (const TdbSource, input, inputs) PUSH(reader->model->arena, sources, *input);
  push_result_step(reader, opcode ? opcode : TDB_COPY, sources);
  return (Product){.source = sources.items[0], .reg_class = reg_class};
}

static void push_part(ResultReader *reader, TdbSource part, TdbSubIndex index,
                      const RegisterClass *whole, SourceArray *inputs) {
  Model *model = reader->model;
  const RegisterClass *of_part = whole ? class_of_parts(model, whole, index) : NULL;
  if (of_part) demand_type(reader, part, (TypeDemand){.reg_class = of_part, .is_preference = true});
  PUSH(model->arena, *inputs, part);
  TdbExprId number = constant_expr(model, index);
  PUSH(model->arena, *inputs, (TdbSource){TDB_FROM_EXPRESSION, .expression = number});
}

Product read_insertion(ResultReader *reader, const Value *tree, Wish wish) {
  TdbSubIndex index = index_argument(reader, tree, 2);
  Product part = read_result_argument(reader, tree, 1, (Wish){0});
  const RegisterClass *whole = wish.reg_class;
  if (!whole) whole = class_with_index(reader->model, index, part.reg_class, wish.type);
  if (!whole) whole = class_with_index(reader->model, index, NULL, wish.type);
  if (!whole) return refuse_result(reader, tree, "names a part that no register of its type has");
  SourceArray inputs = {0};
  read_result_operand(reader, tree, 0, (Wish){.reg_class = whole}, &inputs);
  push_part(reader, part.source, index, whole, &inputs);
  return add_standard(reader, tree, wish, whole, inputs);
}

Product read_reg_sequence(ResultReader *reader, const Value *tree, Wish wish) {
  const RegisterClass *whole = class_argument(reader, tree, 0);
  SourceArray inputs = {0};
  for (uint32_t i = 1; i + 1 < dag_arguments(tree).count && !reader->has_failed; i += 2) {
    TdbSubIndex index = index_argument(reader, tree, i + 1);
    Wish inner = {.reg_class = class_of_parts(reader->model, whole, index)};
    push_part(reader, read_result_argument(reader, tree, i, inner).source, index, whole, &inputs);
  }
  return add_standard(reader, tree, wish, whole, inputs);
}

Product read_extraction(ResultReader *reader, const Value *tree, Wish wish) {
  TdbSubIndex index = index_argument(reader, tree, 1);
  Product part = read_result_argument(reader, tree, 0, (Wish){0});
  if (reader->has_failed) return part;
  if (part.source.sub_index || part.source.kind == TDB_FROM_REGISTER) {
    const RegisterClass *whole = part.reg_class;
    TdbSource copy = new_temporary(&reader->result->recipe, whole);
    part = deliver_product(reader, part, (Wish){.destination = &copy});
  }
  const RegisterClass *of_part =
      part.reg_class ? class_of_parts(reader->model, part.reg_class, index) : NULL;
  part.source.sub_index = index;
  // Not every member need have the part, and the bank is then all that is known.
  Product product = {.source = part.source, .reg_class = of_part};
  if (!of_part && part.reg_class && part.reg_class->bank)
    product.reg_class =
        bank_holder(part.reg_class->bank, reader->model->sub_indices.items[index].bits);
  return deliver_product(reader, product, wish);
}

Product read_copy_result(ResultReader *reader, const Value *tree, Wish wish) {
  Product from = read_result_argument(reader, tree, 0, (Wish){0});
  const RegisterClass *to = dag_arguments(tree).count == 2 ? class_argument(reader, tree, 1)
                            : wish.reg_class               ? wish.reg_class
                                                           : from.reg_class;
  if (reader->has_failed) return from;
  SourceArray inputs = {0};
  PUSH(reader->model->arena, inputs, from.source);
  return add_standard(reader, tree, wish, to, inputs);
}

Product read_undefined_result(ResultReader *reader, const Value *tree, Wish wish) {
  return add_standard(reader, tree, wish,
                      wish.reg_class ? wish.reg_class : class_for_type(reader->model, wish.type),
                      (SourceArray){0});
}
