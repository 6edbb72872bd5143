// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

// Results may run out of registers, and a convention need not know every type.
def Results : CallingConv<[CCIfType<[i64], CCAssignToReg<[X0]>>]>;

// CHECK: [[@LINE+3]]:5: error: Doubles passes a f64 argument in D0 and the registers after it, and has no place for one when they run out [convention-gap]
// CHECK: note: NoStack delegates to it
// CHECK: note: add CCIfType<[f64], CCAssignToStack<0, 0>> after the registers
def Doubles : CallingConv<[CCIfType<[f64], CCAssignToReg<[D0, D1]>>]>;
def NoStack : CallingConv<[
  CCDelegateTo<Doubles>,
  CCIfType<!if(Fault, [i64], [i64, f64]), CCAssignToStack<8, 8>>
]>;
def : Convention<["cc 100"], NoStack, Results>;

// CHECK: [[@LINE+1]]:5: error: OnlyNamed passes a variadic i64 argument in X0
def OnlyNamed : CallingConv<[
  CCIfType<[i64], CCAssignToReg<[X0]>>,
  CCIfArgFixed<CCAssignToStack<0, 0>>,
  CCIfType<!if(Fault, [i32], [i64]), CCAssignToStack<8, 8>>
]>;
def : Convention<["cc 101"], OnlyNamed, Results>;

// CHECK: [[@LINE+1]]:5: error: a f128 has no place, because SmallSlot gives it a stack slot that is too small
def SmallSlot : CallingConv<[CCIfType<[f128], CCAssignToStack<!if(Fault, 8, 16), 8>>]>;
def : Convention<["cc 102"], SmallSlot, Results>;

// CHECK: [[@LINE+1]]:5: error: a i64 has no place, because Narrows converts it to a narrower type
def Narrows : CallingConv<[CCIfType<[i64], CCPromoteToType<!if(Fault, i32, i64)>>]>;
def : Convention<["cc 103"], Narrows, Results>;

// CHECK: [[@LINE+1]]:5: error: a i64 has no place, because Endless splits it without end
def Endless : CallingConv<[CCIfType<[i64], CCSplitToType<!if(Fault, i64, i32)>>]>;
def : Convention<["cc 104"], Endless, Results>;

// CHECK: [[@LINE+1]]:5: error: SmallRegister puts 64 bits of a i64 in W0, which holds 32
def SmallRegister : CallingConv<[CCIfType<[i64], CCAssignToReg<!if(Fault, [W0], [X0])>>]>;
def : Convention<["cc 105"], CC_AArch64_AAPCS, SmallRegister>;
