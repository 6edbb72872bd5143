; RUN: tdllc -mtriple=aarch64-linux-gnu -trace-isel=far %s -o %t.s 2>&1 | FileCheck --check-prefix=TRACE %s
; TRACE-NOT: in shared
; TRACE: in far:
; TRACE-NEXT: = G_CONSTANT 4097
; TRACE-NEXT: pattern {{[0-9]+}}, MOVi64imm (td/aarch64/Constants.td:{{[0-9]+}})
; TRACE-NEXT: = G_ADD %0:gpr(s64), 4097
; TRACE-NEXT: pattern {{[0-9]+}}, {{.*}}ADDXrr (td/aarch64/Integer.td:{{[0-9]+}})
; TRACE-NOT: in shared

; RUN: not tdllc -mtriple=aarch64-linux-gnu -trace-isel=near %s -o %t.s 2>&1 | FileCheck --check-prefix=ABSENT %s
; ABSENT: error: -trace-isel: the input defines no function 'near'

; RUN: tdllc -mtriple=aarch64-linux-gnu -why-not=ADDXri %s -o %t.s 2>&1 | FileCheck --check-prefix=RANGE %s
; RANGE: in far:
; RANGE-NEXT: = G_ADD %0:gpr(s64), 4097
; RANGE-NEXT: not {{.*}}ADDXri (td/aarch64/Integer.td:{{[0-9]+}}): {{.*}}the guard {{.*}}4096) is false of 4097

; RUN: tdllc -mtriple=x86_64-linux-gnu -why-not=ADD64rm %s -o %t.s 2>&1 | FileCheck --check-prefix=USES %s
; USES: in shared:
; USES: not {{.*}}ADD64rm {{.*}}: the load %{{[0-9]+}} has 2 uses
; USES: in stored:
; USES: the load %{{[0-9]+}} cannot move past a store

; An instruction that only a Form emits.
; RUN: tdllc -mtriple=x86_64-linux-gnu -why-not=CMP64mi32 %s -o %t.s 2>&1 | FileCheck --check-prefix=FORM %s
; FORM: in compared:
; FORM: in comparison, 4294967296 is outside

; RUN: not tdllc -mtriple=aarch64-linux-gnu -why-not=ADDXrri %s -o %t.s 2>&1 | FileCheck --check-prefix=TYPO %s
; TYPO: error: -why-not: AArch64 has no instruction or pattern 'ADDXrri'; did you mean 'ADDXr{{.}}'?

; RUN: tdllc -mtriple=aarch64-linux-gnu -pattern-coverage=%t.info %s -o %t.s
; RUN: FileCheck --check-prefix=LCOV %s < %t.info
; LCOV: SF:td/aarch64/Atomics.td
; LCOV-NOT: DA:{{[0-9]+}},{{[1-9]}}
; LCOV: LH:0
; LCOV-NEXT: end_of_record
; Two constants are selected and expanded.
; LCOV: SF:td/aarch64/Constants.td
; LCOV: {{^}}DA:{{[0-9]+}},2
; LCOV: LH:{{[2-9]}}

define i64 @far(i64 %a) {
  %r = add i64 %a, 4097
  ret i64 %r
}

define i64 @shared(ptr %p, i64 %a) {
  %v = load i64, ptr %p
  %sum = add i64 %a, %v
  %r = mul i64 %sum, %v
  ret i64 %r
}

define i64 @stored(ptr %p, ptr %q, i64 %a) {
  %v = load i64, ptr %p
  store i64 %a, ptr %q
  %r = add i64 %a, %v
  ret i64 %r
}

define i32 @compared(ptr %p) {
  %v = load i64, ptr %p
  %c = icmp eq i64 %v, 4294967296
  %r = zext i1 %c to i32
  ret i32 %r
}
