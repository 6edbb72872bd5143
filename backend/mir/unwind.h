// The rules that tell an unwinder where a frame and its saved registers are.
#ifndef MIR_UNWIND_H
#define MIR_UNWIND_H

#include <stdbool.h>

// The first operand of CFI_INSTRUCTION: DWARF's call frame instruction of that name.
typedef enum CfiKind {
  CFI_DEF_CFA,
  CFI_DEF_CFA_OFFSET,
  CFI_OFFSET,
  CFI_RESTORE,
  CFI_REMEMBER_STATE,
  CFI_RESTORE_STATE,
  CFI_KIND_COUNT,
} CfiKind;

// Which of the other two operands a kind uses.
typedef struct CfiForm {
  const char *name;
  bool has_register, has_offset;
} CfiForm;

extern const CfiForm CFI_FORMS[CFI_KIND_COUNT];

#endif
