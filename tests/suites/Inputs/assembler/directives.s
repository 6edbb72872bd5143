# 1 "a line marker"
/* For any CPU that has nop and ret.
   It holds only what the GNU assembler and llvm-mc agree on. */
	.file "directives.s"
	.ident "a test"

	.text
	.globl first, "with space"
	.protected first
	.type first, %function
first:	.cfi_startproc
	nop ; nop /* ; ret */ ; nop
	.cfi_def_cfa 7, 16
	.cfi_offset 6, -16
1:	nop
	.cfi_remember_state
	.cfi_adjust_cfa_offset 32
	.cfi_rel_offset 3, 8
1:	nop
	.cfi_def_cfa_register 6
	.cfi_undefined 5
	.cfi_same_value 4
	.cfi_register 8, 9
	nop
	.cfi_restore_state
	.cfi_def_cfa_offset 24
	.cfi_restore 6
	.cfi_escape 0x07, 10
"with space":
	ret
	.cfi_endproc
	.size first, . - first
	.weak second, absent
	.set second, first + 0

	.data
integers:
	.byte 1, -1, 255, 'a', '\n', ';', '#', 0b101, 017, 0XfF
	.2byte 0x1234, -2
	.short 1; .int 3; .long 4; .4byte 5
	.quad -1, 0x8000000000000000, 18446744073709551615
	.octa 0x0102030405060708090a0b0c0d0e0f10
	.quad first, absent + 8, 1b, 1f, .
	.long 1f - ., elsewhere - .
1:	.uleb128 0, 127, 128, 624485, strings_end - integers
	.sleb128 -1, 63, 64, -65, integers - strings_end
	.float 1.5, -0.1, 1e10
	.double 3.141592653589793, -0.0
strings:
	.ascii "a;b#c//d/*e*/", "\"\\\t\101\x41\0"
	.asciz "one", "two"
	.string "é"
strings_end:
	.LONG later * 2, length, (strings_end - strings) / 2, .data_end - integers
	.type strings, "object"
	.size strings, length
length = strings_end - strings
	.equ later, even_later + 1
	.equiv even_later, 20
	.globl later

	.balign 8
	.byte 1
	.p2align 2, 0xaa
	.byte 2
	.p2align 5, 0xbb, 3
	.zero 3
	.skip 2, 7
	.space 1
	.fill 3, 2, 0x1234
	.fill 2
	.org 0x200, 0xcc
	. = . + 3
	.skip 0x210 - (. - integers), 0xdd
.data_end:

	.section .rodata.str1.1, "aMS", %progbits, 1
	.asciz "merged"
	.section .text.grouped, "axG", %progbits, grouped, comdat
	.weak grouped
grouped: ret
	.section "odd name", "aw", %nobits
	.zero 5
	.long 0
	.previous
	nop
	.pushsection .init_array, "aw"
	.quad first
	.pushsection .rodata
	.byte 9
	.popsection
	.quad grouped
	.popsection
	ret
	.section .tbss.x, "awT", %nobits
per_thread: .zero 4
	.section .note.test, "a", %note
	.long 1

	.comm everyones, 24, 8
	.local own
	.comm own, 10, 4

	.section .rodata
	.macro pair first:req, second=7
	.byte \first, \second
	.endm
	.macro list name, items:vararg
\name\()_start: .byte \items
.Lunique\@:
	.endm
	.macro count_down n
	.ifeq \n
	.exitm
	.endif
	.byte \n
	count_down "(\n - 1)"
	.endm
	pair 1
	pair 2, 3
	pair 4 5
	pair second=6, first=1 + 1
	list primes, 2, 3, 5
	count_down 3
	.purgem pair

	n = 1
	.rept 4
	.rept 2
	.byte n
	.endr
	n = n * 3
	.endr
	.irp value, 10, 20
	.irpc digit, 12
	.byte \value + \digit
	.endr
	.endr

	.ifdef first
	.byte 1
	.ifndef first
	not even read
	.elseif n > 80 && n <= 81
	.byte 2
	.else
	.error "nor this"
	.endif
	.endif
	.ifc a, a
	.byte 3
	.endif
	.ifnb
	.byte 4
	.endif
	.end
	nor this
