// Each pattern becomes a list of questions. The lists of one root operation, the best first, are
// merged into a tree where they start alike, and that is laid out in rows. A row that passes leads
// to the next. For ADDI (add R:$a, uimm8:$n), ADDL (add R:$a, imm:$n) and ADD (add R:$a, R:$b):
//
//   row                                              otherwise
//   1   slot 0, the result, has 32 bits              no match
//   2    slot 0 is in R's bank                       no match
//   3     slot 2 is a constant: put it in slot 3     9
//   4      slot 3 is from 0 to 255                   7
//   5       slot 1 is in R's bank                    7
//   6        accept ADDI
//   7      slot 1 is in R's bank                     9
//   8       accept ADDL
//   9     slot 1 is in R's bank                      no match
//   10     slot 2 is in R's bank                     no match
//   11      accept ADD
//
// So what many patterns ask, as rows 1 to 3 do, is asked once.
#include "tdgen/patterns/match_table.h"

#include "tdgen/model/model.h"
#include "tdgen/patterns/overloads.h"

typedef struct Decision Decision;
typedef ARRAY(Decision *) Decisions;

struct Decision {
  MatchRow question;
  Decisions then; // tried in order
  uint32_t position;
  // Neighbours that ask one slot for different numbers form a run, which may be long.
  const Decision *first_of_run;
};

typedef struct TreeBuilder {
  Arena *arena;
  ARRAY(Decision *) numbers;
  NameMap number_rows; // from a run and a number to its row of `numbers`, plus 1
} TreeBuilder;

static bool asks_scalar_and_vector(TdbMatchRow a, TdbMatchRow b) {
  return a.op == TDB_MATCH_TYPE && is_scalar_id((TdbTypeId)a.value) && b.op == TDB_MATCH_VECTOR;
}

static bool excludes(TdbMatchRow a, TdbMatchRow b) {
  if (a.slot == b.slot && (asks_scalar_and_vector(a, b) || asks_scalar_and_vector(b, a)))
    return true;
  if (a.op != b.op || a.slot != b.slot) return false;
  switch (a.op) {
  case TDB_MATCH_OPERATION: return a.operand != b.operand || a.value != b.value;
  case TDB_MATCH_BANK: return !(a.operand & b.operand);
  case TDB_MATCH_TYPE:
  case TDB_MATCH_VECTOR:
  case TDB_MATCH_NUMBER: return a.value != b.value;
  case TDB_MATCH_CONDITION: return !(a.value & b.value);
  default: return false;
  }
}

static Decision *add_branch(Arena *arena, Decisions *branches, MatchRow question) {
  Decision *branch = NEW(arena, Decision);
  *branch = (Decision){.question = question, .first_of_run = branch};
  PUSH(arena, *branches, branch);
  return branch;
}

static uint32_t *number_slot(TreeBuilder *builder, const Decision *first_of_run, int32_t number) {
  const intptr_t words[] = {(intptr_t)first_of_run, number};
  Text key = {arena_copy(builder->arena, words, sizeof words), sizeof words};
  return name_map_slot(builder->arena, &builder->number_rows, key);
}

static Decision *branch_for_number(TreeBuilder *builder, Decisions *branches, MatchRow question) {
  const Decision *last = branches->count ? LAST(*branches) : NULL;
  bool joins_run = last && last->question.row.op == TDB_MATCH_NUMBER &&
                   last->question.row.slot == question.row.slot;
  uint32_t known = joins_run ? *number_slot(builder, last->first_of_run, question.row.value) : 0;
  if (known) return builder->numbers.items[known - 1];
  Decision *branch = add_branch(builder->arena, branches, question);
  if (joins_run) branch->first_of_run = last->first_of_run;
  PUSH(builder->arena, builder->numbers, branch);
  *number_slot(builder, branch->first_of_run, question.row.value) = builder->numbers.count;
  return branch;
}

// A pattern may join an earlier branch only past those that it cannot match together with.
static Decision *branch_for(TreeBuilder *builder, Decisions *branches, MatchRow question) {
  if (question.row.op == TDB_MATCH_NUMBER) return branch_for_number(builder, branches, question);
  for (uint32_t i = branches->count; i--;) {
    if (is_same_question(branches->items[i]->question.row, question.row)) return branches->items[i];
    // Each search for a partner is made once, in the turn of its best pattern.
    bool are_searches = question.row.op == TDB_MATCH_PARTNER &&
                        branches->items[i]->question.row.op == TDB_MATCH_PARTNER;
    if (!are_searches && !excludes(branches->items[i]->question.row, question.row)) break;
  }
  return add_branch(builder->arena, branches, question);
}

