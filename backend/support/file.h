// Reading a file whole.
#ifndef SUPPORT_FILE_H
#define SUPPORT_FILE_H

#include "support/text.h"

// Zero bytes follow the contents, so that a scanner needs no bounds check. flex asks for two, and
// the IR scanner reads eight at once.
enum { FILE_PADDING = 8 };

typedef struct FileContents {
  char *bytes;
  size_t size;
  int error; // An errno value, or 0. EFBIG past 1 GiB.
} FileContents;

static inline bool is_standard_stream(const char *path) { return !strcmp(path, "-"); }

FileContents read_file(Arena *arena, const char *path);

// "UTF-16 text", "LLVM bitcode", "an ELF file" and the like; null for what may be UTF-8 text.
const char *describe_binary(Text contents);

// Null if there is none. The readers end a line at a line feed only, so a comment would run on past
// such a carriage return.
const char *find_lone_carriage_return(Text source);

// The size of the UTF-8 byte order mark at the start: 3 or 0.
size_t byte_order_mark_size(Text contents);

#endif
