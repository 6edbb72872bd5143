#include "mir/text/words.h"

const char *const INTEGER_CONDITION_WORDS[] = {
    [TDB_SETEQ] = "eq",
    [TDB_SETNE] = "ne",
    [TDB_SETGT] = "sgt",
    [TDB_SETGE] = "sge",
    [TDB_SETLT] = "slt",
    [TDB_SETLE] = "sle",
    [TDB_SETUGT] = "ugt",
    [TDB_SETUGE] = "uge",
    [TDB_SETULT] = "ult",
    [TDB_SETULE] = "ule",
    NULL,
};

const char *const FLOAT_CONDITION_WORDS[] = {
    [TDB_SETEQ] = "eq",   [TDB_SETNE] = "ne",   [TDB_SETGT] = "gt",
    [TDB_SETGE] = "ge",   [TDB_SETLT] = "lt",   [TDB_SETLE] = "le",
    [TDB_SETUGT] = "ugt", [TDB_SETUGE] = "uge", [TDB_SETULT] = "ult",
    [TDB_SETULE] = "ule", [TDB_SETUEQ] = "ueq", [TDB_SETUNE] = "une",
    [TDB_SETOEQ] = "oeq", [TDB_SETONE] = "one", [TDB_SETOGT] = "ogt",
    [TDB_SETOGE] = "oge", [TDB_SETOLT] = "olt", [TDB_SETOLE] = "ole",
    [TDB_SETO] = "ord",   [TDB_SETUO] = "uno",  NULL,
};

const char *const ORDERING_WORDS[] = {
    [TDB_NOT_ATOMIC] = "unordered",
    [TDB_MONOTONIC] = "monotonic",
    [TDB_ACQUIRE] = "acquire",
    [TDB_RELEASE] = "release",
    [TDB_ACQ_REL] = "acq_rel",
    [TDB_SEQ_CST] = "seq_cst",
    NULL,
};

const char *const FRAME_OBJECT_WORDS[] = {
    [FRAME_LOCAL] = "default",
    [FRAME_SPILL] = "spill-slot",
    [FRAME_INCOMING] = "incoming",
    [FRAME_OUTGOING] = "outgoing",
    [FRAME_ADJACENT] = "adjacent",
    [FRAME_GUARD] = "guard",
    NULL,
};

const char *float_type_word(unsigned bits) {
  return bits == 16 ? "half" : bits == 32 ? "float" : bits == 64 ? "double" : "fp128";
}
