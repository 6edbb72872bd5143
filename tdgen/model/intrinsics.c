#include "tdgen/model/intrinsics.h"

#include "tdgen/model/model.h"

// Types

static const ValueType *pointer_type(const Model *model, unsigned address_space) {
  const char *name =
      format_string(model->arena, "i%u", pointer_layout(&model->layout, address_space)->bits);
  return value_type_of(model, find_def(model->records, text_of(name)));
}

static IntrinsicOperand read_operand(const Model *model, const Record *def) {
  if (record_is_a(def, "LLVMAnyType"))
    return (IntrinsicOperand){def, TYPE_ANY, .is_overloaded = true};
  if (record_is_a(def, "LLVMMatchType"))
    return (IntrinsicOperand){def, .rule = record_is_a(def, "LLVMExtendedType")    ? TYPE_EXTENDED
                                           : record_is_a(def, "LLVMTruncatedType") ? TYPE_TRUNCATED
                                           : record_is_a(def, "LLVMVectorElementType") ? TYPE_LANE
                                                                                       : TYPE_SAME};
  if (record_is_a(def, "LLVMQualPointerType")) {
    uint8_t space = (uint8_t)int_field(model, def, "AddressSpace", 0, UINT8_MAX);
    return (IntrinsicOperand){def, TYPE_POINTER, pointer_type(model, space), .address_space = space,
                              .is_overloaded = flag_field(def, "IsOverloaded")};
  }
  const Record *type = record_is_a(def, "LLVMType") ? def_field(model, def, "VT") : def;
  return (IntrinsicOperand){def, TYPE_FIXED, .type = value_type_of(model, type)};
}

static bool is_known_to_ir(const ValueType *type) {
  return type && type->id && (type->lanes || !type->is_opaque);
}

bool admits_type(const IntrinsicOperand *operand, const ValueType *type) {
  if (operand->type || !is_known_to_ir(type)) return type == operand->type;
  return operand->rule != TYPE_ANY ||
         (flag_field(operand->record, is_float_type(type) ? "TakesFloats" : "TakesIntegers") &&
          (type->lanes || flag_field(operand->record, "TakesScalars")));
}

bool follows_from(const IntrinsicOperand *operand, const ValueType *type, const ValueType *other) {
  if (type->kind != other->kind) return false;
  switch (operand->rule) {
  case TYPE_EXTENDED: return type->lanes == other->lanes && type->bits == 2 * other->bits;
  case TYPE_TRUNCATED: return type->lanes == other->lanes && 2 * type->bits == other->bits;
  case TYPE_LANE: return !type->lanes && type->bits * other->lanes == other->bits;
  default: return type == other;
  }
}

static void find_followed_operand(const Model *model, Intrinsic *intrinsic,
                                  IntrinsicOperand *operand) {
  int64_t wanted = int_field(model, operand->record, "Number", 0, INT32_MAX);
  int overloaded = 0;
  for (unsigned i = 0; i < operand_count_of(intrinsic); i++) {
    const IntrinsicOperand *other = &intrinsic->operands[i];
    if (!other->is_overloaded || overloaded++ != wanted) continue;
    operand->other = (uint8_t)i;
    if (other->rule == TYPE_POINTER && operand->rule == TYPE_SAME)
      *operand = (IntrinsicOperand){operand->record, TYPE_POINTER, .type = other->type};
    return;
  }
  error_at(model, intrinsic->record,
           "%s follows its overloaded type %d, and has %d such as llvm_anyint_ty; they count "
           "from 0, through the results and then the arguments",
           record_name(intrinsic->record), (int)wanted, overloaded);
}

static void read_operands(const Model *model, Intrinsic *intrinsic) {
  const Record *def = intrinsic->record;
  RecordList results = def_list_field(model, def, "RetTypes");
  RecordList arguments = def_list_field(model, def, "ParamTypes");
  if (!fits_table(model, results.count, TDB_MAX_INTRINSIC_RESULTS, "results of an intrinsic",
                  def) ||
      !fits_table(model, arguments.count, TDB_MAX_INTRINSIC_ARGUMENTS, "arguments of an intrinsic",
                  def))
    return;
  intrinsic->result_count = (uint8_t)results.count;
  intrinsic->argument_count = (uint8_t)arguments.count;
  for (unsigned i = 0; i < operand_count_of(intrinsic); i++)
    intrinsic->operands[i] = read_operand(
        model, i < results.count ? results.items[i] : arguments.items[i - results.count]);
  for (unsigned i = 0; i < operand_count_of(intrinsic); i++) {
    IntrinsicOperand *operand = &intrinsic->operands[i];
    if (operand->rule >= TYPE_SAME)
      find_followed_operand(model, intrinsic, operand);
    else if (operand->rule != TYPE_ANY && !is_known_to_ir(operand->type))
      error_at(model, def,
               "%s has the type %s, which no value in LLVM IR has; use an integer, a float, a "
               "vector or llvm_ptr_ty",
               record_name(def), describe_record(model, operand->record));
  }
}

