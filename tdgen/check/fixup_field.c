// fixup-field: a Fixup whose relocation would not put the symbol where the field is.
#include "support/bits.h"
#include "tdgen/check/checks.h"
#include "tdgen/check/encoding_faults.h"

typedef struct FixupSite {
  const Encoding *encoding;
  const CodePiece *piece;
  const TdbFixupRule *rule;
  const EncodedField *field;
  const ElfRelocation *relocation;
} FixupSite;

enum { NO_BIT = -1 };

// The bit of that field which lies at `position`.
static int bit_at(SliceArray slices, uint8_t field, int position) {
  FOR_EACH (const TdbBitSlice, slice, slices)
    if (slice->field == field && position >= slice->piece_bit &&
        position < slice->piece_bit + slice->width)
      return slice->field_bit + position - slice->piece_bit;
  return NO_BIT;
}

// The two start at one byte, and may differ in size.
static int value_bit_at(const Model *model, const FixupSite *site, int position) {
  if (model->encodings->is_big_endian)
    position += 8 * (site->relocation->row.size - site->piece->size);
  return bit_at(site->relocation->slices, 0, position);
}

// Masks of the piece's bits.
typedef struct Overlay {
  uint64_t field, written;
  uint64_t shuffled; // The field's bit and the value's differ by another amount than the lowest's.
} Overlay;

static Overlay overlay_of(const Model *model, const FixupSite *site) {
  Overlay overlay = {0};
  int shift = 0;
  for (int position = 0; position < 8 * site->piece->size; position++) {
    uint64_t mask = (uint64_t)1 << position;
    int held = bit_at(site->piece->slices, site->rule->field, position);
    int written = value_bit_at(model, site, position);
    if (held != NO_BIT && written != NO_BIT) {
      if (!(overlay.field & overlay.written)) shift = written - held;
      if (written - held != shift) overlay.shuffled |= mask;
    }
    if (held != NO_BIT) overlay.field |= mask;
    if (written != NO_BIT) overlay.written |= mask;
  }
  return overlay;
}

static void report_site(Checker *checker, const FixupSite *site, const char *fault) {
  const Instruction *instruction = site->encoding->instruction;
  const char *name = site->relocation->row.name;
  report_joint_finding(checker, instruction->record, site->relocation->record,
                       "%s has a Fixup of %s for '%s', %s", instruction->name, name,
                       site->field->name, fault);
  add_note(checker, site->relocation->record, "%s is here", name);
}

static bool reports_other_bits(Checker *checker, const FixupSite *site) {
  Model *model = checker->model;
  Overlay overlay = overlay_of(model, site);
  uint32_t first = site->piece->first_bit;
  // A Stored may choose an opcode by the value's sign.
  bool computes_bits = site->relocation->row.stored != operand_expr(model, 0);
  uint64_t others = ~overlay.field & ~(computes_bits ? site->piece->fixed : 0);
  if (!overlay.field || !overlay.written)
    report_site(checker, site, "and the bytes where the relocation starts do not hold that field");
  else if (!(overlay.written & overlay.field) || overlay.written & others)
    report_site(checker, site,
                format_string(model->arena, "which lies in %s, but the relocation writes %s",
                              describe_bits(model, overlay.field, first),
                              describe_bits(model, overlay.written, first)));
  else if (overlay.shuffled && !site->field->codec)
    report_site(checker, site,
                format_string(model->arena,
                              "and the two put the number's bits in different orders, at %s",
                              describe_bits(model, overlay.shuffled, first)));
  else
    return false;
  add_fix(checker,
          "correct the Inst of one of the two; a relocation starts at its piece's first byte, so a "
          "later field may need an EncodingPiece of its own");
  return true;
}