static void lay_out(Arena *arena, MatchTable *table, Decisions branches, unsigned depth) {
  FOR_EACH (Decision *const, entry, branches) {
    Decision *branch = *entry;
    branch->position = table->rows.count;
    branch->question.row.depth = (uint8_t)depth;
    if (branch->question.row.op == TDB_MATCH_ACCEPT)
      table->patterns[branch->question.row.operand].accept = (TdbMatchRowId)branch->position;
    PUSH(arena, table->rows, branch->question);
    lay_out(arena, table, branch->then, depth + 1);
  }
}

// A row that fails, or whose branch is exhausted, skips the rows whose answer that gives away. A
// bank gives nothing away, since the selector may accept a copy from another.
static void link_rows(MatchTable *table, Decisions branches, uint32_t exhausted) {
  for (uint32_t i = 0, if_passed = 0; i < branches.count; i++) {
    const Decision *branch = branches.items[i];
    TdbMatchRow row = branch->question.row;
    uint32_t if_failed = i + 1;
    if (branch->first_of_run == branch) if_passed = i + 1;
    while (if_failed < branches.count &&
           is_same_question(row, branches.items[if_failed]->question.row))
      if_failed++;
    while (if_passed < branches.count && row.op != TDB_MATCH_BANK &&
           excludes(row, branches.items[if_passed]->question.row))
      if_passed++;
    table->rows.items[branch->position].row.otherwise =
        (TdbMatchRowId)(if_failed < branches.count ? branches.items[if_failed]->position
                                                   : exhausted);
    uint32_t next = if_passed < branches.count ? branches.items[if_passed]->position : exhausted;
    // The rows below a partner's are run again for each candidate.
    link_rows(table, branch->then, row.op == TDB_MATCH_PARTNER ? 0 : next);
  }
}

static TdbMatchRowId add_tree(const Model *model, MatchTable *table, PatternList patterns,
                              const char *heading) {
  if (!patterns.count) return 0;
  TreeBuilder builder = {.arena = model->arena};
  Decisions top = {0};
  FOR_EACH (const Pattern *const, pattern, patterns) {
    MatchRows rows = rows_of(model, *pattern);
    if (!fits_table(model, rows.count, TDB_MAX_DEPTH, "tests in this pattern", (*pattern)->record))
      return 0;
    for (uint32_t depth = 0; depth < rows.count; depth++) {
      TdbMatchOp op = rows.items[depth].row.op;
      if (op == TDB_MATCH_OPERATION || op == TDB_MATCH_COMPLEX || op == TDB_MATCH_FLAG)
        table->patterns[(*pattern)->id].folding_depths |= (uint64_t)1 << depth;
    }
    table->patterns[(*pattern)->id].read_slots = values_read_by(model, *pattern);
    Decisions *branches = &top;
    FOR_EACH (const MatchRow, row, rows) branches = &branch_for(&builder, branches, *row)->then;
  }
  uint32_t first = table->rows.count;
  lay_out(model->arena, table, top, 0);
  link_rows(table, top, 0);
  table->rows.items[first].heading = heading;
  return (TdbMatchRowId)first;
}

MatchTable build_match_table(const Model *model) {
  const PatternModel *patterns = model->patterns;
  MatchTable table = {
      .complex_rows = NEW_ARRAY(model->arena, TdbMatchRowId, patterns->complex_patterns.count),
      .intrinsic_rows =
          NEW_ARRAY(model->arena, TdbMatchRowId, model->intrinsics->overloads.count + 1),
      .patterns = NEW_ARRAY(model->arena, TdbPattern, patterns->all.count),
  };
  PUSH(model->arena, table.rows, (MatchRow){.row = {.op = TDB_MATCH_FAIL}});
  for (unsigned opcode = 1; opcode < TDB_FIRST_TARGET_OPCODE; opcode++)
    if (!calls_intrinsic((TdbOpcode)opcode))
      table.root_rows[opcode] =
          add_tree(model, &table, patterns->by_root[opcode], opcode_name(model, (TdbOpcode)opcode));
  FOR_EACH (const Overload *const, overload, model->intrinsics->overloads)
    table.intrinsic_rows[(*overload)->id] =
        add_tree(model, &table, patterns_of_overload(model, *overload),
                 record_name((*overload)->intrinsic->record));
  for (unsigned opcode = 1; opcode < TDB_FIRST_TARGET_OPCODE; opcode++)
    table.joint_rows[opcode] = add_tree(model, &table, patterns->joint_by_root[opcode],
                                        opcode_name(model, (TdbOpcode)opcode));
  FOR_EACH (ComplexPattern *const, complex, patterns->complex_patterns)
    table.complex_rows[(*complex)->id] =
        add_tree(model, &table, (*complex)->forms, describe_record(model, (*complex)->record));
  fits_table(model, table.rows.count, UINT16_MAX, "rows in the match table", NULL);
  return table;
}
