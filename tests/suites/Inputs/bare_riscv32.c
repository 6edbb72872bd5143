// What operations_driver.c needs of a C library, for RV32, where none is installed.
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

enum { SYSTEM_WRITE = 64, SYSTEM_EXIT = 93 };

int main(void);

static void call_system(long number, long first, const void *second, long third) {
  __asm__ volatile("mv a7, %0; mv a0, %1; mv a1, %2; mv a2, %3; ecall"
                   :
                   : "r"(number), "r"(first), "r"(second), "r"(third)
                   : "x10", "x11", "x12", "x17", "memory");
}

void start(void) { call_system(SYSTEM_EXIT, main(), NULL, 0); }

// The driver prints only hashes.
int printf(const char *format, ...) {
  char line[17] = {[16] = '\n'};
  va_list arguments;
  va_start(arguments, format);
  uint64_t hash = va_arg(arguments, uint64_t);
  va_end(arguments);
  for (int i = 15; i >= 0; i--, hash >>= 4) line[i] = "0123456789abcdef"[hash & 15];
  call_system(SYSTEM_WRITE, 1, line, sizeof line);
  return sizeof line;
}

void *memset(void *to, int byte, size_t size) {
  for (size_t i = 0; i < size; i++) ((volatile char *)to)[i] = (char)byte;
  return to;
}

void *memcpy(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
  return to;
}
