// Calls of functions, intrinsics and inline assembly.
#include "input/ir/reader.h"

static void read_inline_assembly(Scanner *scanner, IrCall *call) {
  accept_word(scanner, WORD_SIDEEFFECT);
  call->aligns_stack = accept_word(scanner, WORD_ALIGNSTACK);
  call->is_in_other_dialect = accept_word(scanner, WORD_INTELDIALECT);
  call->template = read_string(scanner);
  expect_mark(scanner, ',');
  call->constraints = read_string(scanner);
}

// to label %next [label %a, label %b]
static void read_destinations(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  expect_word(scanner, WORD_TO, "'to'");
  push_value(reader, read_label(reader));
  expect_mark(scanner, '[');
  if (*scanner->at != ']') {
    do push_value(reader, read_label(reader));
    while (accept_mark(scanner, ','));
  }
  expect_mark(scanner, ']');
}

static const IrType *read_callee_space(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  if (scanner->word != WORD_ADDRSPACE) return reader->types->pointer;
  SourceOffset at = here(scanner);
  const IrType *pointer = pointer_type(reader->types, read_address_space(reader));
  if (pointer->shape.bits != reader->types->pointer->shape.bits)
    fail_reading(scanner, at, "a call through a pointer of %u bits is not supported",
                 pointer->shape.bits);
  return pointer;
}

// As in LLVM, what stands on the callee counts as if it stood on the call.
static void inherit_attributes(IrSignature *signature, const IrGlobal *callee) {
  IrTraits *traits = &signature->traits;
  traits->returns_twice |= callee->traits.returns_twice;
  traits->is_cold |= callee->traits.is_cold;
  traits->forbids_builtin |= callee->traits.forbids_builtin;
  if (!traits->call_refusal) traits->call_refusal = callee->traits.call_refusal;
  if (callee->kind != IR_FUNCTION || callee->type != signature->type) return;
  inherit_passing(&signature->result, &callee->result_passing);
  for (uint64_t i = 0; callee->passings && i < callee->type->count; i++)
    inherit_passing(&signature->parameters[i], &callee->passings[i]);
}

static IrValue *read_metadata_argument(Reader *reader) {
  IrValue *value = new_ir_value(reader, IR_UNDEF, reader->types->metadata);
  take_word(&reader->scanner);
  if (*reader->scanner.at == '!')
    skip_metadata(reader);
  else
    read_value(reader, read_sized_type(reader));
  return value;
}

static void read_argument(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  if (scanner->word == WORD_METADATA) {
    push_passing(reader, (IrPassing){0});
    push_value(reader, read_metadata_argument(reader));
    return;
  }
  if (accept_ellipsis(scanner))
    fail_reading(scanner, here(scanner),
                 "a musttail call that forwards variadic arguments is not supported");
  const IrType *type = read_value_type(reader);
  push_passing(reader, read_passing(reader, type));
  push_value(reader, read_value(reader, type));
}

// `written` is the function's type, or only its result's. The arguments are on the stack.
static const IrType *type_of_call(Reader *reader, const IrType *written, SourceOffset at) {
  const IrValueArray *arguments = &reader->value_stack;
  if (written->kind != IR_TYPE_FUNCTION) {
    FOR_EACH (IrValue *const, argument, *arguments)
      PUSH(reader->ir->module->arena, reader->type_stack, (*argument)->type);
    return function_type(reader, written, 0, false);
  }
  bool fits = written->is_variadic ? arguments->count >= written->count
                                   : arguments->count == written->count;
  for (uint64_t i = 0; fits && i < written->count; i++)
    fits = arguments->items[i]->type == written->fields[i];
  if (!fits)
    fail_reading(&reader->scanner, at, "the arguments do not fit the type %s",
                 spelled(reader, written));
  return written;
}

IrInstr *read_call(Reader *reader, Word first, const IrType **result) {
  Scanner *scanner = &reader->scanner;
  IrCall *call = NEW(scanner->arena, IrCall);
  IrSignature *signature = &call->signature;
  call->tail = first == WORD_TAIL       ? IR_MAY_TAIL
               : first == WORD_MUSTTAIL ? IR_MUST_TAIL
                                        : IR_NO_TAIL;
  reader->body->has_must_tail |= first == WORD_MUSTTAIL;
  if (first != WORD_CALL && first != WORD_CALLBR) expect_word(scanner, WORD_CALL, "'call'");
  skip_promises(reader);
  signature->convention = read_convention(reader);
  read_passing_attributes(reader, &signature->result);
  const IrType *pointer = read_callee_space(reader);
  SourceOffset at = here(scanner);
  const IrType *written = read_type(reader);
  *result = written->kind == IR_TYPE_FUNCTION ? written->element : written;
  if ((*result)->kind != IR_TYPE_VOID) require_value_type(reader, *result, at);

  IrValue *callee = NULL;
  if (accept_word(scanner, WORD_ASM))
    read_inline_assembly(scanner, call);
  else if (first == WORD_CALLBR)
    fail_reading(scanner, here(scanner), "a callbr is not supported, unless it is inline assembly");
  else
    callee = read_value(reader, pointer);
  expect_mark(scanner, '(');
  if (*scanner->at != ')') {
    do read_argument(reader);
    while (accept_mark(scanner, ','));
  }
  expect_mark(scanner, ')');
  signature->type = type_of_call(reader, written, at);
  signature->parameters = take_passings(reader);
  while (accept_trait(reader, &signature->traits)) continue;
  const IrGlobal *global =
      callee && callee->kind == IR_ADDRESS ? ir_global_of(reader->ir, callee->symbol) : NULL;
  if (global) inherit_attributes(signature, global);
  reader->body->calls_returns_twice |= signature->traits.returns_twice;
  if (signature->traits.call_refusal)
    fail_reading(scanner, at, "%s", signature->traits.call_refusal);
  if (*scanner->at == '[') {
    // Those of llvm.assume are promises, like the call itself.
    bool is_assumption =
        global && text_is(symbol_of(scanner->module, global->symbol)->name, "llvm.assume");
    if (!is_assumption) fail_reading(scanner, here(scanner), "operand bundles are not supported");
    skip_brackets(scanner);
  }

  call->argument_count = reader->value_stack.count;
  if (callee) push_value(reader, callee);
  if (first == WORD_CALLBR) read_destinations(reader);
  IrInstr *instr = instr_from_stack(reader, callee                 ? IR_CALL
                                            : first == WORD_CALLBR ? IR_ASM_BRANCH
                                                                   : IR_INLINE_ASM);
  instr->call = call;
  return instr;
}
