#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/array.h"

enum { BLOCK_SIZE = 64 << 10, LARGEST_FILE = 1 << 30 };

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

const char *find_lone_carriage_return(Text source) {
  const char *end = source.bytes + source.size;
  for (const char *at = source.bytes; (at = memchr(at, '\r', (size_t)(end - at))); at++)
    if (at + 1 < end && at[1] != '\n' && at[1] != '\r') return at;
  return NULL;
}
