// What NEON's patterns select, where a poorer choice would also run correctly.
// RUN: clang --target=aarch64-linux-gnu -O2 -S -emit-llvm %s -o %t.ll
// RUN: tdllc -verify-machineinstrs %t.ll -o - | grep -v cfi_ | FileCheck %s
// RUN: not tdllc -mattr=+strict-align %t.ll -o /dev/null 2>&1 | FileCheck %s --check-prefix=STRICT
#include <arm_neon.h>

// CHECK-LABEL: accumulate:
// CHECK-NEXT: mla v0.4s, v{{[12]}}.4s, v{{[12]}}.4s
// CHECK-NEXT: usra v0.4s, v3.4s, #5
// CHECK-NEXT: ret
uint32x4_t accumulate(uint32x4_t sum, uint32x4_t a, uint32x4_t b, uint32x4_t c) {
  return sum + a * b + (c >> 5);
}

// The extension has two uses.
// CHECK-LABEL: upper_squares:
// CHECK-NEXT: smull2 v0.4s, v0.8h, v0.8h
// CHECK-NEXT: ret
int32x4_t upper_squares(int16x8_t a) { return vmovl_high_s16(a) * vmovl_high_s16(a); }

// CHECK-LABEL: narrow:
// CHECK-NEXT: sqxtun v0.8b, v0.8h
// CHECK-NEXT: sqxtun2 v0.16b, v1.8h
// CHECK-NEXT: ret
uint8x16_t narrow(int16x8_t a, int16x8_t b) { return vqmovun_high_s16(vqmovun_s16(a), b); }

// A choice overwrites whichever input is in the result's register.
// CHECK-LABEL: choose_mask_first:
// CHECK-NEXT: bsl v0.16b, v1.16b, v2.16b
uint8x16_t choose_mask_first(uint8x16_t m, uint8x16_t a, uint8x16_t b) { return vbslq_u8(m, a, b); }
// CHECK-LABEL: choose_mask_last:
// CHECK-NEXT: bif v0.16b, v1.16b, v2.16b
uint8x16_t choose_mask_last(uint8x16_t a, uint8x16_t b, uint8x16_t m) { return vbslq_u8(m, a, b); }

// CHECK-LABEL: is_negative:
// CHECK-NEXT: fcmlt v0.2d, v0.2d, #0.0
// CHECK-NEXT: ret
uint64x2_t is_negative(float64x2_t a) { return vcltzq_f64(a); }

// CHECK-LABEL: rotate:
// CHECK-NEXT: shl [[LEFT:v[0-9]+]].4s, v0.4s, #7
// CHECK-NEXT: sri [[LEFT]].4s, v0.4s, #25
uint32x4_t rotate(uint32x4_t a) { return a << 7 | a >> 25; }

// CHECK-LABEL: round_right:
// CHECK-NEXT: srshr v0.4h, v0.4h, #3
int16x4_t round_right(int16x4_t a) { return vrshr_n_s16(a, 3); }

// CHECK-LABEL: constants:
// CHECK-DAG: movi v{{[0-9]+}}.4s, #18, lsl #16
// CHECK-DAG: mvni v{{[0-9]+}}.4s, #18, msl #8
// CHECK-DAG: fmov v{{[0-9]+}}.4s, #1.5
void constants(uint32x4_t *p) {
  p[0] = vdupq_n_u32(0x120000);
  p[1] = vdupq_n_u32(~0x12ffU);
  p[2] = vdupq_n_u32(0x3fc00000);
}

// CHECK-LABEL: shuffle:
// CHECK-NEXT: ext v0.16b, v0.16b, v1.16b, #6
// CHECK-NEXT: ret
uint16x8_t shuffle(uint16x8_t a, uint16x8_t b) { return vextq_u16(a, b, 3); }

// CHECK-LABEL: signed_lane:
// CHECK-NEXT: smov x0, v0.h[5]
// CHECK-NEXT: ret
long signed_lane(int16x8_t a) { return vgetq_lane_s16(a, 5); }

// CHECK-LABEL: greatest:
// CHECK-NEXT: umaxv [[MOST:s[0-9]+]], v0.4s
// CHECK-NEXT: str [[MOST]], [x0]
void greatest(uint32_t *most, uint32x4_t a) { *most = vmaxvq_u32(a); }

// CHECK-LABEL: spread:
// CHECK-NEXT: ld1r { v0.8h }, [x0]
uint16x8_t spread(const uint16_t *p) { return vld1q_dup_u16(p); }

// CHECK-LABEL: neighbours:
// CHECK-NEXT: ldp q{{[0-9]+}}, q{{[0-9]+}}, [x0, #32]
uint8x16_t neighbours(const uint8x16_t *p) { return p[2] ^ p[3]; }

// STRICT: error: in function 'interleave': no pattern takes 'llvm.aarch64.neon.st2.v16i8.p0'
void interleave(uint8_t *p, uint8x16x2_t pairs) { vst2q_u8(p, pairs); }