// Properties

static void read_immediate(const Model *model, Intrinsic *intrinsic, const Record *property) {
  const char *name = record_name(intrinsic->record);
  int index = (int)int_field(model, property, "ArgNo", 0, INT32_MAX);
  if (index >= intrinsic->argument_count) {
    error_at(model, intrinsic->record,
             "%s has ImmArg<ArgIndex<%d>>, and only %u argument%s; they count from 0", name, index,
             intrinsic->argument_count, intrinsic->argument_count == 1 ? "" : "s");
    return;
  }
  IntrinsicOperand *operand = &intrinsic->operands[intrinsic->result_count + index];
  operand->is_immediate = true;
  if (operand->rule != TYPE_FIXED || !is_integer_type(operand->type) || operand->type->lanes ||
      operand->type->bits > 64)
    error_at(model, intrinsic->record,
             "%s has ImmArg<ArgIndex<%d>> of the type %s; an immediate is one of i1 to i64", name,
             index, describe_record(model, operand->record));
}

static bool can_commute(const Intrinsic *intrinsic) {
  const IntrinsicOperand *a = &intrinsic->operands[intrinsic->result_count], *b = a + 1;
  if (intrinsic->argument_count < 2 || a->is_immediate || b->is_immediate) return false;
  if (a->rule == TYPE_ANY) return b->rule == TYPE_SAME && b->other == intrinsic->result_count;
  return a->rule == b->rule && a->type == b->type && a->other == b->other;
}

static void read_properties(const Model *model, Intrinsic *intrinsic) {
  const Record *def = intrinsic->record;
  RecordList properties = def_list_field(model, def, "IntrProperties");
  bool has_no_memory = false;
  FOR_EACH (const Record *const, property, properties) {
    if (record_is_a(*property, "ImmArg"))
      read_immediate(model, intrinsic, *property);
    else if (def_is(*property, "IntrNoMem"))
      has_no_memory = true;
    else if (def_is(*property, "IntrReadMem"))
      intrinsic->flags |= TDB_MAY_LOAD;
    else if (def_is(*property, "IntrWriteMem"))
      intrinsic->flags |= TDB_MAY_STORE;
    else if (def_is(*property, "IntrHasSideEffects"))
      intrinsic->flags |= TDB_SIDE_EFFECTS;
    else if (def_is(*property, "Commutative"))
      intrinsic->flags |= TDB_COMMUTABLE;
    else if (!record_is_a(*property, "UnusedPromise"))
      error_at(model, def, "%s has the property %s, which means nothing to tdgen; leave it out",
               record_name(def), describe_record(model, *property));
  }
  if (!has_no_memory && !(intrinsic->flags & ACCESS_FLAGS)) intrinsic->flags |= TDB_SIDE_EFFECTS;
  if (has_no_memory && intrinsic->flags & ACCESS_FLAGS)
    error_at(model, def, "%s has IntrNoMem, and also reads or writes memory; keep one of the two",
             record_name(def));
  if (intrinsic->flags & TDB_COMMUTABLE && !can_commute(intrinsic))
    error_at(model, def, "%s is Commutative, so its first two arguments must be values of one type",
             record_name(def));
  bool must_run = intrinsic->flags & (TDB_SIDE_EFFECTS | TDB_MAY_STORE);
  if (!must_run && !intrinsic->result_count)
    error_at(model, def, "%s has neither a result nor an effect; add IntrHasSideEffects",
             record_name(def));
  intrinsic->opcode = must_run                          ? TDB_G_INTRINSIC_W_SIDE_EFFECTS
                      : intrinsic->flags & TDB_MAY_LOAD ? TDB_G_INTRINSIC_READ_MEM
                                                        : TDB_G_INTRINSIC;
}

// Names

