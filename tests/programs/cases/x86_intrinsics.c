// The intrinsics of SSE to AVX2, and vectors of 256 bits in calls. Other machines print one line.
#include <stdio.h>

#if defined __x86_64__
#include <immintrin.h>
#include <stdarg.h>
#include <stdint.h>

#define WITH(extension) __attribute__((noinline, target(extension))) static

static void show_bytes(const char *text, const void *value, size_t size) {
  printf("%s:", text);
  for (size_t i = 0; i < size; i++) printf(" %02x", ((const uint8_t *)value)[i]);
  printf("\n");
}

#define SHOW(value)                                                                                \
  do {                                                                                             \
    __typeof__(value) shown = (value);                                                             \
    show_bytes(#value, &shown, sizeof shown);                                                      \
  } while (0)

typedef struct Inputs {
  _Alignas(32) uint8_t a[32], b[32];
  _Alignas(32) float x[8], y[8];
  _Alignas(32) double p[4], q[4];
  int count;
} Inputs;

#define LOAD(type, member) (*(const type *)in->member)

WITH("sse2") void sse2(const Inputs *in) {
  __m128i a = LOAD(__m128i, a), b = LOAD(__m128i, b);
  __m128 x = LOAD(__m128, x), y = LOAD(__m128, y);
  __m128d p = LOAD(__m128d, p), q = LOAD(__m128d, q);
  SHOW(_mm_madd_epi16(a, b));
  SHOW(_mm_sad_epu8(a, _mm_avg_epu8(a, b)));
  SHOW(_mm_packs_epi32(a, _mm_mulhi_epi16(a, b)));
  SHOW(_mm_mul_epu32(a, b));
  SHOW(_mm_srai_epi16(a, in->count));
  SHOW(_mm_sll_epi64(a, _mm_cvtsi32_si128(in->count)));
  SHOW(_mm_movemask_epi8(_mm_srli_si128(a, 3)));
  SHOW(_mm_min_ps(x, y));
  SHOW(_mm_cmplt_ss(x, y));
  SHOW(_mm_cvtps_epi32(x));
  SHOW(_mm_cvttpd_epi32(p));
  SHOW(_mm_cvtsd_ss(x, q));
  SHOW(_mm_cvtsd_si64(p) + _mm_comilt_sd(p, q) + _mm_ucomineq_ss(x, y));
  __m128i kept = b;
  _mm_maskmoveu_si128(a, b, (char *)&kept);
  _mm_sfence();
  SHOW(kept);
}

WITH("sse4.2") void sse4(const Inputs *in) {
  __m128i a = LOAD(__m128i, a), b = LOAD(__m128i, b);
  __m128 x = LOAD(__m128, x), y = LOAD(__m128, y);
  SHOW(_mm_hadd_ps(x, _mm_addsub_ps(x, y)));
  SHOW(_mm_shuffle_epi8(a, b));
  SHOW(_mm_maddubs_epi16(a, _mm_sign_epi8(a, b)));
  SHOW(_mm_mulhrs_epi16(_mm_hsubs_epi16(a, b), _mm_alignr_epi8(a, b, 5)));
  SHOW(_mm_blendv_epi8(a, b, _mm_mul_epi32(a, b)));
  SHOW(_mm_mpsadbw_epu8(a, _mm_minpos_epu16(b), 6));
  SHOW(_mm_insert_ps(x, _mm_floor_ps(y), 0x94));
  SHOW(_mm_dp_ps(x, y, 0x73));
  SHOW(_mm_testz_si128(a, b) + 2 * _mm_testnzc_si128(a, b));
  SHOW(_mm_cmpistri(a, b, _SIDD_CMP_RANGES) + 32 * _mm_cmpistrc(a, a, 0));
  SHOW(_mm_cmpestrm(a, in->count, b, 9, _SIDD_CMP_RANGES | _SIDD_UNIT_MASK));
}

// The last is on the stack.
WITH("avx2")
__m256i ninth(__m256i a, __m256i b, __m256i c, __m256i d, __m256i e, __m256i f, __m256i g,
              __m256i h, __m256i i) {
  return a + (b ^ c) + (d & e) + (f | g) + _mm256_shuffle_epi8(h, i);
}

WITH("avx2") __m256 unnamed_sum(int count, ...) {
  va_list rest;
  va_start(rest, count);
  __m256 sum = _mm256_setzero_ps();
  while (count--) sum += va_arg(rest, __m256);
  va_end(rest);
  return sum;
}

WITH("avx2") void avx2(const Inputs *in) {
  __m256i a = LOAD(__m256i, a), b = LOAD(__m256i, b);
  __m256 x = LOAD(__m256, x), y = LOAD(__m256, y);
  SHOW(ninth(a, b, a + b, a - b, ~a, ~b, a ^ b, a | b, a & b));
  SHOW(unnamed_sum(2, x, y));
  SHOW(_mm256_packus_epi16(a, _mm256_madd_epi16(a, b)));
  SHOW(_mm256_permutevar8x32_epi32(a, b));
  SHOW(_mm256_permute2x128_si256(a, _mm256_permute4x64_epi64(b, 0x1e), 0x21));
  SHOW(_mm256_srav_epi32(a, _mm256_srli_epi32(b, 26)));
  SHOW(_mm256_maskload_epi32((const int *)in->a, b));
  SHOW(_mm256_movemask_ps(_mm256_cmp_ps(x, y, _CMP_NEQ_OQ)));
  SHOW(_mm256_cvtpd_ps(_mm256_max_pd(LOAD(__m256d, p), LOAD(__m256d, q))));
}

int main(void) {
  uint32_t state = 1;
  for (int round = 0; round < 8; round++) {
    Inputs in = {.count = 5 * round};
    for (int i = 0; i < 32; i++) {
      state = state * 1664525 + 1013904223;
      in.a[i] = (uint8_t)(state >> 24);
      in.b[i] = (uint8_t)(state >> 16);
      in.x[i % 8] = (float)(int8_t)in.a[i] / 4;
      in.y[i % 8] = (float)(int8_t)in.b[i] / 8;
      in.p[i % 4] = in.x[i % 8] * 1e8;
      in.q[i % 4] = in.y[i % 8] / 3.0;
    }
    sse2(&in);
    if (__builtin_cpu_supports("sse4.2")) sse4(&in);
    if (__builtin_cpu_supports("avx2")) avx2(&in);
  }
}
#else
int main(void) { puts("no SSE"); }
#endif
