# The object must have the code and the relocations that llvm-mc gives it.
	.text
	.code64
start:
	call	outside
	call	outside@PLT
	call	start
	jmp	outside
	jne	outside@PLT
	jz	start
	jrcxz	1f
	loop	start
1:	jnae	2f
	jmp	2f
	.fill	125, 1, 0x90
2:	jmp	start

	movl	variable(%rip), %eax
	movb	$1, variable+8(%rip)
	cmpl	$1000, variable(%rip)
	movl	variable(,%rax,4), %eax
	movl	variable(%rax), %eax
	movl	variable, %eax
	movl	$variable, %eax
	addl	$variable, %ecx
	addq	$variable, %rax
	movq	$variable, %rax
	pushq	$variable
	movabsq	$variable, %rax

	movq	outside@GOTPCREL(%rip), %rax
	movl	outside@GOTPCREL(%rip), %eax
	movl	outside@GOTPCREL(%rip), %r8d
	addq	outside@GOTPCREL(%rip), %rax
	cmpq	outside@GOTPCREL(%rip), %rax
	testq	%rax, outside@GOTPCREL(%rip)
	call	*outside@GOTPCREL(%rip)
	jmp	*outside@GOTPCREL(%rip)
	cmpq	$0, outside@GOTPCREL(%rip)
	pushq	outside@GOTPCREL(%rip)
	movq	outside@GOTPCREL(%rip), %xmm0

	movl	%fs:local@TPOFF, %eax
	addq	$local@TPOFF, %rax
	movq	local@GOTTPOFF(%rip), %rax
	data16 leaq local@TLSGD(%rip), %rdi
	leaq	local@TLSLD(%rip), %rdi
	movl	local@DTPOFF(%rax), %eax
	movabsq	$variable@GOTOFF, %rax
	movabsq	$outside@GOT, %rax
	movabsq	$outside@PLTOFF, %rax

	.data
	.byte	outside
	.value	outside
	.word	1
	.align	8
	.long	outside
	.quad	outside + 4
	.long	outside - .
	.quad	outside - .
	.long	outside@GOTPCREL
	.long	local@DTPOFF
	.quad	local@TPOFF
