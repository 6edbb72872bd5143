// The stack protector: a secret word above the function's objects, checked before it returns.
#include "mir/settings.h"
#include "tdbackend/tables/frame.h"
#include "translate/translator.h"

static bool holds_array(const IrType *type) {
  for (uint64_t i = 0; type->kind == IR_TYPE_STRUCT && i < type->count; i++)
    if (holds_array(type->fields[i])) return true;
  return type->kind == IR_TYPE_ARRAY;
}

static bool may_be_overrun(const Translator *translator, const IrInstr *object) {
  const IrValue *count = object->operands[0];
  if (count->kind != IR_NUMBER || count->number != 1 || holds_array(object->type)) return true;
  return translator->body->signature.traits.protection == IR_PROTECT_ADDRESSED &&
         local_of(translator, object->result)->address_uses < object->result->use_count;
}

static bool needs_guard(const Translator *translator) {
  IrProtection protection = translator->body->signature.traits.protection;
  if (protection == IR_PROTECT_NOTHING) return false;
  FOR_EACH (IrBlock *const, block, translator->body->blocks)
    for (const IrInstr *instr = (*block)->first; instr; instr = instr->next)
      if (instr->operation == IR_ALLOCA && may_be_overrun(translator, instr)) return true;
  return protection == IR_PROTECT_ALWAYS;
}

// Volatile, so that the secret is read again and never waits in a spill slot.
static MemoryAccess guard_access(Type word) {
  return (MemoryAccess){.alignment_log2 = (uint8_t)__builtin_ctz(word.bits / 8U),
                        .is_volatile = true};
}

static Register load_secret(Translator *translator, Type word) {
  Builder *builder = &translator->builder;
  const Function *function = translator->function;
  const TdbFrameTables *frame = function->target->frame;
  Register address;
  if (holds_for_features(function->target, frame->has_thread_guard, function->features)) {
    address = build_binary_constant(builder, TDB_G_ADD, make_thread_pointer(translator),
                                    frame->thread_guard_offset);
  } else {
    SymbolId secret =
        intern_symbol(translator->function->module, TEXT("__stack_chk_guard"), SYMBOL_EXTERNAL);
    address = build_symbol_address(builder, word, secret);
  }
  return build_load(builder, word, address, guard_access(word));
}

void place_stack_guard(Translator *translator) {
  if (!needs_guard(translator)) return;
  Type word = translator->ir->types.pointer->shape;
  FrameObject guard = {.kind = FRAME_GUARD, .alignment = word.bits / 8U, .size = word.bits / 8U};
  translator->has_guard = true;
  translator->guard = new_frame_object(translator->function, guard);
  Register secret = load_secret(translator, word);
  build_store(&translator->builder, secret,
              build_frame_address(&translator->builder, translator->guard), guard_access(word));
}

void check_stack_guard(Translator *translator) {
  if (!translator->has_guard) return;
  Builder *builder = &translator->builder;
  Type word = translator->ir->types.pointer->shape;
  Register kept = build_load(builder, word, build_frame_address(builder, translator->guard),
                             guard_access(word));
  Register differ =
      build_compare(builder, TDB_G_ICMP, TDB_SETNE, kept, load_secret(translator, word));
  Block *intact = new_part(translator), *smashed = new_part(translator);
  smashed->is_unlikely = true;
  build_branch(builder, differ, smashed, intact);
  enter_block(translator, smashed);
  lower_library_call(builder, "__stack_chk_fail", (LibraryValue){0}, NULL, 0);
  enter_block(translator, intact);
}