// It is written into LLVM IR, MIR and C as it stands.
static const char *read_name(const Model *model, const Record *def) {
  static const char BYTES[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
  const char *name = string_field(model, def, "LLVMName");
  if (!*name && text_starts_with(text_of(record_name(def)), "int_")) {
    char *derived = format_string(model->arena, "llvm.%s", record_name(def) + strlen("int_"));
    for (char *byte = derived; (byte = strchr(byte, '_'));) *byte = '.';
    name = derived;
  }
  if (!*name)
    error_at(model, def,
             "%s has no name in LLVM IR; call the def int_NAME, or give \"llvm.NAME\" as its last "
             "argument",
             describe_record(model, def));
  else if (!text_starts_with(text_of(name), "llvm.") || name[strspn(name, BYTES)] ||
           name[strlen(name) - 1] == '.' || strlen(name) > UINT8_MAX)
    error_at(model, def,
             "the name of %s must be \"llvm.\" and then letters, digits, dots and underscores, "
             "%d bytes at most",
             describe_record(model, def), UINT8_MAX);
  return name;
}

static void refuse_second_name(const Model *model, const Intrinsic *second, const Intrinsic *first,
                               const char *name) {
  error_at(model, second->record, "%s is called %s, and so is %s; rename one",
           describe_record(model, second->record), name, describe_record(model, first->record));
  note_at(model, first->record, "that is defined here");
}

void read_intrinsics(Model *model) {
  IntrinsicModel *intrinsics = model->intrinsics = NEW(model->arena, IntrinsicModel);
  RecordList defs = defs_derived_from(model->records, "Intrinsic");
  NameMap rows = {0};
  FOR_EACH (const Record *const, def, defs) {
    uint32_t errors_before = model->diagnostics->error_count;
    Intrinsic intrinsic = {*def, .name = read_name(model, *def)};
    read_operands(model, &intrinsic);
    if (model->diagnostics->error_count != errors_before) continue;
    read_properties(model, &intrinsic);
    uint32_t *row = name_map_slot(model->arena, &rows, text_of(intrinsic.name));
    if (*row)
      refuse_second_name(model, &intrinsic, &intrinsics->declared.items[*row - 1], intrinsic.name);
    set_entity(model, *def, ENTITY_INTRINSIC, intrinsics->declared.count);
    PUSH(model->arena, intrinsics->declared, intrinsic);
    *row = intrinsics->declared.count;
  }
}

const Intrinsic *intrinsic_of(const Model *model, const Record *def) {
  uint32_t row;
  return entity_row(model, def, ENTITY_INTRINSIC, &row) ? &model->intrinsics->declared.items[row]
                                                        : NULL;
}

// Overloads

static TdbValueType shape_of(const ValueType *type) {
  return (TdbValueType){(uint16_t)(type->lanes ? type->bits / type->lanes : type->bits),
                        type->lanes, type->kind};
}

const Overload *intern_overload(Model *model, const Intrinsic *intrinsic,
                                const ValueType *const *types) {
  IntrinsicModel *intrinsics = model->intrinsics;
  Overload overload = {intrinsic, .name = intrinsic->name};
  for (unsigned i = 0; i < operand_count_of(intrinsic); i++) {
    overload.types[i] = types[i];
    if (!intrinsic->operands[i].is_overloaded) continue;
    overload.name = format_string(model->arena, "%s.%s", overload.name,
                                  intrinsic->operands[i].rule == TYPE_POINTER
                                      ? "p0"
                                      : type_name(model->arena, shape_of(types[i])));
  }
  uint32_t *id = name_map_slot(model->arena, &intrinsics->ids, text_of(overload.name));
  if (*id) {
    const Overload *known = intrinsics->overloads.items[*id - 1];
    if (known->intrinsic == intrinsic) return known;
    refuse_second_name(model, intrinsic, known->intrinsic, overload.name);
  }
  *id = intrinsics->overloads.count + 1;
  fits_table(model, *id, UINT16_MAX - 1, "overloads of intrinsics", intrinsic->record);
  overload.id = (TdbIntrinsicId)*id;
  const Overload *kept = arena_copy(model->arena, &overload, sizeof overload);
  PUSH(model->arena, intrinsics->overloads, kept);
  return kept;
}

TdbIntrinsicOperand overload_operand(const Overload *overload, unsigned index) {
  const IntrinsicOperand *operand = &overload->intrinsic->operands[index];
  return (TdbIntrinsicOperand){.type = shape_of(overload->types[index]),
                               .is_pointer = operand->rule == TYPE_POINTER,
                               .is_immediate = operand->is_immediate,
                               .address_space = operand->address_space};
}

const char *overload_results_text(Arena *arena, const Overload *overload) {
  TdbIntrinsicOperand results[TDB_MAX_INTRINSIC_RESULTS];
  for (unsigned i = 0; i < overload->intrinsic->result_count; i++)
    results[i] = overload_operand(overload, i);
  return intrinsic_results_text(arena, results, overload->intrinsic->result_count);
}
