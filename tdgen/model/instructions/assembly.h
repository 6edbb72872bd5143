// How instructions and operands are written: td/tdgen/Assembly.td.
#ifndef TDGEN_MODEL_INSTRUCTIONS_ASSEMBLY_H
#define TDGEN_MODEL_INSTRUCTIONS_ASSEMBLY_H

#include "support/name_map.h"
#include "tdbackend/tables/assembly.h"
#include "tdgen/model/model.h"

// Literal text, and then a hole unless `name` is empty.
typedef struct TemplatePart {
  const char *text;
  Text name;
} TemplatePart;

// The last part, and no other, has no hole.
typedef ARRAY(TemplatePart) Template;

// Finds $name, ${name} and $$. A dollar sign that starts none of these is reported at `owner`.
Template parse_template(const Model *model, const Record *owner, const char *text);

// The slots that a hole of an AsmString prints.
typedef struct NamedSlots {
  const Record *type; // null if the instruction has no such operand
  unsigned first, count;
} NamedSlots;

NamedSlots slots_named(const Model *model, const Instruction *instruction, Text name);

typedef struct Piece {
  TdbPiece row;
  const Record *owner; // set in the first of a run
} Piece;

typedef struct SpellingRow {
  TdbSpelling row;
  const Record *owner;
} SpellingRow;

typedef struct GuardedPreamble {
  TdbGuardedLines row;
  const Record *record;
} GuardedPreamble;

typedef struct AssemblyModel {
  ARRAY(Piece) pieces;
  ARRAY(SpellingRow) spellings;
  ARRAY(const char *) names;
  ARRAY(GuardedPreamble) guarded_preambles;
  NameMap topics;           // to 1 + the first of those with the Topic
  TdbPieceId *texts;        // by row of the model's instructions
  Template *templates;      // likewise
  TdbAssemblyTables syntax; // the strings and the alignments
  struct AssemblyReader *reader;
} AssemblyModel;

void read_assembly(Model *model);
// After that, for an instruction or an alias. A name that stands for nothing is left out.
TdbPieceId add_instruction_text(Model *model, const Instruction *instruction, Template parts);

#endif
