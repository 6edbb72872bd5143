// Which operations exist at which sizes. There are too many sizes to plan for each, so a key stands
// for a group of them, and is worked out at one of its sizes:
//
//   instruction               size group   variant         worked out as
//   mul of i32                32                           mul of i32
//   mul of i24                17 to 31                     mul of i31
//   mul of i1024              256, 512, ...                mul of i256
//   zext from i8 to i24       17 to 31     input of 8      zext from i8 to i31
//   setcc of i64 with SETLT   64           SETLT           the same
//
// Each opcode has an array with a row for every group and variant. The rows for what cannot be,
// such as fadd of 17 to 31 bits or zext from i32 to i8, have no opcode.
#include <stdlib.h>

#include "tdgen/legality/legality.h"
#include "tdgen/model/data_layout.h"
#include "tdgen/patterns/patterns.h"

static const unsigned GROUP_BITS[TDB_SIZE_GROUP_COUNT] = {1,  7,  8,   15,  16,  31, 32,
                                                          63, 64, 127, 128, 255, 256};

LegalKey *key_of(const LegalityModel *legality, TdbOpcode opcode, OperationTypes types) {
  const LegalKeys *keys = &legality->keys[opcode];
  OperationKey place = operation_key(opcode, types);
  LegalKey *key =
      keys->count ? &keys->items[place.size * keys->variant_count + place.variant] : NULL;
  return key && key->opcode ? key : NULL;
}

unsigned keyed_bits(const LegalKey *key) {
  KeyShape shape = key_shape(key->opcode);
  return shape == KEY_INPUT || shape == KEY_COMPARISON ? input_size(key->types)
                                                       : result_size(key->types);
}

static unsigned variant_count(KeyShape shape) {
  switch (shape) {
  case KEY_CONVERSION: return TDB_SIZE_GROUP_COUNT;
  case KEY_ACCESS: return 2 * TDB_SIZE_GROUP_COUNT;
  case KEY_COMPARISON: return TDB_CONDITION_COUNT;
  default: return 1;
  }
}

// A group of several sizes can hold both sides of an extension.
static OperationTypes widening(unsigned from_bits, unsigned to_bits) {
  if (to_bits > MAX_EXACT_BITS && from_bits > MAX_EXACT_BITS)
    while (to_bits <= from_bits) to_bits *= 2;
  else if (to_bits == from_bits && is_odd_group(size_group(from_bits)))
    from_bits--;
  return converting(from_bits, to_bits);
}

static OperationTypes types_at(TdbOpcode opcode, OperationKey place) {
  unsigned bits = GROUP_BITS[place.size], other = GROUP_BITS[place.variant % TDB_SIZE_GROUP_COUNT];
  const OperandShape *first = signature_of(opcode)->operands, *input = first + keyed_input(opcode);
  switch (key_shape(opcode)) {
  case KEY_CONVERSION:
    if (has_property(opcode, OPERATION_RESIZES_INTEGER)) return widening(other, bits);
    if (opcode == TDB_G_EXTRACT && place.size == TDB_HUGE && other == bits) other *= 2;
    return converting(other, bits);
  case KEY_ACCESS:
    return (OperationTypes){scalar_id(bits), scalar_id(other),
                            .is_atomic = place.variant >= TDB_SIZE_GROUP_COUNT};
  case KEY_COMPARISON:
    return (OperationTypes){scalar_id(1), scalar_id(bits), (TdbCondition)place.variant, false};
  default:
    other = input->relation == RELATION_PART ? bits / 2 : bits;
    return converting(input->fixed_bits ? input->fixed_bits : other,
                      first->fixed_bits ? first->fixed_bits : bits);
  }
}

static bool is_round(unsigned bits) { return bits == rounded_size(bits); }

static bool suits(const OperandShape *operand, unsigned bits, unsigned other_bits) {
  if (is_smaller_shape(operand) && bits >= other_bits) return false;
  return !(operand->reading == READS_FLOAT || operand->reading == READS_POINTER) ||
         (is_round(bits) && bits >= 16 && bits <= MAX_EXACT_BITS);
}

