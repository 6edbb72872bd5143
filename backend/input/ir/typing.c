// The typing rules that instructions and constant expressions share.
#include "input/ir/reader.h"

bool is_cast(Word word) {
  TdbOpcode opcode = operation_of_word(word);
  return !opcode || signature_of(opcode)->operands[1].same_as != 0;
}

typedef struct CastRule {
  TdbOpcode opcode;
  IrTypeKind from, to;
} CastRule;

static CastRule rule_of_cast(Word cast) {
  TdbOpcode opcode = operation_of_word(cast);
  const OperandShape *operands = signature_of(opcode)->operands;
  switch (cast) {
  case WORD_PTRTOINT: return (CastRule){TDB_G_ZEXT, IR_TYPE_POINTER, IR_TYPE_INTEGER};
  case WORD_INTTOPTR: return (CastRule){TDB_G_ZEXT, IR_TYPE_INTEGER, IR_TYPE_POINTER};
  case WORD_ADDRSPACECAST:
  case WORD_BITCAST: return (CastRule){TDB_G_BITCAST, IR_TYPE_POINTER, IR_TYPE_POINTER};
  default:
    return (CastRule){opcode, kind_read(operands[1].reading), kind_read(operands[0].reading)};
  }
}

static bool allows_cast(Word cast, CastRule rule, const IrType *from, const IrType *to) {
  const IrType *from_lane = lane_type(from), *to_lane = lane_type(to);
  if (!is_scalar(from_lane) || !is_scalar(to_lane)) return false;
  if (cast == WORD_BITCAST) {
    bool has_pointer = from_lane->kind == IR_TYPE_POINTER || to_lane->kind == IR_TYPE_POINTER;
    return total_bits(from->shape) == total_bits(to->shape) &&
           (!has_pointer || from_lane == to_lane);
  }
  const OperandShape *operands = signature_of(operation_of_word(cast))->operands;
  return from->shape.lanes == to->shape.lanes && from_lane->kind == rule.from &&
         to_lane->kind == rule.to &&
         (!is_smaller_shape(&operands[0]) || to->shape.bits < from->shape.bits) &&
         (!is_smaller_shape(&operands[1]) || from->shape.bits < to->shape.bits);
}

TdbOpcode cast_opcode(Reader *reader, SourceOffset at, Word cast, const IrType *from,
                      const IrType *to) {
  CastRule rule = rule_of_cast(cast);
  if (!allows_cast(cast, rule, from, to))
    fail_reading(&reader->scanner, at, "this cast cannot turn %s into %s", spelled(reader, from),
                 spelled(reader, to));
  // Such a cast needs to know where one address space lies in the other.
  if (cast == WORD_ADDRSPACECAST && from->shape.bits != to->shape.bits)
    fail_reading(&reader->scanner, at,
                 "addrspacecast between pointers of different sizes is not supported");
  return rule.opcode;
}

const IrType *indexed_type(Reader *reader, SourceOffset at, const IrType *type,
                           const IrValue *index) {
  if (type->kind < IR_TYPE_VECTOR) fail_type(reader, at, "an aggregate to index", type);
  if (type->kind != IR_TYPE_STRUCT) return type->element;
  if (index->kind != IR_NUMBER) refuse_expression(reader, index, "an index into a struct");
  if (index->kind == IR_SPLAT) index = index->elements[0];
  uint64_t field = index->kind == IR_NUMBER ? (uint64_t)index->number
                   : index->kind == IR_ZERO ? 0
                                            : UINT64_MAX;
  if (field >= type->count)
    fail_reading(&reader->scanner, at, "an index into %s must be a constant below %llu",
                 spelled(reader, type), (unsigned long long)type->count);
  return type->fields[field];
}

void skip_promises(Reader *reader) {
  while (reader->scanner.word == WORD_PROMISE) take_word(&reader->scanner);
}
