# Lines as people and gcc write them. Each must give llvm-mc's bytes.

# No letter for the width
mov %eax, %ebx
mov %sil, (%rdi)
mov (%rdi), %r9w
mov $1, %rax
mov $0xffffffff, %eax
mov $0x123456789, %rax
movq $0x80000000, %rax
movabs $1, %r10
leal 5, %eax
lea 8(%rsp), %rdi
lea (%eax,%ecx,2), %edx
add $1, %al
add $200, %al
add $1, %ax
add $0xffff, %cx
add $0xffffffff, %ecx
add $128, %eax
adc %rdx, %rcx
sbb %eax, %eax
sub $-128, %rsp
cmp $1000, %rax
test $1, %al
test (%rdi), %eax
inc %r8
dec %bpl
neg %eax
not %ax
mul %rsi
imul %esi
imul %esi, %eax
imul $3, %eax
imul $300, (%rdi), %rax
div %ecx
idiv %r11b
shl $1, %eax
shr %rax
sar %cl, %r12d
sal $2, %rdx
sall (%rdi)
salq %cl, %rax
rol $8, %ax
rcr %eax
shld $4, %rax, %rdx
shrd %cl, %eax, %edx
shldq %rax, %rdx
bt $63, %rax
bts %eax, (%rdi)
bsf %eax, %ecx
bsr (%rdi), %rax
bswap %r9d
popcnt %rax, %rcx
andn %eax, %r8d, %ecx
xchg %eax, %ebx
xchg %rbx, %rax
xchg %eax, %eax
xchg %ax, %ax
xchg %rax, %rax
xchg (%rdi), %eax
xadd %eax, (%rdi)
cmpxchg %rcx, (%rdi)
push %rbp
push $1
push $1000
push 8(%rbp)
pop %r15
pushf
popf
call *%rax
call *8(%rax)
jmp *%r11
jmp *16(,%rax,8)
ret
ret $8
leaveq
int $3
int $0x80
MOVL %EAX, %EBX

# Conditions
cmovz %eax, %ebx
cmovnae (%rdi), %rax
cmovl %ax, %bx
cmovll %eax, %ebx
cmovnlq %rax, %rbx
setz %al
setnz %al
setc %al
setnc %al
setnae %al
setnb %al
setna %al
setnbe %al
setpe %al
setpo %al
setnge %al
setnl %al
setng %al
setnle (%rdi)

# Intel's names
movzx %al, %eax
movzx %ax, %rax
movsx %dil, %cx
movsx %eax, %rax
cbw
cwde
cdqe
cwd
cdq
cqo

# Addresses
movl (%rax,%rbx), %ecx
movl -4(%r13,%r12), %ecx
movl (,%rbx,4), %ecx
movl 4(,%rbx), %ecx
movl 0(%rax), %ecx
movl (2+3)*4(%rax), %ecx
movl ( %rax , %rbx , 2 ), %ecx
movl 0x1000, %ecx
movl (%rip), %ecx
movq %fs:40, %rax
movq %gs:(%rax), %rax

# Prefixes
lock
lock; incl (%rdi)
lock addl $1, (%rdi)
lock orq $0, (%rsp)
lock xadd %eax, (%rdi)
lock cmpxchg %rcx, (%rdi)
rep; movsb
rep stosq
rep stosw
rep ret
repz cmpsb
repnz scasb
rep bsfl %eax, %ecx
notrack jmp *%rax
rex64
data16

# Floats
cvtsi2sd %eax, %xmm0
cvtsi2sd %rax, %xmm0
cvtsi2ss (%rdi), %xmm0
cvttsd2sil %xmm0, %eax
cvttss2siq (%rdi), %rax
cmpltsd (%rdi), %xmm1
cmpunordss %xmm0, %xmm9

# High bytes, a string instruction's operands, and other habits of compilers.
xchg (%rax), %ah
test 8(%rbx), %ch
shl $1, %ah
movb %dh, 4(%rip)
movsq (%rsi), %es:(%rdi)
stosb %al, (%rdi)
lodsw (%rsi), %ax
scasl %es:(%rdi), %eax
cmpsb %es:(%rdi), (%rsi)
movd %rax, %xmm1
movd %xmm1, %rax
mov (,%rbx), %eax
