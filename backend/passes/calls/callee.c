// A function's own side of the convention: its arguments and its returns.
#include "passes/calls/layout.h"

static Register read_stack_argument(Builder *builder, const Place *place) {
  const Piece *piece = &place->piece;
  if (place->kind == PLACE_BYVAL)
    return stack_argument_address(builder, FRAME_INCOMING, place->offset, piece->byval_size);
  unsigned bytes = ((piece->is_indirect ? piece_bits(piece) : piece->width) + 7) / 8;
  Register address = stack_argument_address(builder, FRAME_INCOMING, place->offset, bytes);
  MemoryAccess access = access_at(stack_alignment(builder->function), place->offset);
  access.is_invariant = true;
  return build_load(builder, scalar(bytes * 8), address, access);
}

static Register argument_member(Builder *builder, Incoming *incoming, const Piece *piece) {
  Function *function = builder->function;
  if (piece->value == HIDDEN_POINTER)
    return incoming->sret = new_value(function, scalar(pointer_bits(function->module, 0)));
  const PassedValue *argument = &incoming->signature->arguments[piece->value];
  Register member = argument->members[piece->member].reg;
  if (argument->is_sret && !incoming->sret) incoming->sret = member;
  return member;
}

Incoming *lower_arguments(Builder *builder, const Signature *signature) {
  Arena *arena = builder->function->arena;
  Incoming *incoming = NEW(arena, Incoming);
  *incoming = (Incoming){.signature = signature, .layout = lay_out(builder, signature, 0)};
  const Assignment *arguments = &incoming->layout.arguments;
  const Place *places = arguments->places.items;
  uint32_t count = arguments->places.count;

  // The registers are all read first, before any code that could need one of them.
  Register *held = NEW_ARRAY(arena, Register, count);
  for (uint32_t i = 0; i < count; i++)
    if (places[i].kind == PLACE_REGISTER)
      held[i] = read_live_in(builder, places[i].reg, piece_bits(&places[i].piece));
  if (signature->is_variadic) save_unnamed_arguments(builder, incoming);
  for (uint32_t i = 0; i < count; i++)
    if (places[i].kind != PLACE_REGISTER) held[i] = read_stack_argument(builder, &places[i]);

  for (uint32_t i = 0, pieces = 0; i < count; i += pieces) {
    pieces = places_of_member(arguments, i);
    Register member = argument_member(builder, incoming, &places[i].piece);
    join_pieces(builder, member, &places[i], &held[i], pieces);
  }
  return incoming;
}

static void store_result(Builder *builder, const Incoming *incoming, const Member *members) {
  const PassedValue *result = &incoming->signature->result;
  for (uint32_t i = 0; i < result->member_count; i++) {
    uint32_t offset = result->members[i].offset;
    build_store(builder, members[i].reg, offset_address(builder, incoming->sret, offset),
                access_at(result->alignment, offset));
  }
}

void lower_return(Builder *builder, const Incoming *incoming, const Member *members) {
  const Layout *layout = &incoming->layout;
  if (layout->is_demoted) store_result(builder, incoming, members);

  const Place *places = layout->result.places.items;
  uint32_t count = layout->result.places.count;
  Operand *uses = NEW_ARRAY(builder->function->arena, Operand, count);
  for (uint32_t i = 0; i < count; i++) {
    const Piece *piece = &places[i].piece;
    Register member = layout->returns_sret ? incoming->sret : members[piece->member].reg;
    uses[i] = use_operand(piece_of_member(builder, piece, member));
  }
  for (uint32_t i = 0; i < count; i++) {
    build_copy(builder, places[i].reg, uses[i].reg);
    uses[i].reg = places[i].reg;
    uses[i].is_implicit = true;
  }
  build_instr(builder, TDB_G_RETURN, uses, count);
}
