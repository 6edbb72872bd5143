# Global symbols, so that these are relocations, at distances that set many bits.

	.globl start, near, far, end
start:
	lui a0, %hi(far)
	addi a0, a0, %lo(far)
	sw a0, %lo(far)(a1)
	lla a0, far
	sd a0, end, t0
	call far
	jal near
	jal far
	.zero 0x2a
near:
	.zero 0x5a5a4
far:
	tail start
	jal start
	.word start, near - ., end - start
	.dword far + 1

# No branch reaches these, so each becomes the opposite one over a jump.
.Lback:
	beqz a0, .Lforward
	bltu a0, a1, .Lforward
	.zero 0x1100
.Lforward:
	bnez a0, .Lback
	bge a0, a1, .Lback
end:
