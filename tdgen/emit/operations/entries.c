#include "tdgen/emit/operations/entries.h"

#include "support/name_map.h"

typedef struct EntryReader {
  Arena *arena;
  Diagnostics *diagnostics;
  OperationEntry entry;
} EntryReader;

static void refuse(const EntryReader *reader, const char *fault) {
  report_error(reader->diagnostics, record_location(reader->entry.record), "%s %s",
               reader->entry.opcode, fault);
}

// Signatures

// What a class of constraint says. A subclass stands after its base.
typedef struct ConstraintClass {
  const char *name;
  OperandRole role;
  ValueReading reading;
  LaneRule lanes;
  TypeRelation relation;
} ConstraintClass;

static const ConstraintClass CONSTRAINTS[] = {
    {"SDTCisInt", .reading = READS_INTEGER},
    {"SDTCisFP", .reading = READS_FLOAT},
    {"SDTCisPtrTy", .reading = READS_POINTER, .lanes = LANES_NONE},
    {"SDTCisChoice", .lanes = LANES_SHARED_OR_NONE},
    {"SDTCisScalar", .lanes = LANES_NONE},
    {"SDTCisAnyLanes", .lanes = LANES_ANY},
    {"SDTCisVec", .lanes = LANES_SOME},
    {"SDTCisHalfOfVec", .lanes = LANES_SOME, .relation = RELATION_HALF_THE_LANES},
    {"SDTCisSameSizeAs", .relation = RELATION_SAME_SIZE},
    {"SDTCisEltOfVec", .lanes = LANES_NONE, .relation = RELATION_ELEMENT},
    {"SDTCisOpSmallerThanOp", .relation = RELATION_SMALLER},
    {"SDTCisWithin", .relation = RELATION_WITHIN},
    {"SDTCisPartOf", .relation = RELATION_PART},
    {"SDTCisRegister", .role = ROLE_REGISTER},
    {"SDTCisImmediate", .role = ROLE_NUMBER},
    {"SDTCisBitCount", .role = ROLE_BIT_COUNT},
    {"SDTCisBitOffset", .role = ROLE_BIT_OFFSET},
    {"SDTCisCondition", .role = ROLE_CONDITION},
    {"SDTCisOrdering", .role = ROLE_ORDERING},
    {"SDTCisSubRegIndex", .role = ROLE_SUB_INDEX},
    {"SDTCisLaneOrder", .role = ROLE_LANE_ORDER},
    {"SDTCisBlock", .role = ROLE_BLOCK},
    {"SDTCisSymbol", .role = ROLE_SYMBOL},
    {"SDTCisFrameObject", .role = ROLE_FRAME_OBJECT},
};

// A field that is missing gives 0.
static uint8_t small_field(const EntryReader *reader, const Record *record, const char *name,
                           unsigned limit) {
  uint64_t number = (uint64_t)value_int_or(record_field(record, name), 0);
  if (number <= limit) return (uint8_t)number;
  refuse(reader,
         format_string(reader->arena, "has a signature whose %s is not from 0 to %u", name, limit));
  return 0;
}

static void apply_constraint(EntryReader *reader, const Record *constraint, unsigned last) {
  OperandShape *operands = reader->entry.signature.operands;
  OperandShape *operand = &operands[small_field(reader, constraint, "OperandNum", last)];
  bool names_bigger = record_field(constraint, "BigOperandNum");
  uint8_t other =
      small_field(reader, constraint, names_bigger ? "BigOperandNum" : "OtherOperandNum", last);
  if (record_is_a(constraint, "SDTCisSameAs")) *operand = operands[other];
  const Record *type = value_def(record_field(constraint, "VT"));
  if (type) operand->fixed_bits = (uint16_t)value_int_or(record_field(type, "Size"), 0);
  for (const ConstraintClass *row = CONSTRAINTS; row < CONSTRAINTS + COUNT_OF(CONSTRAINTS); row++) {
    if (!record_is_a(constraint, row->name)) continue;
    if (row->role) operand->role = row->role;
    if (row->reading) operand->reading = row->reading;
    if (row->lanes) operand->lanes = row->lanes;
    if (row->relation) operand->relation = row->relation;
    if (row->relation) operand->related = other;
    if (row->relation == RELATION_ELEMENT || row->relation == RELATION_HALF_THE_LANES)
      operands[other].lanes = LANES_SOME;
  }
}

static void read_signature(EntryReader *reader) {
  enum { MAX_RESULTS = 2, MAX_INPUTS = 3 };
  const Record *profile = value_def(record_field(reader->entry.record, "TypeProfile"));
  OperationSignature *signature = &reader->entry.signature;
  signature->result_count = small_field(reader, profile, "NumResults", MAX_RESULTS);
  signature->input_count = small_field(reader, profile, "NumOperands", MAX_INPUTS);
  signature->repeated_inputs =
      small_field(reader, profile, "RepeatedInputs", signature->input_count);
  signature->least_inputs = small_field(reader, profile, "LeastInputs", signature->input_count);
  signature->repeats_result = record_is_a(profile, "SDTRepeatedResult");

  uint8_t count = signature->result_count + signature->input_count;
  for (uint8_t i = 0; i < count; i++)
    signature->operands[i] = (OperandShape){.role = ROLE_VALUE, .same_as = i};
  ValueList constraints = value_list(record_field(profile, "Constraints"));
  FOR_EACH (const Value *const, constraint, constraints)
    apply_constraint(reader, value_def(*constraint), count ? count - 1 : 0);
  const Record *held = value_def(record_field(reader->entry.record, "Holds"));
  if (held) apply_constraint(reader, held, 1);
}

static bool has_operand(const OperationSignature *signature, OperandRole role,
                        ValueReading reading) {
  for (unsigned i = 0; i < MAX_SIGNATURE_OPERANDS; i++)
    if (signature->operands[i].role == role &&
        (!reading || signature->operands[i].reading == reading))
      return true;
  return false;
}

// Properties

typedef struct PropertyDef {
  const char *name;
  const char *flag, *property; // what it is in C, if anything
} PropertyDef;

static const PropertyDef PROPERTIES[] = {
    {"SDNPCommutative", .flag = "TDB_COMMUTABLE"},
    {"SDNPMayLoad", .flag = "TDB_MAY_LOAD"},
    {"SDNPMayStore", .flag = "TDB_MAY_STORE"},
    {"SDNPSideEffect", .flag = "TDB_SIDE_EFFECTS"},
    {"SDNPTerminator", .flag = "TDB_TERMINATOR"},
    {"SDNPBranch", .flag = "TDB_BRANCH"},
    {"SDNPIndirectBranch", .flag = "TDB_INDIRECT_BRANCH"},
    {"SDNPBarrier", .flag = "TDB_BARRIER"},
    {"SDNPCall", .flag = "TDB_CALL"},
    {"SDNPReturn", .flag = "TDB_RETURN"},
    {"SDNPRematerializable", .flag = "TDB_REMATERIALIZABLE"},
    {.name = "SDNPNeedsNoRules"},
    {"SDNPLeaf", .property = "OPERATION_LEAF"},
    {"SDNPAtomic", .property = "OPERATION_ATOMIC"},
    {"SDNPBlockAccess", .property = "OPERATION_BLOCK_ACCESS"},
    {"SDNPDivides", .property = "OPERATION_DIVIDES"},
    {"SDNPShifts", .property = "OPERATION_SHIFTS"},
    {"SDNPFolded", .property = "OPERATION_FOLDED"},
    {"SDNPReadsUpperBits", .property = "OPERATION_READS_UPPER_BITS"},
    {"SDNPMovesBitsDown", .property = "OPERATION_MOVES_BITS_DOWN"},
};

