// Text as a JSON string.
#ifndef TDGEN_EMIT_RECORDS_JSON_STRING_H
#define TDGEN_EMIT_RECORDS_JSON_STRING_H

#include "support/text.h"

// With its quotes. JSON must be UTF-8, so a byte that is not becomes U+FFFD.
void put_json_string(Buffer *buffer, Text text);

#endif