static bool exists(TdbOpcode opcode, const OperationSignature *signature, OperationTypes types) {
  unsigned input = keyed_input(opcode);
  if (key_shape(opcode) == KEY_UNSIZED) return result_size(types) == 1;
  if (!suits(&signature->operands[0], result_size(types), input_size(types)) ||
      (signature->input_count &&
       !suits(&signature->operands[input], input_size(types), result_size(types))))
    return false;
  switch (opcode) {
  case TDB_G_FCONSTANT: return result_size(types) <= 64;
  case TDB_G_BSWAP: return result_size(types) >= 16;
  case TDB_G_SCMP:
  case TDB_G_UCMP: return result_size(types) > 1;
  case TDB_G_ICMP: return INTEGER_CONDITIONS >> types.condition & 1;
  case TDB_G_FCMP: return FLOAT_CONDITIONS >> types.condition & 1;
  case TDB_G_MERGE_VALUES: return is_round(input_size(types)) && is_round(result_size(types));
  case TDB_G_EXTRACT:
    return is_round(result_size(types)) && input_size(types) == 2 * result_size(types);
  case TDB_G_LOAD:
  case TDB_G_STORE: return !types.is_atomic || is_round(result_size(types));
  default:
    return key_shape(opcode) != KEY_ACCESS || (types.is_atomic && is_round(result_size(types)));
  }
}

static bool is_required(const LegalityModel *legality, TdbOpcode opcode, OperationTypes types) {
  const OperationSignature *signature = signature_of(opcode);
  if (opcode == TDB_G_CONSTANT_POOL) return false;
  if (signature->operands[0].reading == READS_POINTER)
    return result_size(types) == legality->pointer_bits;
  return key_shape(opcode) != KEY_ACCESS || input_size(types) == legality->pointer_bits;
}

static void measure_classes(const Model *model, LegalityModel *legality) {
  legality->widest_integer = 8;
  FOR_EACH (const RegisterClass, reg_class, model->classes) {
    if (!reg_class->is_allocatable || reg_class->bits > MAX_EXACT_BITS) continue;
    if (!reg_class->types.count || !reg_class->types.items[0]->lanes)
      legality->class_sizes |= 1U << size_group(reg_class->bits);
    FOR_EACH (const ValueType *const, type, reg_class->types)
      if (is_integer_type(*type) && !(*type)->is_opaque &&
          (*type)->bits > legality->widest_integer && is_round((*type)->bits))
        legality->widest_integer = (*type)->bits;
  }
}

void list_keys(Model *model) {
  LegalityModel *legality = model->legality;
  legality->pointer_bits = default_pointer_bits(model);
  measure_classes(model, legality);
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++) {
    const OperationSignature *signature = signature_of(opcode);
    if (key_shape(opcode) == KEY_NONE) continue;
    LegalKeys *keys = &legality->keys[opcode];
    keys->variant_count = variant_count(key_shape(opcode));
    keys->count = TDB_SIZE_GROUP_COUNT * keys->variant_count;
    keys->items = NEW_ARRAY(model->arena, LegalKey, keys->count);
    for (uint32_t i = 0; i < keys->count; i++) {
      OperationKey place = {(TdbSizeGroup)(i / keys->variant_count), i % keys->variant_count};
      OperationTypes types = types_at(opcode, place);
      if (!exists(opcode, signature, types)) continue;
      keys->items[i] = (LegalKey){.opcode = opcode,
                                  .place = place,
                                  .types = types,
                                  .is_required = is_required(legality, opcode, types),
                                  .covered = EXPR_FALSE,
                                  .cost = UNREACHED};
    }
  }
}

static const char *describe_size(const Model *model, const OperandShape *operand, unsigned bits) {
  TdbSizeGroup group = size_group(bits);
  if (group == TDB_HUGE) return "i256 and its doubles";
  if (group == TDB_ODD_HUGE) return "the odd sizes above i128";
  if (is_odd_group(group))
    return format_string(model->arena, "i%u..i%u", GROUP_BITS[group - 1] + 1, GROUP_BITS[group]);
  return format_string(model->arena, "%c%u", operand->reading == READS_FLOAT ? 'f' : 'i', bits);
}

const char *describe_key(const Model *model, const LegalKey *key) {
  const OperationSignature *signature = signature_of(key->opcode);
  const char *name = operation_table[key->opcode].node;
  const char *result = describe_size(model, &signature->operands[0], result_size(key->types));
  const char *input =
      describe_size(model, &signature->operands[keyed_input(key->opcode)], input_size(key->types));
  switch (key_shape(key->opcode)) {
  case KEY_CONVERSION: return format_string(model->arena, "%s from %s to %s", name, input, result);
  case KEY_COMPARISON:
    return format_string(model->arena, "setcc of %s with %s", input,
                         condition_table[key->types.condition].name);
  case KEY_UNSIZED: return name;
  case KEY_INPUT: return format_string(model->arena, "%s of %s", name, input);
  default: break;
  }
  if (key->opcode == TDB_G_LOAD) name = key->types.is_atomic ? "atomic_load" : "load";
  if (key->opcode == TDB_G_STORE) name = key->types.is_atomic ? "atomic_store" : "store";
  return format_string(model->arena, "%s of %s", name, result);
}
