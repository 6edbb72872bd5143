#include "mir/text/words.h"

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
