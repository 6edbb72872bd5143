// Each relocation that an instruction or a datum can have. Those before "linked" need no GOT.

	.globl	_start, near, datum
	.text
_start:
	b	near
	bl	near + 4
	b.ne	near
	cbz	x0, near
	tbnz	x0, #40, near - 8
	adr	x0, datum + 3
	ldr	w0, datum
	adrp	x0, datum + 0x3000
	adrp	x0, :pg_hi21_nc:datum
	add	x0, x0, :lo12:datum + 1
	add	x0, x0, #:lo12:datum
	ldrb	w0, [x0, :lo12:datum + 1]
	strh	w0, [x0, #:lo12:datum + 2]
	ldrsw	x0, [x0, :lo12:datum + 4]
	ldr	d0, [x0, :lo12:datum + 8]
	str	q0, [x0, :lo12:datum + 16]
	movz	x0, #:abs_g3:datum + 0x7000000000000
	movz	x0, #:abs_g2:datum + 0x600000000
	movz	x0, :abs_g1:datum + 0x50000
	movz	w0, #:abs_g0:datum
	movk	x0, #:abs_g2_nc:datum + 0x7000600050000
	movk	x0, #:abs_g1_nc:datum + 0x7000600050000
	movk	x0, #:abs_g0_nc:datum + 0x7000600050000
	.reloc	., R_AARCH64_MOVW_PREL_G3, datum + 0x1234000100000000
	movk	x0, #0, lsl #48
	.inst	0xd503201f
	.hword	datum, datum - .
	.word	datum, datum - .
	.align	3
	.xword	datum, datum - .
	.dword	near

//--- linked
	.align	2
	adrp	x0, :got:datum
	ldr	x0, [x0, :got_lo12:datum]
	ldr	x0, [x0, #:gotpage_lo15:datum]
	ldr	x0, :got:datum

	add	x0, x0, :tprel_hi12:local
	add	x0, x0, #:tprel_hi12:local, lsl #12
	add	x0, x0, :tprel_lo12:local
	add	x0, x0, :tprel_lo12_nc:local
	ldrb	w0, [x0, :tprel_lo12_nc:local]
	ldrh	w0, [x0, :tprel_lo12_nc:local]
	ldr	w0, [x0, :tprel_lo12_nc:local]
	ldr	x0, [x0, :tprel_lo12_nc:local]
	movz	x0, #:tprel_g2:local
	movz	x0, #:tprel_g1:local
	movz	x0, #:tprel_g0:local
	movk	x0, #:tprel_g1_nc:local
	movk	x0, #:tprel_g0_nc:local

	adrp	x0, :gottprel:local
	ldr	x0, [x0, :gottprel_lo12:local]
	ldr	x0, :gottprel:local

	adrp	x0, :tlsdesc:local
	ldr	x1, [x0, :tlsdesc_lo12:local]
	add	x0, x0, :tlsdesc_lo12:local
	.tlsdesccall local
	blr	x1

	adrp	x0, :tlsgd:local
	add	x0, x0, :tlsgd_lo12:local
