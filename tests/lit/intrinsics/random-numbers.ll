; The second result is the carry flag.
; RUN: tdllc -mtriple=x86_64 -mattr=+rdrnd,+rdseed -verify-machineinstrs %s -o - | FileCheck %s
; RUN: not tdllc -mtriple=x86_64 -mattr=+rdrnd %s -o - 2>&1 | FileCheck --check-prefix=OFF %s

declare { i32, i32 } @llvm.x86.rdrand.32()
declare { i64, i32 } @llvm.x86.rdseed.64()

; CHECK: rdrandl %e
; CHECK-NEXT: setb
; CHECK: rdseedq %r
; OFF: error: in function 'draw': 'llvm.x86.rdseed.64' needs the feature rdseed
define i32 @draw(ptr %to) {
  %word = call { i32, i32 } @llvm.x86.rdrand.32()
  %seed = call { i64, i32 } @llvm.x86.rdseed.64()
  %number = extractvalue { i64, i32 } %seed, 0
  store i64 %number, ptr %to
  %has_word = extractvalue { i32, i32 } %word, 1
  ret i32 %has_word
}
