// A seed for the fuzzer `tables`: bits in each of the forms that tdgen/audit reads. It stands on our
// prelude, since LLVM's takes too long to load for each input.

include "tdgen/Target.td"

def ascend;
def descend;
def operand;
def slice;
def encoder;

foreach n = 0...15 in
def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Seed", [i32], 32, (sequence "R%u", 0, 15)>;
def Base : RegisterClass<"Seed", [i32], 32, (sequence "R%u", 1, 15)>;
def Halved : RegisterOperand<GPR> { string EncoderMethod = "encodeHalved"; }
def address : Operand<i32> { let MIOperandInfo = (ops Base, i32imm); }

class Plain<dag inputs, int size> : Instruction {
  let InOperandList = inputs;
  let Size = size;
  string DecoderNamespace = "";
  string DecoderMethod = "";
  string PostEncoderMethod = "";
}
class Pair<bits<8> opcode, dag inputs = (ins GPR:$a, GPR:$b)> : Plain<inputs, 2> {
  bits<4> a;
  bits<4> b;
  field bits<32> Inst;
  field bits<32> SoftFail = 0;
  let Inst{15-0} = {opcode, a, b};
}

def ADD : Pair<1>;
def NOP : Pair<1, (ins)> { let Inst{7-0} = 0; let SoftFail{0} = 1; }
def VENDOR : Pair<1> { let DecoderNamespace = "Vendor"; }
def HALVED : Pair<2, (ins GPR:$a, Halved:$b)> { let Inst{3} = 0; }
def LOAD : Pair<3, (ins (address $a, $b):$at)>;
def WHOLE : Pair<4, (ins address:$a, i32imm:$b)> { let DecoderMethod = "decodeWhole"; }
def FINISHED : Pair<5> { let Inst{8} = ?; let PostEncoderMethod = "finish"; }
def WIDE : Plain<(ins i64imm:$n), 10> {
  bits<64> n;
  field bits<80> Inst = {0b00000000, n, 0b00000110};
}
def DOWN : Plain<(ins GPR:$a, i32imm:$n), 0> {
  dag Inst = (descend 0b00001100, (slice "$n", 7, 4), (operand "$a", 4));
}
def UP : Plain<(ins address:$at, i32imm:$n), 0> {
  dag Inst = (ascend (descend 0b0111, 0b1000), (operand "$n", 16, (encoder "encodeWord")), (operand "$at", 8));
}

class InstrInfo<bit counts_from_the_top> { bit isLittleEndianEncoding = counts_from_the_top; }
def Seed : Target { InstrInfo InstructionSet = InstrInfo<0>; }
