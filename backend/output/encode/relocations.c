#include "output/encode/relocations.h"

#include <stddef.h>

#include "output/encode/words.h"
#include "support/expression.h"

const TdbElfRelocation *find_elf_relocation(const TdbTarget *target, uint32_t type) {
  const TdbEncodingTables *tables = target->encodings;
  for (unsigned row = 1; row < tables->relocation_count; row++)
    if (tables->relocations[row].type == type) return &tables->relocations[row];
  return NULL;
}

int64_t formula_value(const TdbTarget *target, const TdbElfRelocation *relocation,
                      FormulaInputs inputs, const uint8_t *place) {
  if (formula_reads(relocation, TDB_FORMULA_PRESENT)) {
    const TdbBitSlice *slices = &target->encodings->slices[relocation->first_slice];
    uint64_t word = tdb_load_word(target->encodings, place, relocation->size), present = 0;
    for (unsigned i = 0; i < relocation->slice_count; i++) present |= tdb_to_field(slices[i], word);
    inputs.values[TDB_FORMULA_PRESENT] = (int64_t)present;
  }
  NumberScope scope = number_scope(target->expressions, inputs.values);
  return evaluate_expression(&scope.scope, relocation->formula);
}

bool store_relocated(const TdbTarget *target, const TdbElfRelocation *relocation, int64_t value,
                     uint8_t *place) {
  NumberScope scope = number_scope(target->expressions, &value);
  if (!evaluate_expression(&scope.scope, relocation->test)) return false;
  const TdbBitSlice *slices = &target->encodings->slices[relocation->first_slice];
  uint64_t stored = (uint64_t)evaluate_expression(&scope.scope, relocation->stored);
  uint64_t word = tdb_load_word(target->encodings, place, relocation->size);
  for (unsigned i = 0; i < relocation->slice_count; i++)
    word = (word & ~to_piece(slices[i], UINT64_MAX)) | to_piece(slices[i], stored);
  store_word(target->encodings, place, relocation->size, word);
  return true;
}
