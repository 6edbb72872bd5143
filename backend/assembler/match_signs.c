#include "assembler/match_signs.h"

enum { LARGEST_COUNT = 7 };

// False if a count is full, and has stayed as it is.
static bool add_signs(const Matcher *matcher, SignCounts *counts, Text text) {
  bool has_room = true;
  for (size_t i = 0; i < text.size; i++) {
    char c = text.bytes[i];
    if (is_mnemonic_character(c) || c <= ' ' || c == matcher->syntax->optional_prefix) continue;
    unsigned shift = 4 * (c % 16U);
    if ((*counts >> shift & LARGEST_COUNT) == LARGEST_COUNT)
      has_room = false;
    else
      *counts += (SignCounts)1 << shift;
  }
  return has_room;
}

SignCounts signs_in_line(const Matcher *matcher, Text line) {
  SignCounts counts = SIGN_BORROWS;
  return add_signs(matcher, &counts, line) ? counts : ANY_SIGNS;
}

SignCounts count_signs_of_run(Matcher *matcher, TdbPieceId run) {
  SignCounts counts = SIGN_BORROWS;
  const TdbPiece *piece = &matcher->syntax->pieces[run];
  do add_signs(matcher, &counts, (Text){piece->text, piece->text_size});
  while (piece++->kind != TDB_PIECE_END);
  while (matcher->signs_by_run.count <= run)
    PUSH(matcher->encoder->module->arena, matcher->signs_by_run, 0);
  return matcher->signs_by_run.items[run] = counts;
}
