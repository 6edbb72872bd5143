// The words in which instructions say what they do. Where the pattern does not say it all, one of
// these classes is a further parent.

class Gives<dag value> { list<dag> Semantics = [(set $rd, value)]; }

class OnRegisters<SDPatternOperator op> : Gives<(op $rs1, $rs2)>;
// The W forms read the low 32 bits and sign-extend their result.
class OnWords<SDPatternOperator op>
    : Gives<(sext (op i32:$rs1, i32:$rs2))>, ResultIs<[(sign_extended 32)]>;

// What else is known of the upper bits of a result, so that it is not extended again.
class SignExtends<ValueType type>
    : ResultIs<!if(!lt(type.Size, 64), [(sign_extended type.Size)], [])>;
class ZeroExtends<int size> : ResultIs<[(zero_extended size)]>;
// A word has zeros above it only if it does not reach its sign bit.
def below_sign : SDNodeXForm<(select (setlt $x, 32), $x, 64)>;
class LikeBothInputs : ResultIs<[(sign_extended $rs1, $rs2), (zero_extended $rs1, $rs2)]>;
class ZerosOfEitherInput
    : ResultIs<[(sign_extended $rs1, $rs2), (zero_extended $rs1), (zero_extended $rs2)]>;

// A shift reads only as many bits of its amount as it needs.
def highest_bit : PatFrag<(ops node:$a), (sub (size_in_bits $a), 1)>;
class MaskedShift<SDNode op> : PatFrag<(ops node:$a, node:$b), (op $a, (and $b, (highest_bit $a)))>;
def masked_shl : MaskedShift<shl>;
def masked_srl : MaskedShift<srl>;
def masked_sra : MaskedShift<sra>;

// No division traps. Each has a result for a divisor of 0, and for the least number over -1.
class Quotient<dag value> : PatFrag<(ops node:$a, node:$b), (select (seteq $b, 0), -1, value)>;
class Remainder<dag value> : PatFrag<(ops node:$a, node:$b), (select (seteq $b, 0), $a, value)>;
defvar QuotientOverflows = (and (seteq $a, (shl 1, (highest_bit $a))), (seteq $b, -1));
def total_udiv : Quotient<(udiv $a, $b)>;
def total_urem : Remainder<(urem $a, $b)>;
def total_sdiv : Quotient<(select QuotientOverflows, $a, (sdiv $a, $b))>;
def total_srem : Remainder<(select QuotientOverflows, 0, (srem $a, $b))>;

// What LUI and AUIPC make of their 20 bits.
def as_upper_part : PatFrag<(ops node:$a), (i64 (sext (i32 (shl $a, 12))))>;

// A jump clears the lowest bit of its address. No instruction's address has it.
def jump_through : PatFrag<(ops node:$address), (brind (and $address, -2))>;

def is_nan : PatFrag<(ops node:$a), (fcmp $a, $a, SETUO)>;
// A single as it lies in its register, with ones above it or not.
def raw_single : PatFrag<(ops node:$a), (i32 (trunc (super FPR64, $a)))>;
