/* NEON through arm_neon.h, and loops that clang vectorises. Other CPUs run only the loops. */
#include <stdint.h>
#include <stdio.h>

enum { SIZE = 64, ROUNDS = 50 };
static uint8_t bytes[SIZE];
static int16_t shorts[SIZE];
static uint64_t longs[SIZE], state = 1, digest;

static void absorb(const void *data, size_t size) {
  for (size_t i = 0; i < size; i++) digest = (digest ^ ((const uint8_t *)data)[i]) * 0x100000001b3;
}

/* Half of the bytes are at the ends of a range, so that sums saturate. */
static void fill(void *data, size_t size) {
  static const uint8_t edges[] = {0, 0x7f, 0x80, 0xff};
  for (size_t i = 0; i < size; i++) {
    state = state * 6364136223846793005 + 1442695040888963407;
    ((uint8_t *)data)[i] = state >> 63 ? edges[state >> 40 & 3] : (uint8_t)(state >> 48);
  }
}

static void loops(void) {
  for (int i = 0; i < SIZE; i++) longs[i] = longs[i] * (longs[i] << 13 | longs[i] >> 51);
  for (int i = 0; i < SIZE; i++) shorts[i] = (int16_t)(shorts[i] / 7 + bytes[i] * 3);
  for (int i = 0; i < SIZE; i++) bytes[i] /= 5;
  absorb(bytes, sizeof bytes);
  for (int i = 0; i < SIZE; i++) bytes[i] = shorts[i] < 0 ? 0 : shorts[i] > 255 ? 255 : shorts[i];
  absorb(bytes, sizeof bytes);
  absorb(longs, sizeof longs);
}

#ifdef __aarch64__
#include <arm_neon.h>

#define ABSORB(value)                                                                              \
  do {                                                                                             \
    __typeof__(value) result = value;                                                              \
    absorb(&result, sizeof result);                                                                \
  } while (0)

static void integers(void) {
  uint8x16_t a = vld1q_u8(bytes), b = vld1q_u8(bytes + 16);
  int16x8_t s = vld1q_s16(shorts), t = vld1q_s16(shorts + 8);
  ABSORB(vqsubq_u8(vrhaddq_u8(a, b), vabdq_u8(a, b)));
  ABSORB(vqaddq_s16(vqrdmulhq_s16(s, t), vabsq_s16(s)));
  ABSORB(vbslq_u8(vcgtq_u8(a, b), vcntq_u8(a), vsriq_n_u8(a, b, 3)));
  ABSORB(veorq_s16(vrshlq_s16(s, vshrq_n_s16(t, 11)), vrshrq_n_s16(t, 16)));
  ABSORB(vmlal_high_u8(vmull_u8(vget_low_u8(a), vget_low_u8(b)), a, b));
  ABSORB(vqmovun_high_s16(vqrshrun_n_s16(s, 4), t));
  ABSORB(vpadalq_s16(vpaddlq_s16(s), vpaddq_s16(s, t)));
  ABSORB(vaddlvq_s8(vreinterpretq_s8_u8(a)) + vaddlvq_s16(s) + vminvq_u8(b) + vgetq_lane_s16(t, 5));
}

static void floats(void) {
  float32x4_t x = vcvtq_f32_s32(vmovl_s16(vld1_s16(shorts)));
  float32x4_t y = vmulq_n_f32(vcvtq_f32_s32(vmovl_s16(vld1_s16(shorts + 4))), 0.375F);
  ABSORB(vcvtnq_s32_f32(vmaxq_f32(vfmaq_laneq_f32(x, y, x, 2), vabdq_f32(x, y))));
  ABSORB(vcvt_high_f32_f64(vget_low_f32(vrndmq_f32(y)), vcvt_high_f64_f32(x)));
  ABSORB(vaddvq_f32(y) + vminvq_f32(x));
}

static void shuffles(void) {
  uint8x16x4_t table = vld4q_u8(bytes);
  int16x4x2_t pairs = vld2_s16(shorts);
  ABSORB(vqtbl4q_u8(table, vshrq_n_u8(table.val[1], 1)));
  ABSORB(vqtbx1q_u8(table.val[0], table.val[2], vshrq_n_u8(table.val[3], 3)));
  ABSORB(vtrnq_u8(vextq_u8(table.val[0], table.val[1], 5), vrev32q_u8(table.val[2])));
  ABSORB(vld1_lane_s16(shorts + 9, pairs.val[1], 2));
  table.val[2] = vld1q_dup_u8(bytes + 7);
  vst4q_u8(bytes, table);
  vst2_s16(shorts + 3, pairs);
}
#endif

static void report(const char *name, void (*test)(void)) {
  digest = 0;
  for (int round = 0; round < ROUNDS; round++) {
    fill(bytes, sizeof bytes);
    fill(shorts, sizeof shorts);
    fill(longs, sizeof longs);
    test();
    absorb(bytes, sizeof bytes);
    absorb(shorts, sizeof shorts);
  }
  printf("%s %016llx\n", name, (unsigned long long)digest);
}

int main(void) {
  report("loops", loops);
#ifdef __aarch64__
  report("integers", integers);
  report("floats", floats);
  report("shuffles", shuffles);
#endif
  return 0;
}
