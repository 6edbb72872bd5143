// Operands. Most inputs are a register or a number.

// These cost no space in the instruction. The floats are 0.5, 1, 2 and 4, of either sign.
def is_inline_integer : Formula<(ops $x), (setule (add $x, 16), 80)>;
def is_inline_32 : Formula<(ops $x),
    (any_of (is_inline_integer $x),
            (one_of (bit_field $x, 0, 31), 0x3f000000, 0x3f800000, 0x40000000, 0x40800000))>;

def inline_32 : SImm<i32, 32> { let Test = (is_inline_32 $x); }
def inline_16 : SImm<i32, 32> { let Test = (is_inline_integer $x); }
def inline_64 : SImm<i64, 32> { let Test = (is_inline_integer $x); }
// Any other number follows the instruction as a literal.
def literal_32 : SImm<i32, 32>;

class Source<RegisterClass registers, Operand numbers> : RegisterOperand<registers> {
  let OrImmediate = numbers;
}

def SSrc_b32 : Source<SReg_32, literal_32>;
def SSrc_b64 : Source<SReg_64, inline_64>;
def SSrc_i1 : Source<SReg_1, inline_64>;
def VSrc_b32 : Source<VS_32, literal_32>;
// The 64-bit encoding of vector instructions has no room for a literal.
def VCSrc_b16 : Source<VS_32, inline_16>;
def VCSrc_b32 : Source<VS_32, inline_32>;
def VCSrc_b64 : Source<VS_64, inline_64>;

def simm16 : UImm<i32, 16>;
def flat_offset : SImm<i64, 13> {
  let Spellings = [Spelling<"", (seteq $x, 0)>, Spelling<" offset:$x">];
}
def SOPPBrTarget : BranchTarget<16, 4>;

// What the 64-bit patterns are made of.
def low : OutPatFrag<(ops node:$pair), (EXTRACT_SUBREG $pair, sub0)>;
def high : OutPatFrag<(ops node:$pair), (EXTRACT_SUBREG $pair, sub1)>;
def scalar_pair : OutPatFrag<(ops node:$low, node:$high),
                             (REG_SEQUENCE SReg_64, $low, sub0, $high, sub1)>;
def vector_pair : OutPatFrag<(ops node:$low, node:$high),
                             (REG_SEQUENCE VReg_64, $low, sub0, $high, sub1)>;
