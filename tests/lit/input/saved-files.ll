; However an editor saves a file, it gives the same assembly, or an error that names the cause.
; RUN: tdllc -mtriple=aarch64 %s -o %t.s
; RUN: %python %S/Inputs/resave.py crlf %s %t.ll && tdllc -mtriple=aarch64 %t.ll -o - | diff - %t.s
; RUN: %python %S/Inputs/resave.py marked %s %t.ll && tdllc -mtriple=aarch64 %t.ll -o - | diff - %t.s
; RUN: %python %S/Inputs/resave.py tabs %s %t.ll && tdllc -mtriple=aarch64 %t.ll -o - | diff - %t.s
; RUN: %python %S/Inputs/resave.py unended %s %t.ll && tdllc -mtriple=aarch64 %t.ll -o - | diff - %t.s
; RUN: %python %S/Inputs/resave.py utf-16 %s %t.ll && not tdllc -mtriple=aarch64 %t.ll -o - 2>&1 | FileCheck %s --check-prefix=WIDE
; RUN: %python %S/Inputs/resave.py cr %s %t.ll && not tdllc %t.ll -o - 2>&1 | FileCheck %s --check-prefix=RETURNS
; RUN: tdllc -mtriple=aarch64 -stop-after=irtranslator %s -o %t.mir && %python %S/Inputs/resave.py cr %t.mir %t.mir
; RUN: not tdllc -mtriple=aarch64 %t.mir -o - 2>&1 | FileCheck %s --check-prefix=RETURNS
; RUN: printf '; a comment\r@lost = global i8 0\n' | not tdllc -mtriple=aarch64 -o - 2>&1 | FileCheck %s --check-prefix=RETURNS
; RUN: llvm-as %s -o %t.bc && not tdllc -mtriple=aarch64 %t.bc -o - 2>&1 | FileCheck %s --check-prefix=BITCODE
; RUN: llc -mtriple=aarch64 -filetype=obj %s -o %t.o && not tdllc -mtriple=aarch64 %t.o -o - 2>&1 | FileCheck %s --check-prefix=OBJECT
; RUN: FileCheck %s < %t.s

; WIDE: error: this is UTF-16 text
; RETURNS: :{{[0-9]+}}:{{[0-9]+}}: error: a line ends in a carriage return alone
; BITCODE: error: this is LLVM bitcode
; OBJECT: error: this is an ELF file
; CHECK: .ascii "gr\303\274\303\237;}"

@text = constant [8 x i8] c"grüß;}" ; Grüße, with a { and a "

define ptr @f(i1 %c) { ; }
entry:
  br i1 %c, label %add, label %"}"
add:
  ret ptr @text
"}":
  ret ptr null
}
