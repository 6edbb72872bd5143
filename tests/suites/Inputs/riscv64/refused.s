# Each of these lines is wrong.

addi a0, a1, 2048
addi a0, a1, -2049
addi a0, a1, symbol
addi a0, a1, %hi(symbol)
addi a0, a1, fa0
add x32, a0, a0
slli a0, a1, 64
slliw a0, a1, 32
slli a0, a1, %lo(symbol)
lui a0, -1
lui a0, 0x100000
lui a0, symbol
lui a0, %pcrel_hi(symbol)
auipc a0, symbol
li a0, symbol
lla a0, %lo(symbol)
call %lo(symbol)
add a0, a0, a1, %tprel_add(symbol)
add a0, a0, tp, 4
lw a0, 2048(a1)
lw a0, 8
beq a0, a1, 3
beq a0, a1, 4096
jal 1048576
amoadd.w a0, a1, 4(a2)
fadd.s fa0, fa1, fa2, 5
fmin.s fa0, fa1, fa2, rne
fence wr, r
csrr a0, 4096
csrr a0, hpmcounter32
csrwi frm, 32
c.addi4spn a0, sp, 0
c.addi4spn a0, a1, 4
c.addi16sp sp, 8
c.addiw zero, 1
c.lui sp, 1
c.lui a0, 0
c.lui a0, 32
c.lw a6, 0(a0)
c.lw a0, 2(a0)
c.lwsp zero, 0(sp)
c.ldsp a0, 0(a0)
c.mv a0, zero
c.jr zero
