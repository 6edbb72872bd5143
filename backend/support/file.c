// realpath belongs to the X/Open part of POSIX.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)

#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/array.h"

enum { BLOCK_SIZE = 64 << 10, LARGEST_FILE = 1 << 30 };

static bool is_standard_stream(const char *path) { return !strcmp(path, "-"); }

static int read_all(int descriptor, Buffer *buffer) {
  struct stat status;
  if (fstat(descriptor, &status)) return errno;
  if (status.st_size > LARGEST_FILE) return EFBIG;
  buffer_grow(buffer, (size_t)status.st_size + FILE_PADDING);
  while (buffer->size <= LARGEST_FILE) {
    if (buffer->capacity - buffer->size <= FILE_PADDING) buffer_grow(buffer, BLOCK_SIZE);
    size_t room = buffer->capacity - buffer->size - FILE_PADDING;
    ssize_t got = read(descriptor, buffer->bytes + buffer->size, room);
    if (!got) return 0;
    if (got < 0 && errno != EINTR) return errno;
    if (got > 0) buffer->size += (size_t)got;
  }
  return EFBIG;
}

FileContents read_file(Arena *arena, const char *path) {
  int descriptor = is_standard_stream(path) ? STDIN_FILENO : open(path, O_RDONLY);
  if (descriptor < 0) return (FileContents){.error = errno};
  Buffer buffer = {.arena = arena};
  int error = read_all(descriptor, &buffer);
  if (!is_standard_stream(path)) close(descriptor);
  if (error) return (FileContents){.error = error};
  memset(buffer.bytes + buffer.size, 0, FILE_PADDING);
  return (FileContents){.bytes = buffer.bytes, .size = buffer.size};
}

const char *describe_binary(Text contents) {
  static const struct {
    const char *magic, *description;
  } formats[] = {
      {"\xff\xfe", "UTF-16 text"},    {"\xfe\xff", "UTF-16 text"},
      {"BC\xc0\xde", "LLVM bitcode"}, {"\xde\xc0\x17\x0b", "LLVM bitcode"},
      {"\177ELF", "an ELF file"},     {"\xcf\xfa\xed\xfe", "a Mach-O file"},
      {"!<arch>\n", "an archive"},    {"\x1f\x8b", "gzip data"},
  };
  for (size_t i = 0; i < COUNT_OF(formats); i++)
    if (text_starts_with(contents, formats[i].magic)) return formats[i].description;

  enum { SNIFFED = 4 };
  if (contents.size < SNIFFED || !memchr(contents.bytes, 0, SNIFFED)) return NULL;
  const char *start = contents.bytes;
  bool alternates = !start[0] == !start[2] && !start[1] == !start[3] && !start[0] != !start[1];
  return alternates ? "UTF-16 text" : "binary data";
}

size_t byte_order_mark_size(Text contents) {
  static const char mark[] = "\xef\xbb\xbf";
  return text_starts_with(contents, mark) ? strlen(mark) : 0;
}

// As /dev/stdout is. Replacing that file would lose what `>>` was meant to keep.
static bool is_standard_output(const char *path) {
  struct stat named, standard;
  return !stat(path, &named) && !fstat(STDOUT_FILENO, &standard) &&
         named.st_dev == standard.st_dev && named.st_ino == standard.st_ino;
}

int output_open(Output *output, Arena *arena, const char *path) {
  *output = (Output){.buffer = {.arena = arena}, .path = path};
  struct stat status;
  if (is_standard_stream(path) || is_standard_output(path)) {
    output->stream = stdout;
  } else if (!stat(path, &status) && !S_ISREG(status.st_mode)) {
    output->stream = fopen(path, "wb");
  } else {
    // Renaming onto a symbolic link would replace the link instead of its file.
    char *resolved = arena_alloc(arena, PATH_MAX);
    if (realpath(path, resolved)) output->path = resolved;
    output->temporary_path = format_string(arena, "%s.%ld.tmp", output->path, (long)getpid());
    output->stream = fopen(output->temporary_path, "wb");
  }
  return output->stream ? 0 : errno;
}

static void write_buffer(Output *output) {
  Buffer *buffer = &output->buffer;
  if (buffer->size && !output->error && !fwrite(buffer->bytes, buffer->size, 1, output->stream))
    output->error = errno;
  buffer->size = 0;
}

void output_drain(Output *output) {
  if (output->buffer.size >= BLOCK_SIZE) write_buffer(output);
}

static bool same_bytes(FILE *first, FILE *second) {
  char a[BUFSIZ], b[BUFSIZ];
  for (;;) {
    Text block = {a, fread(a, 1, sizeof a, first)};
    if (!text_equal(block, (Text){b, fread(b, 1, sizeof b, second)})) return false;
    if (block.size < sizeof a) return !ferror(first) && !ferror(second);
  }
}

static bool same_files(const char *first_path, const char *second_path) {
  FILE *first = fopen(first_path, "rb"), *second = fopen(second_path, "rb");
  bool same = first && second && same_bytes(first, second);
  if (first) fclose(first);
  if (second) fclose(second);
  return same;
}

static void close_stream(Output *output) {
  bool failed = output->stream == stdout ? fflush(stdout) : fclose(output->stream);
  if (failed && !output->error) output->error = errno;
  output->stream = NULL;
}

int output_commit(Output *output, WritePolicy policy) {
  write_buffer(output);
  close_stream(output);
  const char *temporary = output->temporary_path;
  if (!temporary) return output->error;
  if (!output->error && (policy == WRITE_ALWAYS || !same_files(temporary, output->path))) {
    if (!rename(temporary, output->path)) return 0;
    output->error = errno;
  }
  remove(temporary);
  return output->error;
}

void output_discard(Output *output) {
  if (!output->stream) return;
  close_stream(output);
  if (output->temporary_path) remove(output->temporary_path);
}
