// Functions of the C library whose work is mostly less than that of calling them.
#include "mir/legality.h"
#include "mir/restrictions.h"
#include "translate/translator.h"

// The library is called only for a negative number, where it sets errno.
static Register inline_square_root(Translator *translator, const IrInstr *call, const char *name,
                                   unsigned bits) {
  Builder *builder = &translator->builder;
  Function *function = translator->function;
  const IrType *type = call->result->type;
  if (call->operand_count != 2 || call->operands[0]->type != type || type->kind != IR_TYPE_FLOAT ||
      type->shape.bits != bits || !is_selectable(function, TDB_G_FSQRT, giving(bits)))
    return NO_REGISTER;

  Register square = operand_register(translator, call, 0), zero = new_value(function, type->shape);
  Register root = build_unary(builder, TDB_G_FSQRT, type->shape, square);
  BUILD(builder, TDB_G_FCONSTANT, def_operand(zero), immediate_operand(0));
  Block *head = builder->block, *rest = new_part(translator), *negative = new_part(translator);
  negative->is_unlikely = true;
  build_branch(builder, build_compare(builder, TDB_G_FCMP, TDB_SETOLT, square, zero), negative,
               rest);

  enter_block(translator, negative);
  LibraryValue called = {new_value(function, type->shape), true, EXTEND_ANY};
  lower_library_call(builder, name, called, &(LibraryValue){square, true, EXTEND_ANY}, 1);
  build_jump(builder, rest);

  enter_block(translator, rest);
  Register result = new_value(function, type->shape);
  BUILD(builder, TDB_G_PHI, def_operand(result), use_operand(root), block_operand(head),
        use_operand(called.reg), block_operand(negative));
  return result;
}

// bcmp says only whether the bytes differ, and so does a comparison of two integers of their size.
static Register inline_comparison(Translator *translator, const IrInstr *call) {
  enum { MOST_BYTES = 32 };
  Builder *builder = &translator->builder;
  IrValue *const *arguments = call->operands;
  const IrType *pointer = translator->ir->types.pointer, *type = call->result->type;
  if (call->operand_count != 4 || arguments[0]->type != pointer || arguments[1]->type != pointer ||
      arguments[2]->kind != IR_NUMBER || type->kind != IR_TYPE_INTEGER ||
      !translator->function->restrictions->favours_misaligned)
    return NO_REGISTER;
  int64_t size = arguments[2]->number;
  if (size < 1 || size > MOST_BYTES) return NO_REGISTER;

  Register sides[2];
  for (uint32_t i = 0; i < 2; i++)
    sides[i] = build_load(builder, scalar(8 * (unsigned)size),
                          operand_register(translator, call, i), (MemoryAccess){0});
  Register differ = build_compare(builder, TDB_G_ICMP, TDB_SETNE, sides[0], sides[1]);
  return build_resize(builder, TDB_G_ZEXT, type->shape.bits, differ);
}

bool inline_known_function(Translator *translator, const IrInstr *call, const IrGlobal *callee) {
  const Module *module = translator->ir->module;
  const Symbol *symbol = symbol_of(module, callee->symbol);
  if (symbol->is_defined || !module->optimize || !call->result ||
      call->call->signature.traits.forbids_builtin ||
      translator->body->signature.traits.forbids_builtins_within ||
      call->call->tail == IR_MUST_TAIL)
    return false;
  Text name = symbol->name;
  Register result =
      text_equal(name, TEXT("sqrt"))    ? inline_square_root(translator, call, "sqrt", 64)
      : text_equal(name, TEXT("sqrtf")) ? inline_square_root(translator, call, "sqrtf", 32)
      : text_equal(name, TEXT("bcmp"))  ? inline_comparison(translator, call)
                                        : NO_REGISTER;
  if (result) bind(translator, call, result);
  return result;
}
