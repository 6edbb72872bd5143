#include "tdgen/check/decode_conflict.h"

#include "tdgen/check/checks.h"
#include "tdgen/check/code_trials.h"
#include "tdgen/check/opening_pairs.h"
#include "tdgen/model/expressions/witness.h"

// So many draws of an instruction's bytes must all be another's, before it counts as hidden.
enum { HIDING_TRIALS = 4096 };

typedef struct Conflict {
  ConflictKind kind;
  const Instruction *other;
  const char *bytes, *when;
} Conflict;

typedef struct ConflictFinder {
  PairSink sink; // first, so that try_pair can find the rest
  Model *model;
  ConflictExcuse *is_excused;
  Conflict *conflicts; // by the row of the instruction that is to blame
  NameMap disjoint;    // the keys of pairs for which no bytes were found
} ConflictFinder;

static bool fixes_all_of(const Reading *reading, const Reading *other) {
  for (unsigned i = 0; i < TDB_MAX_INSTRUCTION_BYTES; i++)
    if (other->fixed.at[i] & ~reading->fixed.at[i]) return false;
  return true;
}

static bool has_one_shape(const Encoding *encoding) {
  FOR_EACH (const CodePiece, piece, encoding->pieces)
    if (piece->presence != TDB_PRESENT_ALWAYS) return false;
  return true;
}

// Most often, bytes turn up at once that differ in a bit which only the narrower one fixes.
static bool leaves_nothing(Model *model, Trial trial, Opening narrower, Opening wider) {
  const Instruction *hidden = instruction_at(model, wider.opcode);
  if (!has_one_shape(encoding_of(model, hidden))) return false;
  Reading reading;
  for (uint64_t rest = narrower.fixed & ~wider.fixed; rest; rest &= rest - 1) {
    uint64_t bit = rest & -rest;
    Opening other_way = wider;
    other_way.fixed |= bit;
    other_way.bits = (wider.bits & ~bit) | (~narrower.bits & bit);
    if (find_bytes(&trial, &other_way, 1, &reading)) return false;
  }
  TdbExprId is_off = not_expr(model, instruction_at(model, narrower.opcode)->predicate);
  if (find_witness(model, both_expr(model, hidden->predicate, is_off), 0)) return false;
  for (unsigned i = 0; i < HIDING_TRIALS; i++) {
    randomize_bytes(&trial);
    if (!find_bytes(&trial, &wider, 1, &reading) || !takes_bytes(&trial, narrower, &reading))
      return false;
  }
  return true;
}

// All that decides which bytes it takes, except for the fixed bits that its opening has.
static void put_reading_key(Buffer *key, const Model *model, Opening opening) {
  const Encoding *encoding = encoding_of(model, instruction_at(model, opening.opcode));
  const uint32_t counts[] = {opening.present, encoding->pieces.count, encoding->fields.count,
                             encoding->instruction->slots.count};
  put_text(key, TEXT_OF_OBJECT(counts));
  unsigned size = 0;
  for (uint32_t i = 0; i < encoding->pieces.count; i++) {
    const CodePiece *piece = &encoding->pieces.items[i];
    bool is_present = i < MOST_PIECES && opening.present >> i & 1;
    if (is_present) size += piece->size;
    uint64_t bits =
        piece->bits & (is_present && size <= sizeof opening.bits ? ~piece->fixed : ~0ULL);
    put_piece_shape(key, piece);
    put_text(key, TEXT_OF_OBJECT(bits));
  }
  FOR_EACH (const EncodedField, field, encoding->fields) {
    const uint32_t facts[] = {field->type ? record_index(field->type) + 1 : 0, field->slot,
                              field->slot_count, field->is_opaque};
    put_text(key, TEXT_OF_OBJECT(facts));
  }
  FOR_EACH (const OperandSlot, slot, encoding->instruction->slots)
    put_text(key, TEXT_OF_OBJECT(slot->tied_to));
}

// Two forms that only their operands keep apart often come with each of many opcodes. A search
// that finds nothing is the longest, so it is made for one of those opcodes alone.
static bool find_common_bytes(ConflictFinder *finder, Trial *trial, const Opening *pair,
                              Reading *readings) {
  Arena *arena = finder->model->arena;
  Buffer key = {.arena = arena};
  if (pair[0].fixed == pair[1].fixed) {
    put_text(&key, TEXT_OF_OBJECT(trial->features));
    for (unsigned i = 0; i < 2; i++) put_reading_key(&key, finder->model, pair[i]);
    if (name_map_find(&finder->disjoint, buffer_text(&key))) return false;
  }
  if (find_bytes(trial, pair, 2, readings)) return true;
  if (key.size) *name_map_slot(arena, &finder->disjoint, buffer_text(&key)) = 1;
  return false;
}

