// Reading a file whole, and writing one whole or not at all. The path `-` is the standard stream.
#ifndef SUPPORT_FILE_H
#define SUPPORT_FILE_H

#include <stdio.h>

#include "support/text.h"

// Zero bytes follow the contents, so that a scanner needs no bounds check. flex asks for two, and
// the IR scanner reads eight at once.
enum { FILE_PADDING = 8 };

typedef struct FileContents {
  char *bytes;
  size_t size;
  int error; // An errno value, or 0. EFBIG past 1 GiB.
} FileContents;

FileContents read_file(Arena *arena, const char *path);

// "UTF-16 text", "LLVM bitcode", "an ELF file" and the like; null for what may be UTF-8 text.
const char *describe_binary(Text contents);

// The size of the UTF-8 byte order mark at the start: 3 or 0.
size_t byte_order_mark_size(Text contents);

// Put text into `buffer` and call output_drain between pieces. A regular file is written under a
// temporary name and takes its place in output_commit; a device or a pipe is written directly.
typedef struct Output {
  Buffer buffer;
  FILE *stream;
  const char *path, *temporary_path;
  int error;
} Output;

// Returns an errno value, or 0. After a success, end with output_commit or output_discard.
int output_open(Output *output, Arena *arena, const char *path);

// Writes the buffer out and empties it, once enough has gathered.
void output_drain(Output *output);

typedef enum WritePolicy { WRITE_ALWAYS, WRITE_IF_CHANGED } WritePolicy;

// Returns the errno value of the first write that failed, or 0. A failure leaves the old file.
int output_commit(Output *output, WritePolicy policy);

// Leaves the old file. Does nothing to an output that is zeroed or already ended.
void output_discard(Output *output);

#endif
