// Vector loads and stores that leave some lanes out. Such a lane goes to a scratch slot instead of
// its own address, so there is no branch.
#include "translate/translator.h"

Register access_masked(Translator *translator, const IrInstr *call) {
  Builder *builder = &translator->builder;
  bool is_load = call->call->signature.type->element->kind != IR_TYPE_VOID;
  const IrValue *vector = call->operands[is_load ? 2 : 0], *place = call->operands[!is_load];
  Type type = vector->type->shape;
  if (!type.lanes || type.bits % 8 || lane_type(place->type)->address_space)
    REFUSE(translator, "a masked access is not supported but to whole bytes in address space 0");

  Register values = register_of(translator, vector), addresses = register_of(translator, place);
  Register mask = operand_register(translator, call, is_load ? 1 : 2);
  FrameObject slot = {.kind = FRAME_LOCAL, .alignment = 8, .size = type.bits / 8U};
  Register scratch = build_frame_address(builder, new_frame_object(translator->function, slot));
  Register *lanes = new_registers(translator, type.lanes);
  for (unsigned lane = 0; lane < type.lanes; lane++) {
    Register own = place->type->shape.lanes
                       ? extract_lane(translator, addresses, lane)
                       : build_binary_constant(builder, TDB_G_ADD, addresses, lane * type.bits / 8);
    Register is_on = extract_lane(translator, mask, lane);
    Register address = build_select(builder, is_on, own, scratch);
    Register value = extract_lane(translator, values, lane);
    if (is_load)
      lanes[lane] =
          build_select(builder, is_on,
                       build_load(builder, scalar(type.bits), address, (MemoryAccess){0}), value);
    else
      build_store(builder, value, address, (MemoryAccess){0});
  }
  return is_load ? make_vector(translator, type, lanes) : NO_REGISTER;
}
