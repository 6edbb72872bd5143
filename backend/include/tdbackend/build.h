// Building variables and functions of generic machine IR by calls, and compiling them.
//
// The first mistake or lack of memory is kept, later calls do nothing, and tdb_finish reports it.
// So no call's result needs a test. One builder belongs to one thread at a time.
#ifndef TDBACKEND_BUILD_H
#define TDBACKEND_BUILD_H

#include "tdbackend/compile.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TdbBuilder TdbBuilder;

// These belong to the function in which they were made. A zeroed one is none.
typedef struct TdbValue {
  uint32_t id;
} TdbValue;

typedef struct TdbBlock {
  uint32_t id;
} TdbBlock;

// A value has only a size: the opcode says how to read it. The rest matters to calls, which pass a
// type as C passes bool, int8_t, uint8_t and so on.
typedef enum TdbType {
  TDB_VOID,
  TDB_I1,
  TDB_I8,
  TDB_U8,
  TDB_I16,
  TDB_U16,
  TDB_I32,
  TDB_I64,
  TDB_I128,
  TDB_F32,
  TDB_F64,
  TDB_POINTER,
} TdbType;

typedef struct TdbSignature {
  TdbType result;
  const TdbType *parameters;
  size_t parameter_count;
  // For a call of a variadic function: how many of the parameters stand after the ellipsis.
  bool is_variadic;
  size_t unnamed_count;
} TdbSignature;

// The options are read at once. Null without memory, which every function here accepts.
TdbBuilder *tdb_new_builder(const TdbOptions *options);
// Compiles the last function, frees the builder, and gives all that was built as one file.
TdbResult tdb_finish(TdbBuilder *builder);

// Declares a function or a variable as C's `static` does, so that other files do not see it. Call
// it before the name is defined or used in a function. The definition may come after any uses.
void tdb_make_internal(TdbBuilder *builder, const char *name);

// A pointer within a variable, to a function or a variable that may be defined later or elsewhere.
typedef struct TdbStoredAddress {
  uint64_t offset; // where it is stored
  const char *name;
  int64_t addend;
} TdbStoredAddress;

typedef struct TdbVariable {
  uint64_t size;
  uint32_t alignment;
  bool is_read_only;
  // Its first bytes. The rest are zeros.
  const char *bytes;
  size_t byte_count;
  // In any order. The bytes beneath them must be zeros.
  const TdbStoredAddress *addresses;
  size_t address_count;
} TdbVariable;

// At any time, also within a function. The variable is read at once.
void tdb_define_variable(TdbBuilder *builder, const char *name, TdbVariable variable);

// Compiles the function before it, and starts one with C's convention. Instructions go to its entry
// block, which is returned.
TdbBlock tdb_begin_function(TdbBuilder *builder, const char *name, TdbSignature signature);
TdbValue tdb_parameter(TdbBuilder *builder, size_t index);

// Each block must end with one of the functions at the end of this file.
TdbBlock tdb_new_block(TdbBuilder *builder);
// Instructions go to the end of this block from now on.
void tdb_enter_block(TdbBuilder *builder, TdbBlock block);

TdbValue tdb_integer(TdbBuilder *builder, TdbType type, int64_t value);
TdbValue tdb_float(TdbBuilder *builder, TdbType type, double value);

// Addresses: of a symbol, which may be defined elsewhere; of a read-only copy of the bytes; and of
// new room in the function's frame.
TdbValue tdb_function_address(TdbBuilder *builder, const char *name);
TdbValue tdb_variable_address(TdbBuilder *builder, const char *name);
TdbValue tdb_bytes(TdbBuilder *builder, const char *bytes, size_t size);
TdbValue tdb_stack_slot(TdbBuilder *builder, uint32_t size, uint32_t alignment);

// Any opcode of tdbackend/tables/opcodes.def that makes one value of values alone, such as
// TDB_G_SEXT, TDB_G_FSQRT or TDB_G_SELECT.
TdbValue tdb_operation(TdbBuilder *builder, TdbOpcode opcode, TdbType type, const TdbValue *inputs,
                       size_t input_count);
