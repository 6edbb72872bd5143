; RUN: tdllc -mtriple=aarch64 -verify-machineinstrs %s -o - | FileCheck %s

; The comparison and the sum, in another block, share the load's own extension.
; CHECK-LABEL: shared:
; CHECK:     ldrb
; CHECK-NOT: {{ubfm|uxtb|and}}
; CHECK:     .cfi_endproc
define i32 @shared(ptr %p, i32 %a) {
  %byte = load i8, ptr %p
  store i8 0, ptr %p
  %large = icmp ugt i8 %byte, 9
  br i1 %large, label %yes, label %no
yes:
  %wide = zext i8 %byte to i32
  %product = mul i32 %wide, %a
  ret i32 %product
no:
  ret i32 0
}

; RUN: tdllc -mtriple=riscv64 -verify-machineinstrs %s -o - | FileCheck --check-prefix=WORDS %s

; The sum is extended as it is made, though it has two uses, and the constant needs no extension.
; WORDS-LABEL: counted:
; WORDS:     addiw [[NEXT:[a-z0-9]+]], {{[a-z0-9]+}}, 1
; WORDS-NOT: addiw {{.*}}, 0
; WORDS:     bne [[NEXT]],
define void @counted(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %i, 1
  store volatile i32 %next, ptr %p
  %again = icmp ne i32 %next, 100
  br i1 %again, label %loop, label %done
done:
  ret void
}
