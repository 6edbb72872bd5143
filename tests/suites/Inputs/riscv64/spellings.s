# Lines that no disassembler prints, or that random words seldom give. Each stands alone.

add x5, x31, x0
addi fp, x8, 0x7ff
fadd.s f0, f31, f8
fadd.d f0, f31, f8, dyn
fcvt.d.w fa0, a0, rne
fcvt.w.d a0, fa0, dyn
fcvt.lu.s a0, fa0, rtz
fnmadd.s ft0, ft1, ft2, ft3, rmm

add a0, a1, -2048
addw a0, a0, 1
and a0, a1, 255
or a0, a1, 1
xor a0, a1, -1
sll a0, a0, 63
srl a0, a1, 2
sra a0, a1, 2
sllw a0, a1, 31
srlw a0, a1, 2
sraw a0, a1, 2
slt a0, a1, 5
sltu a0, a1, 5
move a0, a1
sgt a0, a1, a2
sgtu a0, a1, a2
fgt.s a0, fa1, fa2
fgt.d a0, fa1, fa2
fge.s a0, fa1, fa2
fge.d a0, fa1, fa2
fmv.s.x fa0, a0
fmv.x.s a0, fa0
fmv.s fa0, fa1
fmv.d fa0, fa1
fneg.s fa0, fa1
fneg.d fa0, fa1
fabs.s fa0, fa1
fabs.d fa0, fa1
sext.b a0, a1
sext.h a0, a1
zext.b a0, a1
zext.h a0, a1
zext.w a0, a1
nop
li a0, -2048
li a0, 0x12345000
li a0, 0xffffffffffffffff
la a0, 12

lb a0, (a1)
ld a0, (sp)
fsd fa0, (a1)
sw a0, (4 + 4)(a1)
lr.w a0, 0(a1)
sc.d.rl a0, a2, 0(a1)
amoswap.w.aq a0, a2, 0(a1)

bgt a0, a1, 8
ble a0, a1, -8
bgtu a0, a1, 4094
bleu a0, a1, -4096
jal 16
j -1048576
ret
jr a0, 4
jr (a0)
jalr a0, 4
jalr (a0)
jalr a0, (a1)
jalr a0, a1, -4

fence
fence rw, rw
fence io, r
fence.tso
fence.i
pause
ecall
ebreak
scall
sbreak
unimp
csrr a0, 1
csrw fcsr, 3
csrs 0x300, 8
csrc frm, 1
csrrw a0, fflags, 31
csrrs a0, fflags, 1
csrrc a0, fflags, 1
frflags a0
frrm a0
frcsr a0
frsr a0
fsflags a0
fsflags a0, a1
fsflagsi 1
fsflagsi a0, 1
fsrm a0
fsrm a0, a1
fsrmi 1
fsrmi a0, 1
fscsr a0
fscsr a0, a1
fssr a0
rdcycle a0
rdtime a0
rdinstret a0
.insn 0x0100000f
.insn 4, 0x0100000f
.insn i 0x0F, 0, x0, x0, 0x010
.insn i 0x0b, 5, a0, a1, -2048
.insn r 0x7b, 7, 127, a0, a1, t6
.insn r 0x33, 0, 0, a0, a0, a1
