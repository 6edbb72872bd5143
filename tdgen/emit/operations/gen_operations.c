#include "tdgen/emit/operations/gen_operations.h"

#include "tdgen/emit/operations/entries.h"

static const char NOTICE[] = "// Generated from td/tdgen/Operations.td. Edit that, and run make.\n";

static void put_union(Buffer *out, ConstantNames names) {
  if (!names.count) put_char(out, '0');
  for (uint32_t i = 0; i < names.count; i++)
    put_format(out, "%s%s", i ? " | " : "", names.items[i]);
}

// tdbackend/tables/opcodes.def

static void put_opcodes(Buffer *out, OperationEntries entries) {
  put_string(out, NOTICE);
  put_string(out, "// The instructions that every target has: OPCODE(name, results, flags).\n\n");
  FOR_EACH (const OperationEntry, entry, entries) {
    const OperationSignature *signature = &entry->signature;
    if (entry->is_generic && (entry == entries.items || !entry[-1].is_generic))
      put_format(out, "\n#define TDB_FIRST_GENERIC_OPCODE TDB_%s\n", entry->opcode);
    put_format(out, "OPCODE(%s, %u, ", entry->opcode,
               signature->repeats_result ? 0 : signature->result_count);
    put_union(out, entry->flags);
    put_string(out, ")\n");
  }
}

// The table that support/operations.h declares

#define NAMED(constant) [constant] = #constant

static const char *const ROLES[] = {
    NAMED(ROLE_VALUE),      NAMED(ROLE_REGISTER),  NAMED(ROLE_NUMBER),       NAMED(ROLE_BIT_COUNT),
    NAMED(ROLE_BIT_OFFSET), NAMED(ROLE_CONDITION), NAMED(ROLE_ORDERING),     NAMED(ROLE_SUB_INDEX),
    NAMED(ROLE_BLOCK),      NAMED(ROLE_SYMBOL),    NAMED(ROLE_FRAME_OBJECT), NAMED(ROLE_LANE_ORDER),
};
static const char *const READINGS[] = {NAMED(READS_INTEGER), NAMED(READS_FLOAT),
                                       NAMED(READS_POINTER)};
static const char *const LANES[] = {NAMED(LANES_SHARED_OR_NONE), NAMED(LANES_NONE),
                                    NAMED(LANES_ANY), NAMED(LANES_SOME)};
static const char *const RELATIONS[] = {NAMED(RELATION_SMALLER), NAMED(RELATION_WITHIN),
                                        NAMED(RELATION_PART),    NAMED(RELATION_SAME_SIZE),
                                        NAMED(RELATION_ELEMENT), NAMED(RELATION_HALF_THE_LANES)};
static const char *const KEYS[] = {
    NAMED(KEY_NONE),  NAMED(KEY_RESULT),     NAMED(KEY_CONVERSION), NAMED(KEY_ACCESS),
    NAMED(KEY_INPUT), NAMED(KEY_COMPARISON), NAMED(KEY_UNSIZED),
};

static void put_operand(Buffer *out, const OperandShape *operand) {
  put_format(out, "      {.role = %s", ROLES[operand->role]);
  if (operand->role == ROLE_VALUE || operand->same_as)
    put_format(out, ", .same_as = %u", operand->same_as);
  if (operand->reading) put_format(out, ", .reading = %s", READINGS[operand->reading]);
  if (operand->fixed_bits) put_format(out, ", .fixed_bits = %u", operand->fixed_bits);
  if (operand->lanes) put_format(out, ", .lanes = %s", LANES[operand->lanes]);
  if (operand->relation)
    put_format(out, ", .relation = %s, .related = %u", RELATIONS[operand->relation],
               operand->related);
  put_string(out, "},\n");
}

static void put_signature(Buffer *out, const OperationSignature *signature) {
  put_format(out, "    .signature = {.result_count = %u, .input_count = %u",
             signature->result_count, signature->input_count);
  if (signature->repeated_inputs)
    put_format(out, ", .repeated_inputs = %u, .least_inputs = %u", signature->repeated_inputs,
               signature->least_inputs);
  if (signature->repeats_result) put_string(out, ", .repeats_result = true");
  if (signature->operands[0].role) {
    put_string(out, ", .operands = {\n");
    for (unsigned i = 0; i < MAX_SIGNATURE_OPERANDS && signature->operands[i].role; i++)
      put_operand(out, &signature->operands[i]);
    put_string(out, "    }");
  }
  put_string(out, "},\n");
}

static void put_name(Buffer *out, const char *member, const char *name) {
  if (name) put_format(out, "    .%s = \"%s\",\n", member, name);
}

static void put_row(Buffer *out, const OperationEntry *entry) {
  const Record *record = entry->record;
  put_format(out, "  [TDB_%s] = {\n", entry->opcode);
  put_signature(out, &entry->signature);
  put_name(out, "node", record_is_anonymous(record) ? NULL : record_name(record));
  put_name(out, "instruction", value_string(record_field(record, "InstructionName")));
  put_name(out, "intrinsic", value_string(record_field(record, "IntrinsicName")));
  put_name(out, "reduction", value_string(record_field(record, "ReductionName")));
  int64_t flag;
  if (value_as_int(record_field(record, "IntrinsicFlag"), &flag))
    put_format(out, "    .intrinsic_flag = %s,\n", flag ? "WITH_TRUE_FLAG" : "WITH_FALSE_FLAG");
  const Record *update = value_def(record_field(record, "Update"));
  if (update)
    put_format(out, "    .update = TDB_%s,\n", value_string(record_field(update, "Opcode")));
  if (value_int_or(record_field(record, "InvertsUpdate"), 0))
    put_string(out, "    .inverts_update = true,\n");
  put_string(out, "  },\n");
}

static void put_table(Buffer *out, OperationEntries entries) {
  put_string(out, NOTICE);
  put_string(out, "#include \"support/operations.h\"\n\n"
                  "const OperationTraits operation_traits[TDB_FIRST_TARGET_OPCODE] = {\n");
  FOR_EACH (const OperationEntry, entry, entries) {
    put_format(out, "  [TDB_%s] = {", entry->opcode);
    put_union(out, entry->properties);
    put_format(out, ", %s, %u},\n", KEYS[entry->key], entry->keyed_input);
  }
  put_string(out, "};\n\nconst OperationInfo operation_table[TDB_FIRST_TARGET_OPCODE] = {\n");
  FOR_EACH (const OperationEntry, entry, entries) put_row(out, entry);
  put_string(out, "};\n");
}

void gen_operations(const Job *job) {
  bool wants_table = !strcmp(job->argument, "table");
  if (!wants_table && strcmp(job->argument, "opcodes") != 0) {
    report_error(job->diagnostics, NOWHERE,
                 "--gen-operations has no part '%s'; it has opcodes and table", job->argument);
    return;
  }
  OperationEntries entries = read_operation_entries(job->records);
  if (!entries.count)
    report_error(job->diagnostics, NOWHERE, "there is no EngineOp; include \"tdgen/Target.td\"");
  if (!job->diagnostics->error_count)
    (wants_table ? put_table : put_opcodes)(&job->output->buffer, entries);
}
