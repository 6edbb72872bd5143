// RUN: tdgen --check -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %S/Inputs -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Bits.td"

// CHECK: [[@LINE+3]]:5: error: A_Same and A_First decode alike: both take the bytes 0x00 0x01, and they fix the same bits [decode-conflict]
// CHECK: [[@LINE+1]]:5: note: A_First is here
def A_First : Pair<1>;
def A_Same : Pair<1> { let isAsmParserOnly = !not(Fault); }

class One<bits<8> opcode, DAGOperand type, bit is_high, bits<4> other>
    : Word<opcode, (ins type:$a), "one $a"> {
  bits<4> a;
  let Inst{7-0} = !if(is_high, {a, other}, {other, a});
}

// CHECK: [[@LINE+2]]:5: error: B_Crossing and B_First decode alike: both take the bytes 0x93 0x02, and each fixes a bit that the other does not
def B_First : One<2, !if(Fault, GPR, Low), true, 3>;
def B_Crossing : One<2, GPR, false, 9>;

// CHECK: [[@LINE+2]]:5: error: C_Class and C_First decode alike
def C_First : Pair<3, High, High>;
def C_Class : Pair<3, High, !if(Fault, GPR, Low)>;

class Only<dag test> : UImm<i32, 4> { let Test = test; }
// CHECK: [[@LINE+2]]:5: error: D_Test and D_First decode alike: both take the bytes 0xbb 0x04
def D_First : Pair<4, Only<(seteq $x, 11)>, Only<(setuge $x, 11)>>;
def D_Test : Pair<4, uimm4, Only<(setult $x, !if(Fault, 12, 11))>>;

// CHECK: [[@LINE+2]]:5: error: E_Feature and E_First decode alike: {{.*}} when FeatureWide is on
def E_First : Pair<5>, Requires<[IsWide]>;
def E_Feature : Pair<5>, Requires<!if(Fault, []<Predicate>, [IsNarrow])>;

// CHECK: [[@LINE+2]]:5: error: F_Tie and F_First decode alike
def F_First : Pair<6, Low, High>;
def F_Tie : Pair<6> {
  let OutOperandList = (outs GPR:$a);
  let InOperandList = (ins GPR:$b);
  let Constraints = !if(Fault, "", "$a = $b");
}

// CHECK: [[@LINE+1]]:5: error: G_Hidden can never be decoded: G_Narrow fixes more bits and takes all that it does
def G_Hidden : Pair<7, !if(Fault, Zero, Low)>;
def G_Narrow : One<7, GPR, false, 0>;

// What the narrower one refuses, or lacks the feature for, is left to the wider.
def H_Wide : Pair<8, Zero>;
def H_Narrow : One<8, Only<(setne $x, 13)>, false, 0>;
def I_Wide : Pair<9, Zero>;
def I_Narrow : One<9, GPR, false, 0>, Requires<[IsWide]>;

// A prefix that is there only for the high registers, and another instruction that starts so.
def Tail : EncodingPiece {
  bits<4> r;
  field bits<16> Inst = {0b00100000, 0b01100, r{2-0}};
}
// CHECK: [[@LINE+4]]:5: error: J_Prefix and J_First decode alike: both take the bytes 0x6f 0x6{{[0-7]}} 0x20,
def J_First : Text<(ins GPR:$r), "op $r"> {
  let Pieces = [Byte<0x6f, (bit_field $r, 3, 1)>, Tail];
}
def J_Prefix : Text<(ins Low:$r), "op $r"> { let Pieces = [Byte<!if(Fault, 0x6f, 0x6e)>, Tail]; }
foreach name = ["A", "B"] in
def : Waiver<"K_"#name, "decode-conflict", "the assembler's two names">;
def K_A : Pair<10>;
def K_B : Pair<10>;

def never : UImm<i32, 4> {
  let Encode = (xor $x, 15);
  let Decode = [(xor $x, 15)];
  let Encodable = (setult $x, !if(Fault, 9, 8));
}
// CHECK: [[@LINE+2]]:5: error: L_Encodable and L_First decode alike: both take the bytes 0x{{.}}7 0x0b
def L_First : Pair<11, GPR, Low>;
def L_Encodable : Pair<11, GPR, never>;

// Enough of them to be parted by their bits before they are compared.
foreach n = 0x80...0xef in
def M_#n : Pair<n>;
// CHECK: [[@LINE+1]]:5: error: N_Among and M_200 decode alike
def N_Among : Pair<!if(Fault, 200, 0xf0)>;

// A pair that its classes keep apart says nothing of one with the same fields and other classes.
def Y_First : Pair<0x70, High, High>;
def Y_Apart : Pair<0x70, High, Low>;
// CHECK: [[@LINE+2]]:5: error: Z_Class and Z_First decode alike
def Z_First : Pair<0x71, High, High>;
def Z_Class : Pair<0x71, High, !if(Fault, GPR, Low)>;
