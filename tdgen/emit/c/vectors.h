// Within the part `legality`: tdbackend/tables/vectors.h.
#ifndef TDGEN_EMIT_C_VECTORS_H
#define TDGEN_EMIT_C_VECTORS_H

#include "tdgen/emit/c/writer.h"

// `lowering_rows` runs parallel to the lowerings of lanes. Gives the initializer of the whole.
const char *write_vector_tables(CWriter *writer, const uint16_t *lowering_rows);

#endif
