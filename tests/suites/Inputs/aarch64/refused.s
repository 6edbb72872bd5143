// Lines that are close to an instruction, and are none.

add x0, x1, #4097
add x0, x1, #1, lsl #1
add x0, x1, #0x1000000
add x0, xzr, #1
add x0, x1, sp
add x0, x1, w2
add w0, w1, w2, lsl #32
add x0, x1, x2, ror #1
add sp, x1, x2, lsl #5
add sp, x1, x2, lsr #1
add x0, x1, w2, sxtx
adds sp, x1, #1
and w0, w1, #0
and x0, x1, #-1
and x0, x1, #5
and w0, w1, #0x100000001
mov w0, #0x12345
bic w0, w1, #0x100000001
mov x0, #0x100010001
mov sp, xzr
movz w0, #1, lsl #32
movk x0, #0x10000
lsl w0, w1, #32
lsl x0, x1, #-1
ubfx w0, w1, #0, #0
ubfx w0, w1, #31, #2
bfi x0, x1, #60, #5
sxtw w0, w1
cset w0, al
ccmp x0, #32, #0, eq
b #2
b #0x8000000
b.eq #0x100000
tbz w0, #32, #4
adrp x0, #1
ldr x0, [x1, #257]
ldr x0, [x1, #32768]
ldr x0, [x1, #256]!
ldr x0, [xzr]
ldr x0, [w1]
ldr x0, [x1, x2, lsl #2]
ldr x0, [x1, w2]
ldr v0, [x1]
ldr z0, [x1]
ldrb x0, [x1]
ldp x0, x1, [sp, #4]
ldp x0, x1, [sp, #512]
ldp x0, w1, [sp]
ldxr x0, [x1, #8]
fmov d0, #0.1
fmov d0, #32.0
fcmp d0, #1.0
fadd d0, d1, s2
fcvtzs w0, d1, #33
fcvtzs x0, d1, #0
svc #65536
dmb #16
msr ctr_el0, x0