static bool states(const OperationEntry *entry, const char *property) {
  ValueList stated = value_list(record_field(entry->record, "Properties"));
  FOR_EACH (const Value *const, value, stated)
    if (value_def(*value) && !strcmp(record_name(value_def(*value)), property)) return true;
  return false;
}

static void read_properties(EntryReader *reader) {
  OperationEntry *entry = &reader->entry;
  uint32_t known = 0;
  for (const PropertyDef *row = PROPERTIES; row < PROPERTIES + COUNT_OF(PROPERTIES); row++) {
    if (!states(entry, row->name)) continue;
    known++;
    if (row->flag) PUSH(reader->arena, entry->flags, row->flag);
    if (row->property) PUSH(reader->arena, entry->properties, row->property);
  }
  if (known != value_list(record_field(entry->record, "Properties")).count)
    refuse(reader, "lists a property twice, or one that the engine does not know");
}

static bool resizes(const OperationSignature *signature, ValueReading reading) {
  const OperandShape *operands = signature->operands;
  return operands[0].reading == reading && operands[1].reading == reading &&
         (operands[0].relation == RELATION_SMALLER || operands[1].relation == RELATION_SMALLER);
}

static void derive_properties(EntryReader *reader) {
  OperationEntry *entry = &reader->entry;
  const OperationSignature *signature = &entry->signature;
  bool has_effect = entry->flags.count > states(entry, "SDNPCommutative");
  const struct {
    bool holds;
    const char *property;
  } derived[] = {
      {signature->result_count && !has_effect && !has_operand(signature, ROLE_BLOCK, READS_ANY),
       "OPERATION_PURE"},
      {resizes(signature, READS_INTEGER), "OPERATION_RESIZES_INTEGER"},
      {resizes(signature, READS_FLOAT), "OPERATION_RESIZES_FLOAT"},
      {has_operand(signature, ROLE_VALUE, READS_FLOAT), "OPERATION_HAS_FLOATS"},
  };
  for (size_t i = 0; i < COUNT_OF(derived); i++)
    if (derived[i].holds) PUSH(reader->arena, entry->properties, derived[i].property);
}

// Keys

// Whether the size of that operand follows from no other's.
static bool has_own_size(const OperationSignature *signature, unsigned index) {
  const OperandShape *operand = &signature->operands[index];
  return operand->role == ROLE_VALUE && operand->same_as == index && !operand->fixed_bits &&
         operand->relation != RELATION_PART;
}

// A key has room for two sizes: that of operand 0, and that of an address or of the first input.
static KeyShape derive_key(EntryReader *reader) {
  OperationEntry *entry = &reader->entry;
  const OperationSignature *signature = &entry->signature;
  if (states(entry, "SDNPNeedsNoRules")) return KEY_NONE;
  bool is_access = states(entry, "SDNPMayLoad") || states(entry, "SDNPMayStore");
  unsigned second = entry->keyed_input = is_access ? 1 : signature->result_count;
  for (unsigned i = 1; i < MAX_SIGNATURE_OPERANDS; i++)
    if (i != second && has_own_size(signature, i))
      refuse(reader, "has a size that legality cannot depend on; tie each operand after the first "
                     "input to another with SDTCisSameAs, or fix it with SDTCisVT");
  if (is_access) return KEY_ACCESS;
  if (has_operand(signature, ROLE_CONDITION, READS_ANY)) return KEY_COMPARISON;
  if (!has_operand(signature, ROLE_VALUE, READS_ANY)) return KEY_UNSIZED;
  if (!signature->result_count || !has_own_size(signature, 0))
    return has_own_size(signature, second) ? KEY_INPUT : KEY_RESULT;
  return has_own_size(signature, second) ? KEY_CONVERSION : KEY_RESULT;
}

// Entries

