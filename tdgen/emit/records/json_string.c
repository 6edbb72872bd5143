#include "tdgen/emit/records/json_string.h"

// The size of the well-formed UTF-8 character, beyond ASCII, at the start; or 0.
static size_t character_size(Text text) {
  const unsigned char *bytes = (const unsigned char *)text.bytes;
  size_t size = bytes[0] < 0xc2   ? 0
                : bytes[0] < 0xe0 ? 2
                : bytes[0] < 0xf0 ? 3
                : bytes[0] < 0xf5 ? 4
                                  : 0;
  if (size > text.size) return 0;
  // These bounds on the second byte rule out overlong forms, surrogates and what is past U+10FFFF.
  unsigned low = bytes[0] == 0xe0 ? 0xa0 : bytes[0] == 0xf0 ? 0x90 : 0x80;
  unsigned high = bytes[0] == 0xed ? 0x9f : bytes[0] == 0xf4 ? 0x8f : 0xbf;
  for (size_t i = 1; i < size; i++, low = 0x80, high = 0xbf)
    if (bytes[i] < low || bytes[i] > high) return 0;
  return size;
}

static bool is_plain(unsigned char byte) {
  return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
}

// Returns how many bytes it took.
static size_t put_special(Buffer *buffer, Text text) {
  unsigned char byte = (unsigned char)text.bytes[0];
  size_t size = character_size(text);
  if (size)
    put_bytes(buffer, text.bytes, size);
  else if (byte == '"' || byte == '\\' || byte == '\n')
    put_bytes(buffer, (const char[]){'\\', byte == '\n' ? 'n' : (char)byte}, 2);
  else
    put_format(buffer, "\\u%04x", byte < ' ' ? byte : 0xfffd);
  return size ? size : 1;
}

void put_json_string(Buffer *buffer, Text text) {
  put_char(buffer, '"');
  while (text.size) {
    size_t plain = 0;
    while (plain < text.size && is_plain((unsigned char)text.bytes[plain])) plain++;
    put_bytes(buffer, text.bytes, plain);
    text = text_after(text, plain);
    if (text.size) text = text_after(text, put_special(buffer, text));
  }
  put_char(buffer, '"');
}
