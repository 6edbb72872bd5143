// Lines that no disassembler prints, one instruction each.

ADD X0, SP, #0X10
add x0,x1,16
add fp, lr, #(2 + 3) * 4
add x0, x1, #4096
add w0, w1, #0xfff000
add x0, x1, #1, lsl 12
add x0, x1, #1, lsl #0
add x0, x1, #-1
add w0, w1, #-4096
sub sp, sp, #-16
adds x0, x1, #-2, lsl #12
subs w0, w1, #-7
cmp x0, #-1
cmp w0, #8192
cmn w0, #-5
add x0, x1, x2, lsl #0
add x0, x1, x2, lsr #0
add x0, x1, w2, sxtw #0
add x0, x1, w2, sxtw 2
add sp, sp, x2, lsl #0
add x0, sp, x2, uxtx
sub wsp, w1, w2, lsl #4
cmp sp, x1
subs xzr, x1, x2
sub x0, xzr, x1

and w0, w1, #-16
and w0, w1, 4294967280
and x0, x1, #0xfffffffffffffff0
tst w0, -2147483648
bic w0, w1, #1
bic x0, x1, #0xff
bics x0, x1, #7
orn w0, w1, #0xfffffffe
eon x0, x1, #3
orr x0, xzr, x1

mov w0, #0
mov w0, #-1
mov w0, #0xffffffff
mov w0, #0xffff0000
mov w0, #0xfffeffff
mov w0, #0x55555555
mov x0, #0xffffffff
mov x0, #0xffff000000000000
mov x0, #-65537
mov x0, 9223372036854775807
mov x0, -9223372036854775808
mov x0, #'a'
mov sp, #0xff00ff00ff00ff00
movz x0, #1, lsl #48
movn w0, #0
movk x0, 0xbeef, lsl 16

lslv x0, x1, x2
rorv w0, w1, w2
lsl w0, w1, #0
lsl x0, x1, 63
ubfiz w0, w1, #0, #4
sbfiz x0, x1, #0, #64
bfi x0, x1, #0, #8
bfxil w0, w1, #31, #1
ubfm x0, x1, #3, #9
extr x0, x1, x1, #3
uxtb x0, w1
uxth x0, w1
uxtw x0, w1
rev64 x0, x1
madd x0, x1, x2, xzr

cset w0, cs
csetm x0, cc
csel x0, x1, x2, cs
cinc w0, wzr, eq
csinc w0, wzr, wzr, ne
ccmp x0, 31, 4, cc
b.cs #8
b.cc #-8
B.EQ #4
beq #8
bcs #8
blo #8
bls #8
ble #8
bal #8
tbz x0, #3, #16
ret x30
ret lr

ldr x0, [x1, #0]
ldr x0, [x1, 8]
ldr x0, [x1, #-8]
ldr x0, [x1, #1]
ldrsh w0, [sp, #255]
strb w0, [x1, -1]
str q0, [x1, #8]
ldr b0, [x1, #-1]
ldr x0, [x1, x2, lsl 3]
ldr x0, [x1, x2, lsl #0]
ldr w0, [x1, w2, uxtw #0]
ldr w0, [x1, w2, sxtw #0]
ldrb w0, [x1, x2, lsl #0]
ldr x0, [x1], 8
stp x29, x30, [sp, -16]!
ldp fp, lr, [sp, #0]
ldxr x0, [x1, #0]
stlr w0, [x1, #0]
prfm #0, [x0]
prfm PLDL1KEEP, [x0, #8]

fmov d0, #1.0
fmov d0, 1.0e+0
fmov s0, -2.5e-1
fmov d0, #31
fmov d0, #0.1328125
fmov d0, #0.0
fmov s0, #0.0
fcmp d0, #0.0
fcvtzs w0, d1, 4

hint #0
hint 34
dmb #11
dsb SY
isb sy
isb #15
clrex #15
svc 0
mrs x0, tpidr_el0
mrs x0, s3_3_c13_c0_2
msr fpcr, xzr
sys #3, C7, C4, #1, x0