// What the relocation makes of a target that the field would hold as `held`, in the instruction's
// shortest shape.
static int64_t value_for(const Model *model, const FixupSite *site, int64_t held) {
  enum { START = 1 << 24 };
  const Encoding *encoding = site->encoding;
  int64_t place = START, end = START;
  FOR_EACH (const CodePiece, piece, encoding->pieces) {
    if (piece == site->piece) place = end;
    if (piece == site->piece || piece->presence == TDB_PRESENT_ALWAYS) end += piece->size;
  }
  int64_t bytes = held * encoding->instruction->slots.items[encoding->relative_slot].type->scale;
  const int64_t inputs[TDB_FORMULA_INPUT_COUNT] = {
      [TDB_FORMULA_SYMBOL] = (encoding->counts_from_end ? end : START) + bytes,
      [TDB_FORMULA_ADDEND] = site->rule->counts_from_end ? place - end : 0,
      [TDB_FORMULA_PLACE] = place};
  const TdbExpr *expressions = model->expressions.nodes.items;
  NumberScope formula = number_scope(expressions, inputs);
  int64_t value = evaluate_expression(&formula.scope, site->relocation->row.formula);
  NumberScope stored = number_scope(expressions, &value);
  return evaluate_expression(&stored.scope, site->relocation->row.stored);
}

// A branch must go to one place, whether the assembler fills it in or the linker does.
static bool reports_other_distance(Checker *checker, const FixupSite *site) {
  enum {
    HELD = 21,
    PLAIN_INPUTS = 1 << TDB_FORMULA_SYMBOL | 1 << TDB_FORMULA_ADDEND | 1 << TDB_FORMULA_PLACE,
  };
  if (site->field->symbol_slot != site->encoding->relative_slot || site->field->codec ||
      site->rule->modifier || site->relocation->row.inputs & ~PLAIN_INPUTS)
    return false;
  uint64_t value = (uint64_t)value_for(checker->model, site, HELD);
  for (int position = 0; position < 8 * site->piece->size; position++) {
    int held = bit_at(site->piece->slices, site->rule->field, position);
    int written = value_bit_at(checker->model, site, position);
    if (held == NO_BIT || written == NO_BIT || !(((uint64_t)HELD >> held ^ value >> written) & 1))
      continue;
    report_site(checker, site, "and the two would store different distances to one label");
    add_fix(checker,
            "make the formula and CountsFromEnd agree with the RelativeTo and the Scale of %s",
            describe_record(checker->model, site->field->type));
    return true;
  }
  return false;
}

static bool reports_site(Checker *checker, const FixupSite *site) {
  const Encoding *encoding = site->encoding;
  const TdbElfRelocation *row = &site->relocation->row;
  if (!encoding->instruction->slots.items[site->field->symbol_slot].type->value_type) {
    report_site(checker, site, "which is a register, and never a symbol");
    add_fix(checker, "name the field that holds the number");
    return true;
  }
  for (const TdbFixupRule *earlier = site->piece->fixups.items; earlier < site->rule; earlier++) {
    if (earlier->field != site->rule->field || earlier->modifier != site->rule->modifier) continue;
    report_site(checker, site, "after another with the same Modifier, so it would never be taken");
    add_fix(checker, "remove one, or give it another Modifier");
    return true;
  }
  // A line without bytes puts its relocation on the next instruction.
  if (!row->size || !site->piece->size) return false;
  if (site->field->symbol_slot == encoding->relative_slot && !site->rule->modifier &&
      !(row->inputs & (1U << TDB_FORMULA_PLACE | 1U << TDB_FORMULA_PAIRED))) {
    report_site(checker, site, "which holds a distance, but the formula does not count from $P");
    add_fix(checker, "name a relocation that does, as with (sub (add $S, $A), $P)");
    return true;
  }
  return reports_other_bits(checker, site) || reports_other_distance(checker, site);
}

static bool reports_fault(Checker *checker, const Encoding *encoding) {
  FOR_EACH (const CodePiece, piece, encoding->pieces) {
    FOR_EACH (const TdbFixupRule, rule, piece->fixups) {
      FixupSite site = {encoding, piece, rule, &encoding->fields.items[rule->field],
                        &checker->model->encodings->relocations.items[rule->relocation]};
      if (site.field->type && !is_waived(checker, site.relocation->record) &&
          reports_site(checker, &site))
        return true;
    }
  }
  return false;
}

void check_fixup_field(Checker *checker) { check_each_encoding(checker, reports_fault); }
