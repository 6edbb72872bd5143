// Loops that clang turns into vector code, and code on explicit vectors. Prints a hash after each.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { N = 203 };

typedef int16_t Shorts __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(32)));
typedef int32_t Ints __attribute__((vector_size(32)));

static struct {
  uint8_t u8[3][4 * N];
  int16_t s16[3][N];
  int32_t s32[3][N];
  uint64_t u64[3][N];
  float f32[3][N];
  double f64[3][N];
  _Bool flags[N];
} d;

static void report(const char *name) {
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof d; i++) hash = hash * 1000003 + ((const uint8_t *)&d)[i];
  printf("%s %llx\n", name, (unsigned long long)hash);
}

static void fill(void) {
  uint64_t state = 1;
  for (int row = 0; row < 3; row++) {
    for (int i = 0; i < 4 * N; i++) {
      state = state * 6364136223846793005U + 1;
      d.u8[row][i] = state >> 56;
      d.s16[row][i % N] = (int16_t)(state >> 40);
      d.s32[row][i % N] = (int32_t)(state >> 33) - (1 << 30);
      d.u64[row][i % N] = state;
      d.f32[row][i % N] = (float)d.s16[row][i % N] / 8;
      d.f64[row][i % N] = (double)d.s32[row][i % N] / 64;
    }
  }
}

static int clamp(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

// Each kernel is a function of its own, so that nothing is known of its data.
#define KERNELS(LOOP)                                                                              \
  LOOP(saturate, d.u8[2][i] = clamp(d.u8[0][i] + d.u8[1][i], 0, 255))                              \
  LOOP(saturate_signed, d.s16[2][i] = clamp(d.s16[0][i] - d.s16[1][i], -32768, 32767))             \
  LOOP(average, d.u8[2][i] = (d.u8[0][i] + d.u8[1][i] + 1) / 2)                                    \
  LOOP(distance, total += d.u8[0][i] > d.u8[1][i] ? d.u8[0][i] - d.u8[1][i] : 0)                   \
  LOOP(dot, total += d.s16[0][i] * d.s16[1][i])                                                    \
  LOOP(greatest, total = d.u64[0][i] > total ? d.u64[0][i] : total)                                \
  LOOP(parity, total ^= d.u64[0][i] >> (d.u8[0][i] & 63))                                          \
  LOOP(product, total *= d.u64[0][i] | 1)                                                          \
  LOOP(any, total = d.s32[0][i] > 1060000000 ? 7 : total)                                          \
  LOOP(last, total = d.s32[0][i] > 0 ? (uint64_t)i : total)                                        \
  LOOP(tally, total += d.f32[0][i] < d.f32[1][i])                                                  \
  LOOP(compare, d.flags[i] = d.s32[0][i] < d.s32[1][i] && d.u8[0][i] > 99)                         \
  LOOP(reverse, d.s32[2][i] = d.s32[0][N - 1 - i] / 7 + d.s32[1][i] % 16)                          \
  LOOP(gray, d.s16[2][i] = (d.u8[0][3 * i] * 77 + d.u8[0][3 * i + 1] * 150) >> 8)                  \
  LOOP(interleave, (d.u8[2][2 * i] = d.u8[0][i], d.u8[2][2 * i + 1] = d.u8[1][i] ^ i))             \
  LOOP(rotate, d.u64[2][i] = d.u64[0][i] << 13 | d.u64[0][i] >> 51)                                \
  LOOP(bits, d.s32[2][i] = __builtin_popcountll(d.u64[0][i]) + __builtin_clz(d.u8[0][i] | 1))      \
  LOOP(swap, d.u64[2][i] = __builtin_bswap64(d.u64[0][i]))                                         \
  LOOP(high, d.s32[2][i] = (int32_t)((int64_t)d.s32[0][i] * d.s32[1][i] >> 32))                    \
  LOOP(convert, (d.s16[2][i] = (int16_t)d.f32[0][i], d.f64[2][i] = (double)d.u64[0][i]))           \
  LOOP(narrow, d.f32[2][i] = (float)d.f64[0][i] * d.f32[1][i] + (float)i)                          \
  LOOP(shape, d.f64[2][i] = copysign(fmin(fabs(d.f64[0][i]), 9e6), -d.f64[1][i]))                  \
  LOOP(round_down, d.f32[2][i] = floorf(d.f32[0][i]) + truncf(d.f32[1][i] / 3))                    \
  LOOP(neighbours, d.s32[2][i] = d.s32[0][i] / 2 - (i ? d.s32[0][i - 1] / 2 : 0))                  \
  LOOP(sometimes, if (d.u8[0][i] & 1) d.s32[2][i] = d.s32[0][i])                                   \
  LOOP(look_up, d.s32[2][i] = d.s32[0][d.u8[0][i] & 127])

#define DEFINE(name, step)                                                                         \
  __attribute__((noinline)) static void name(int count) {                                          \
    uint64_t total = 1;                                                                            \
    for (int i = 0; i < count; i++) step;                                                          \
    d.u64[2][0] += total;                                                                          \
    report(#name);                                                                                 \
  }
KERNELS(DEFINE)

__attribute__((noinline)) static void explicit_vectors(int lane) {
  Shorts shorts;
  Bytes bytes;
  Floats floats;
  memcpy(&shorts, d.s16[0], sizeof shorts);
  memcpy(&bytes, d.u8[0], sizeof bytes);
  memcpy(&floats, d.f32[0], sizeof floats);
  for (int round = 0; round < lane; round++) {
    shorts = (shorts >> 1 ^ (Shorts)bytes) & (shorts < 99);
    bytes = __builtin_shufflevector(bytes, (Bytes)shorts, 3, 17, 2, 2, 30, 9, 8, 7, 6, 21, 0, 1, 15,
                                    14, 16, 31);
    bytes[round] += bytes[lane];
    floats = floats / 2 + __builtin_convertvector(shorts, Floats);
  }
  Ints ints = __builtin_convertvector(floats, Ints) | (floats > 0);
  d.s32[2][8] = __builtin_reduce_max(ints) + __builtin_reduce_or(bytes);
  memcpy(d.s32[2], &ints, sizeof ints);
  report("explicit_vectors");
}

int main(void) {
  volatile int count = N;
  fill();
#define RUN(name, step) name(count);
  KERNELS(RUN)
  explicit_vectors(count % 16);
  return 0;
}
