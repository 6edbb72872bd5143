// encoding-unset: bits of an instruction that are neither fixed nor a field's.
#include "tdgen/check/checks.h"
#include "tdgen/check/encoding_faults.h"

static bool reports_unset_bits(Checker *checker, const Encoding *encoding) {
  const Model *model = checker->model;
  const Instruction *instruction = encoding->instruction;
  FOR_EACH (const CodePiece, piece, encoding->pieces) {
    if (!piece->unset) continue;
    bool is_own = piece->record == instruction->record;
    report_joint_finding(
        checker, instruction->record, piece->record,
        "%s leaves %s of %s unset, so nothing says what the machine is given there",
        instruction->name, describe_bits(model, piece->unset, piece->first_bit),
        is_own ? "its Inst" : "a piece");
    if (!is_own) add_note(checker, piece->record, "the piece is here");
    add_fix(checker,
            "set each bit to 0, to 1 or to a plain bit of a field, as in `let Inst{%u} = 0;`",
            piece->first_bit + (unsigned)__builtin_ctzll(piece->unset));
    return true;
  }
  return false;
}

void check_encoding_unset(Checker *checker) { check_each_encoding(checker, reports_unset_bits); }
