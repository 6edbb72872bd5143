; RUN: tdllc -mtriple=aarch64 -stop-after=combine -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: name: constants
; CHECK:      [[R:%[0-9]+]]:_(s32) = G_CONSTANT i32 -2147483641
; CHECK-NEXT: $w0 = COPY [[R]]
define i32 @constants() {
  %sum = add i32 2147483647, 1
  %joined = or i32 %sum, 7
  ret i32 %joined
}

; CHECK-LABEL: name: canonical
; CHECK-DAG: [[A:%[0-9]+]]:_(s32) = COPY $w0
; CHECK-DAG: [[THREE:%[0-9]+]]:_(s32) = G_CONSTANT i32 3
; CHECK:     [[SCALED:%[0-9]+]]:_(s32) = G_SHL [[A]], [[THREE]]
; CHECK:     [[LESS:%[0-9]+]]:_(s32) = G_CONSTANT i32 -5
; CHECK:     [[SUM:%[0-9]+]]:_(s32) = G_ADD [[SCALED]], [[LESS]]
; CHECK:     G_ICMP intpred(sgt), [[SUM]]
define i1 @canonical(i32 %a) {
  %scaled = mul i32 8, %a
  %less = sub i32 %scaled, 5
  %test = icmp slt i32 100, %less
  ret i1 %test
}

; CHECK-LABEL: name: repeated
; CHECK:      [[PRODUCT:%[0-9]+]]:_(s64) = G_MUL
; CHECK-NEXT: G_ADD [[PRODUCT]], [[PRODUCT]]
; CHECK-NOT:  G_UDIV
; CHECK:      G_RETURN
define i64 @repeated(i64 %a, i64 %b) {
  %first = mul i64 %a, %b
  %second = mul i64 %a, %b
  %sum = add i64 %first, %second
  %unused = udiv i64 %a, %sum
  ret i64 %sum
}

; CHECK-LABEL: name: known_zeros
; CHECK:      [[TOP:%[0-9]+]]:_(s32) = G_LSHR
; CHECK-NEXT: $w0 = COPY [[TOP]]
define i32 @known_zeros(i32 %a) {
  %top = lshr i32 %a, 24
  %masked = and i32 %top, 255
  %byte = trunc i32 %masked to i8
  %wide = zext i8 %byte to i32
  ret i32 %wide
}

; CHECK-LABEL: name: divisions
; CHECK-NOT: {{DIV|REM}}
; CHECK:     G_UMULH
; CHECK-NOT: {{DIV|REM}}
; CHECK:     G_SMULH
; CHECK-NOT: {{DIV|REM}}
; CHECK:     G_AND
; CHECK-NOT: {{DIV|REM}}
; CHECK:     G_RETURN
define i64 @divisions(i64 %a) {
  %unsigned = udiv i64 %a, 3
  %sum = xor i64 %a, %unsigned
  %signed = srem i64 %sum, 1000
  %low = urem i64 %signed, 16
  ret i64 %low
}

; The constant ends up next to the load: 8 * (i + 1) + 16.
; CHECK-LABEL: name: element
; CHECK:      [[OFFSET:%[0-9]+]]:_(s64) = G_CONSTANT i64 24
; CHECK-NEXT: [[ADDRESS:%[0-9]+]]:_(s64) = G_ADD {{%[0-9]+}}, [[OFFSET]]
; CHECK-NEXT: G_LOAD [[ADDRESS]]
define i64 @element(ptr %p, i64 %i) {
  %array = getelementptr i8, ptr %p, i64 16
  %next = add i64 %i, 1
  %address = getelementptr i64, ptr %array, i64 %next
  %value = load i64, ptr %address
  ret i64 %value
}
