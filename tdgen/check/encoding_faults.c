#include "tdgen/check/encoding_faults.h"

#include "support/bits.h"

void begin_encoding_check(Checker *checker) {
  if (checker->severity != SEVERITY_ERROR || checker->model->encodings->is_binding) return;
  checker->severity = SEVERITY_WARNING;
  checker->is_lenient = true;
}

void take_bits_away(Checker *checker, Encoding *encoding) {
  if (checker->is_muted) return;
  if (checker->is_lenient)
    add_note_at(checker, NOWHERE,
                "%s is left without bits; with an ObjectFormat this would be an error",
                encoding->instruction->name);
  encoding->pieces.count = encoding->fields.count = 0;
  encoding->is_decoded = false;
}

void check_each_encoding(Checker *checker, EncodingCheck *reports) {
  begin_encoding_check(checker);
  FOR_EACH (const Instruction, instruction, checker->model->instructions) {
    Encoding *encoding = encoding_of(checker->model, instruction);
    if (encoding->pieces.count && !is_waived(checker, instruction->record) &&
        reports(checker, encoding))
      take_bits_away(checker, encoding);
  }
}

const char *describe_bits(const Model *model, uint64_t mask, uint32_t first_bit) {
  Buffer out = {.arena = model->arena};
  put_string(&out, is_power_of_two(mask) ? "bit " : "bits ");
  while (mask) {
    unsigned high = bit_length(mask) - 1, low = bit_length(~mask & low_ones(high));
    put_unsigned(&out, first_bit + high);
    if (low < high) put_format(&out, "-%u", first_bit + low);
    mask &= low_ones(low);
    if (mask) put_string(&out, ", ");
  }
  return buffer_string(&out);
}