static void compare(ConflictFinder *finder, Opening earlier, Opening later) {
  Model *model = finder->model;
  const Opening openings[] = {earlier, later};
  const Instruction *pair[] = {instruction_at(model, earlier.opcode),
                               instruction_at(model, later.opcode)};
  // Most pairs are a special case and a general one, of which no more needs to be known.
  for (unsigned wider = 0; wider < 2; wider++)
    if (earlier.fixed != later.fixed && !(openings[wider].fixed & ~openings[!wider].fixed) &&
        !has_one_shape(encoding_of(model, pair[wider])))
      return;
  const Witness *witness =
      find_witness(model, both_expr(model, pair[0]->predicate, pair[1]->predicate), 0);
  if (!witness) return;
  Trial trial = {.model = model, .features = scope_of_witness(model, witness)->features};
  Reading readings[2];
  if (!find_common_bytes(finder, &trial, openings, readings)) return;

  bool is_within_later = fixes_all_of(&readings[0], &readings[1]);
  bool is_within_earlier = fixes_all_of(&readings[1], &readings[0]);
  ConflictKind kind = is_within_later ? CONFLICT_SAME_BITS : CONFLICT_CROSSING;
  unsigned blamed = 1;
  if (is_within_later != is_within_earlier) {
    kind = CONFLICT_HIDDEN;
    blamed = is_within_later;
    if (readings[!blamed].size < readings[blamed].size) {
      kind = CONFLICT_CUT_SHORT;
      blamed = 1;
    }
  }
  if (finder->is_excused && finder->is_excused(model, pair[0], pair[1], kind)) return;
  if (kind == CONFLICT_HIDDEN &&
      !leaves_nothing(model, trial, openings[!blamed], openings[blamed])) {
    if (readings[0].size == readings[1].size)
      PUSH(model->arena, model->encodings->special_cases,
           (SpecialCase){openings[blamed], openings[!blamed], trial.features});
    return;
  }
  unsigned size = readings[readings[1].size > readings[0].size].size;
  finder->conflicts[instruction_row(pair[blamed])] = (Conflict){
      kind, pair[!blamed], describe_bytes(&trial, size), when_clause(model, NULL, witness)};
}

static void try_pair(PairSink *sink, Opening a, Opening b) {
  ConflictFinder *finder = (ConflictFinder *)sink;
  Model *model = finder->model;
  const Instruction *of_a = instruction_at(model, a.opcode),
                    *of_b = instruction_at(model, b.opcode);
  bool is_in_order = record_index(of_a->record) < record_index(of_b->record);
  if (of_a == of_b || finder->conflicts[instruction_row(is_in_order ? of_b : of_a)].kind) return;
  uint32_t mark = expression_count(model);
  compare(finder, is_in_order ? a : b, is_in_order ? b : a);
  forget_expressions(model, mark);
}

static void report_conflict(Checker *checker, const Instruction *instruction, Conflict conflict) {
  static const char *const CAUSES[] = {
      [CONFLICT_SAME_BITS] = "they fix the same bits",
      [CONFLICT_CROSSING] = "each fixes a bit that the other does not",
      [CONFLICT_CUT_SHORT] = "the shorter fixes more bits, so it would cut the longer in two",
  };
  const char *name = instruction->name, *other = conflict.other->name;
  if (conflict.kind == CONFLICT_HIDDEN)
    report_finding(
        checker, instruction->record,
        "%s can never be decoded: %s fixes more bits and takes all that it does, such as "
        "the bytes %s",
        name, other, conflict.bytes);
  else
    report_finding(checker, instruction->record,
                   "%s and %s decode alike: both take the bytes %s%s, and %s", name, other,
                   conflict.bytes, conflict.when, CAUSES[conflict.kind]);
  add_note(checker, conflict.other->record, "%s is here", other);
  add_fix(checker, "change a fixed bit, or keep them apart by a class, a range or Predicates; if "
                   "they are one instruction, set isCodeGenOnly or isAsmParserOnly on one");
}

void find_decode_conflicts(Checker *checker, ConflictExcuse *is_excused) {
  begin_encoding_check(checker);
  Model *model = checker->model;
  ConflictFinder finder = {{try_pair},
                           model,
                           is_excused,
                           .conflicts =
                               NEW_ARRAY(model->arena, Conflict, model->instructions.count)};
  ARRAY(OpeningArray) by_space = {0};
  FOR_EACH (const Instruction, instruction, model->instructions) {
    const Encoding *encoding = encoding_of(model, instruction);
    if (!encoding->is_decoded || !shortest_size(encoding) ||
        is_waived(checker, instruction->record))
      continue;
    while (by_space.count <= encoding->space) PUSH(model->arena, by_space, (OpeningArray){0});
    add_openings(model, encoding, &by_space.items[encoding->space]);
  }
  FOR_EACH (const OpeningArray, openings, by_space) find_opening_pairs(*openings, &finder.sink);

  FOR_EACH (const Instruction, instruction, model->instructions) {
    Conflict conflict = finder.conflicts[instruction_row(instruction)];
    if (!conflict.kind) continue;
    report_conflict(checker, instruction, conflict);
    take_bits_away(checker, encoding_of(model, instruction));
  }
}

void check_decode_conflict(Checker *checker) { find_decode_conflicts(checker, NULL); }
