// Decodes a word of hexadecimal bytes a line, with the tables of TARGET and no library. Prints the
// opcode, the size, the fields and the registers that are known; or "-".
//
// usage: decode_words PROCESSOR_OR_FEATURE,... [SPACE...]
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tdbackend/decoding.h"

#ifndef TARGET
#define TARGET tdb_target_tiny
#endif
extern const TdbTarget TARGET;

static void print_match(const TdbMatch *match) {
  printf("%s %u", match->info->name, match->size);
  for (unsigned i = 0; i < match->field_count; i++)
    printf(" %s=%" PRIu64 "%s", match->fields[i].name, match->values[i],
           match->fields[i].is_opaque ? "?" : "");
  for (unsigned i = 0; i < match->info->operand_count; i++)
    if (match->registers >> i & 1 && match->operands[i])
      printf(" %s", TARGET.registers->registers[match->operands[i]].name);
  puts("");
}

int main(int count, char **arguments) {
  if (count < 2) return EXIT_FAILURE;
  TdbDecoding decoding = {.target = &TARGET};
  for (char *name = strtok(arguments[1], ","); name; name = strtok(NULL, ","))
    decoding.features |= tdb_features_named(&TARGET, name);

  char line[2 * TDB_MAX_INSTRUCTION_BYTES + 2];
  while (fgets(line, sizeof line, stdin)) {
    uint8_t bytes[TDB_MAX_INSTRUCTION_BYTES];
    size_t size = strcspn(line, "\n") / 2;
    for (size_t i = 0; i < size; i++)
      bytes[i] = (uint8_t)strtoul((char[]){line[2 * i], line[2 * i + 1], 0}, NULL, 16);
    TdbMatch match;
    bool is_found = count == 2 && tdb_match_instruction(&decoding, bytes, size, &match);
    for (int i = 2; i < count && !is_found; i++) {
      decoding.space = tdb_space_named(&TARGET, arguments[i]);
      is_found = tdb_match_instruction(&decoding, bytes, size, &match);
    }
    if (is_found)
      print_match(&match);
    else
      puts("-");
  }
  return EXIT_SUCCESS;
}