// They are written into C, as names and as strings.
static void check_names(const EntryReader *reader) {
  static const char OPCODE_BYTES[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  static const char IR_BYTES[] = "abcdefghijklmnopqrstuvwxyz0123456789_.";
  static const char *const IR_FIELDS[] = {"InstructionName", "IntrinsicName", "ReductionName"};
  const char *opcode = reader->entry.opcode;
  if (!*opcode || opcode[strspn(opcode, OPCODE_BYTES)])
    refuse(reader, "cannot be an opcode; use capitals, digits and underscores");
  for (size_t i = 0; i < COUNT_OF(IR_FIELDS); i++) {
    const char *name = value_string(record_field(reader->entry.record, IR_FIELDS[i]));
    if (name && name[strspn(name, IR_BYTES)])
      refuse(reader, "has a name in IR with more than small letters, digits, dots and underscores");
  }
}

// Whether its result and its one or two inputs are numbers of one type.
static bool is_arithmetic(const OperationSignature *signature) {
  const OperandShape *operands = signature->operands;
  if (signature->result_count != 1 || !operands[0].reading || operands[0].fixed_bits) return false;
  for (unsigned i = 1; i <= signature->input_count; i++)
    if (operands[i].role != ROLE_VALUE || operands[i].same_as) return false;
  return signature->input_count == 1 || signature->input_count == 2;
}

static bool is_conversion(const OperationSignature *signature) {
  return signature->result_count == 1 && signature->input_count == 1 &&
         has_own_size(signature, 0) && has_own_size(signature, 1) &&
         signature->operands[0].reading && signature->operands[1].reading;
}

// What the entry asks of the reader, the translator and the simplifier, they must be able to do.
static void check_promises(const EntryReader *reader) {
  const OperationEntry *entry = &reader->entry;
  const OperationSignature *signature = &entry->signature;
  if (entry->key != KEY_NONE && record_is_anonymous(entry->record))
    refuse(reader, "needs a name, since only a pattern or a lowering can make it legal");
  if (entry->key == KEY_ACCESS && record_is_a(entry->record, "IRIntrinsic"))
    refuse(reader, "accesses memory, so its intrinsic needs code in the translator");
  if (record_is_a(entry->record, "IRInstruction") && !is_arithmetic(signature) &&
      !is_conversion(signature) && !record_is_a(entry->record, "GenericAtomicUpdate"))
    refuse(reader, "is neither arithmetic nor a cast, so its instruction needs code in the reader");
  if (record_is_a(entry->record, "IRReduction") &&
      (!is_arithmetic(signature) || signature->input_count != 2))
    refuse(reader, "cannot combine lanes; that takes two inputs of the result's type");
  if (states(entry, "SDNPFolded") && !is_arithmetic(signature))
    refuse(reader, "cannot be folded; that takes one or two inputs of the result's type");
}

OperationEntries read_operation_entries(const Records *records) {
  EntryReader reader = {records_arena(records), records_diagnostics(records), {0}};
  OperationEntries entries = {0}, generic = {0};
  NameMap opcodes = {0};
  RecordList defs = defs_derived_from(records, "EngineOp");
  FOR_EACH (const Record *const, def, defs) {
    const char *opcode = value_string(record_field(*def, "Opcode"));
    reader.entry = (OperationEntry){.record = *def, .opcode = opcode ? opcode : ""};
    check_names(&reader);
    uint32_t *uses = name_map_slot(reader.arena, &opcodes, text_of(reader.entry.opcode));
    if ((*uses)++) refuse(&reader, "is defined already; for a further name, use SDNode");
    read_signature(&reader);
    read_properties(&reader);
    reader.entry.is_generic = record_is_a(*def, "GenericOp");
    if (reader.entry.is_generic) {
      derive_properties(&reader);
      reader.entry.key = derive_key(&reader);
    }
    check_promises(&reader);
    OperationEntries *list = reader.entry.is_generic ? &generic : &entries;
    PUSH(reader.arena, *list, reader.entry);
  }
  FOR_EACH (const OperationEntry, entry, generic) PUSH(reader.arena, entries, *entry);
  return entries;
}