// The same for two inputs and a result of their type.
TdbValue tdb_binary(TdbBuilder *builder, TdbOpcode opcode, TdbValue left, TdbValue right);
// With TDB_G_ICMP or TDB_G_FCMP. The result is a TDB_I1.
TdbValue tdb_compare(TdbBuilder *builder, TdbOpcode opcode, TdbCondition condition, TdbValue left,
                     TdbValue right);

typedef struct TdbChecked {
  TdbValue value;      // wrapped around
  TdbValue overflowed; // a TDB_I1
} TdbChecked;
// With TDB_G_SADDO, TDB_G_SSUBO or TDB_G_SMULO for signed numbers, and TDB_G_UADDO, TDB_G_USUBO or
// TDB_G_UMULO for unsigned ones.
TdbChecked tdb_checked(TdbBuilder *builder, TdbOpcode opcode, TdbValue left, TdbValue right);

typedef struct TdbResults {
  TdbValue values[4]; // none beyond the last
} TdbResults;
// Calls an intrinsic that the target's description declares, by its whole name in LLVM IR, such as
// "llvm.acme.rotate.i64". An immediate argument comes from tdb_integer, and a vector is a value of
// its size.
TdbResults tdb_intrinsic(TdbBuilder *builder, const char *name, const TdbValue *arguments,
                         size_t argument_count);

// The address is a multiple of `alignment`.
TdbValue tdb_load(TdbBuilder *builder, TdbType type, TdbValue address, uint32_t alignment);
void tdb_store(TdbBuilder *builder, TdbValue value, TdbValue address, uint32_t alignment);
// As in C, whose routines they may call. Each address is a multiple of `alignment`. `size` is
// unsigned and no wider than a pointer. Of `byte`, the lowest 8 bits count.
void tdb_memcpy(TdbBuilder *builder, TdbValue to, TdbValue from, TdbValue size, uint32_t alignment);
void tdb_memmove(TdbBuilder *builder, TdbValue to, TdbValue from, TdbValue size,
                 uint32_t alignment);
void tdb_memset(TdbBuilder *builder, TdbValue to, TdbValue byte, TdbValue size, uint32_t alignment);

// There is an argument for each parameter. Gives none if the result is TDB_VOID.
TdbValue tdb_call(TdbBuilder *builder, TdbValue callee, TdbSignature signature,
                  const TdbValue *arguments);

// A phi goes to the start of the current block, and needs an input for each predecessor.
TdbValue tdb_phi(TdbBuilder *builder, TdbType type);
void tdb_add_phi_input(TdbBuilder *builder, TdbValue phi, TdbValue input, TdbBlock predecessor);

// Each of the rest ends the current block.

void tdb_jump(TdbBuilder *builder, TdbBlock target);
void tdb_branch(TdbBuilder *builder, TdbValue condition, TdbBlock if_true, TdbBlock if_false);

typedef struct TdbCase {
  int64_t key; // it fits the value's size, as a signed or an unsigned number
  TdbBlock target;
} TdbCase;
// For a value of up to 64 bits. The block counts as one predecessor of each of its targets.
void tdb_switch(TdbBuilder *builder, TdbValue value, const TdbCase *cases, size_t case_count,
                TdbBlock otherwise);

// A function whose result is TDB_VOID returns none.
void tdb_return(TdbBuilder *builder, TdbValue value);
// Gives up the frame, with its stack slots, and jumps to the callee, whose result is the
// function's. It never becomes a call: where no jump can be made, the error says why.
void tdb_tail_call(TdbBuilder *builder, TdbValue callee, TdbSignature signature,
                   const TdbValue *arguments);

// Stops the program with the target's trap instruction.
void tdb_trap(TdbBuilder *builder);
// Promises that control never comes here.
void tdb_unreachable(TdbBuilder *builder);

#ifdef __cplusplus
}
#endif

#endif
