// Whether a selected instruction can run somewhere else.
#ifndef MIR_MOTION_H
#define MIR_MOTION_H

#include "mir/function.h"

// Whether it reads one whose value can change. Reserved registers other than the stack pointer,
// such as a zero register or the program counter, do not count.
bool reads_physical_register(const Function *function, const Instr *instr);

// Whether it has one virtual result, which depends only on its virtual inputs and on the memory
// that it loads. It may still overwrite flags that nothing reads.
bool is_movable(const Function *function, const Instr *instr);

// Whether `writer` defines every physical register that `reader` reads.
bool sets_all_read_by(const Function *function, const Instr *writer, const Instr *reader);

#endif
