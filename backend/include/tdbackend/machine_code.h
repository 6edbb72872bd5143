// Encoding, decoding and printing one instruction at a time.
//
//   TdbCoder *coder = tdb_new_coder(&options);
//   TdbInstruction instruction;
//   for (size_t n; (n = tdb_decode(coder, bytes, size, &instruction)); bytes += n, size -= n)
//     puts(tdb_print(coder, &instruction, TDB_PRINT_PREFERRED));
//   tdb_free_coder(coder);
//
// One coder belongs to one thread at a time. A call that fails gives 0 or null, and
// tdb_coder_error says why. The coder stays usable, unless its options were wrong.
#ifndef TDBACKEND_MACHINE_CODE_H
#define TDBACKEND_MACHINE_CODE_H

#include "tdbackend/compile.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TdbCoder TdbCoder;

enum { TDB_MAX_OPERANDS = 32 };

typedef enum TdbOperandKind { TDB_OPERAND_REGISTER, TDB_OPERAND_NUMBER } TdbOperandKind;

typedef struct TdbOperand {
  TdbOperandKind kind;
  // A TdbRegister, which is 0 for none, or a number that is already divided by its slot's scale.
  int64_t value;
} TdbOperand;

// Its operands are those of the def, results first, with sub-operands and tied inputs spelled out.
typedef struct TdbInstruction {
  TdbOpcode opcode;
  uint16_t operand_count;
  TdbOperand operands[TDB_MAX_OPERANDS];
} TdbInstruction;

typedef enum TdbPrintStyle {
  TDB_PRINT_PREFERRED, // by its best alias
  TDB_PRINT_EXACT,     // by its own AsmString
} TdbPrintStyle;

// By the name of the def; 0 if there is none. Both search the whole table, so keep the result.
TdbOpcode tdb_find_opcode(const TdbTarget *target, const char *name);
TdbRegister tdb_find_register(const TdbTarget *target, const char *name);
// Its name, operands and flags; null if it is none of the target's.
const TdbInstrInfo *tdb_describe_opcode(const TdbTarget *target, TdbOpcode opcode);

// Of the options, the target, the processor and the features count. Null without memory, which
// every function here accepts.
TdbCoder *tdb_new_coder(const TdbOptions *options);
void tdb_free_coder(TdbCoder *coder);
// Why the last call failed, or null. It lasts until the next call.
const char *tdb_coder_error(const TdbCoder *coder);

// Writes the bytes that the assembler would, and gives their number: a shorter form where one
// fits, and all the steps of a macro or a pseudo, unless they need a symbol or a label.
size_t tdb_encode(TdbCoder *coder, const TdbInstruction *instruction, uint8_t *bytes,
                  size_t capacity);
// Gives the size of the instruction with which the bytes start.
size_t tdb_decode(TdbCoder *coder, const uint8_t *bytes, size_t size, TdbInstruction *instruction);
// Without the blanks around it. The text lasts until the next call.
const char *tdb_print(TdbCoder *coder, const TdbInstruction *instruction, TdbPrintStyle style);

#ifdef __cplusplus
}
#endif

#endif
