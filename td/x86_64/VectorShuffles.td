// Lanes in another order. An order says which lane of the inputs goes to lane $i of the result.

// At 256 bits, an order works within each half, so a lane never leaves its own. Of 8 lanes,
// interleave_low takes 0 8 1 9 and then 4 12 5 13.
def within_half : Formula<(ops $lane, $i, $half),
    (select (seteq $lane, -1), -1,
            (add (urem $lane, $half), (mul (udiv $lane, $half), $half, 2), (and $i, $half)))>;

class ReorderingOf<LaneOrder narrow, LaneOrder wide, ValueType type, DAGOperand order,
                   bit isSelected = true>
    : Computation<OnLanes<narrow, type, narrow.Inputs, isSelected, order>,
                  OnLanes<wide, Twice<type>.Type, narrow.Inputs, isSelected, order>>;

class HalfOrder<int inputs, dag lane> : LaneOrder<inputs, lane> {
  LaneOrder InHalves = LaneOrder<inputs,
      (within_half (Formula<(ops $i, $n, $x), lane> (urem $i, (srl $n, 1)), (srl $n, 1), $x),
                   $i, (srl $n, 1))>;
}
class Reordering<HalfOrder order, ValueType type, DAGOperand number = NoOperand,
                 bit isSelected = true>
    : ReorderingOf<order, order.InHalves, type, number, isSelected>;

// Interleaving

def interleave_low  : HalfOrder<2, (add (srl $i, 1), (mul (and $i, 1), $n))>;
def interleave_high : HalfOrder<2, (add (srl (add $i, $n), 1), (mul (and $i, 1), $n))>;

defm PUNPCKLBW  : Packed<"punpcklbw",  0x660F60, Reordering<interleave_low,  v16i8>>;
defm PUNPCKLWD  : Packed<"punpcklwd",  0x660F61, Reordering<interleave_low,  v8i16>>;
defm PUNPCKLDQ  : Packed<"punpckldq",  0x660F62, Reordering<interleave_low,  v4i32>>;
defm PUNPCKLQDQ : Packed<"punpcklqdq", 0x660F6C, Reordering<interleave_low,  v2i64>>;
defm PUNPCKHBW  : Packed<"punpckhbw",  0x660F68, Reordering<interleave_high, v16i8>>;
defm PUNPCKHWD  : Packed<"punpckhwd",  0x660F69, Reordering<interleave_high, v8i16>>;
defm PUNPCKHDQ  : Packed<"punpckhdq",  0x660F6A, Reordering<interleave_high, v4i32>>;
defm PUNPCKHQDQ : Packed<"punpckhqdq", 0x660F6D, Reordering<interleave_high, v2i64>>;

// The same for floats, which the selector cannot tell from those.
class Repeating<HalfOrder order, ValueType type, DAGOperand number = NoOperand>
    : Reordering<order, type, number, isSelected = false>;
defm UNPCKLPS : Packed<"unpcklps", 0x0F14,   Repeating<interleave_low,  v4f32>>;
defm UNPCKLPD : Packed<"unpcklpd", 0x660F14, Repeating<interleave_low,  v2f64>>;
defm UNPCKHPS : Packed<"unpckhps", 0x0F15,   Repeating<interleave_high, v4f32>>;
defm UNPCKHPD : Packed<"unpckhpd", 0x660F15, Repeating<interleave_high, v2f64>>;

def MOVLHPSrr : InPlaceRR<"movlhps", VR128>, EncRM<0x0F16>, Does<IntoHighQuad>;
def MOVHLPSrr : InPlaceRR<"movhlps", VR128>, EncRM<0x0F12>,
                Means<[(set $dst, (build_pair (high_quad $b), (high_quad $a)))]>;

// Lanes that a number chooses

// Two bits for each of four lanes.
def chosen_lane : Formula<(ops $x, $i), (bit_field $x, (mul (and $i, 3), 2), 2)>;
def choose_four : HalfOrder<1, (chosen_lane $x, $i)>;
def choose_low_four  : HalfOrder<1, (select (setlt $i, 4), (chosen_lane $x, $i), $i)>;
def choose_high_four : HalfOrder<1, (select (setlt $i, 4), $i, (add (chosen_lane $x, $i), 4))>;
defm PSHUFD  : Packed<"pshufd",  0x660F70, Reordering<choose_four,      v4i32, uimm8>,
                      isCommon = true>;
defm PSHUFLW : Packed<"pshuflw", 0xF20F70, Reordering<choose_low_four,  v8i16, uimm8>>;
defm PSHUFHW : Packed<"pshufhw", 0xF30F70, Reordering<choose_high_four, v8i16, uimm8>>;

// The lower lanes come from $a, and the upper ones from $b. SHUFPD has one bit for each.
def choose_two_and_two : HalfOrder<2, (add (chosen_lane $x, $i), (select (setlt $i, 2), 0, $n))>;
def choose_one_and_one
    : LaneOrder<2, (add (and $i, -2), (bit_field $x, $i, 1), (mul (and $i, 1), $n))>;
defm SHUFPS : Packed<"shufps", 0x0FC6,   Reordering<choose_two_and_two, v4f32, uimm8>>;
defm SHUFPD : Packed<"shufpd", 0x660FC6,
                     ReorderingOf<choose_one_and_one, choose_one_and_one, v2f64, uimm8>>;

// Orders by name: PSHUFD's, and for the last two SHUFPS's too.
defvar FirstLaneFourTimes = 0b00000000;
defvar LowerHalfTwice     = 0b01000100;
defvar UpperHalfTwice     = 0b11101110;
defvar OddLanesTwice      = 0b11110101;
defvar NeighboursSwapped  = 0b10110001;
defvar MiddleLanesSwapped = 0b11011000;
defvar EvenLanes          = 0b10001000;
defvar OddLanes           = 0b11011101;

def even_lanes_twice : HalfOrder<1, (and $i, -2)>;
def odd_lanes_twice  : HalfOrder<1, (or $i, 1)>;
defm MOVSLDUP : Packed<"movsldup", 0xF30F12, Repeating<even_lanes_twice, v4f32>, WithSSE3>;
defm MOVSHDUP : Packed<"movshdup", 0xF30F16, Repeating<odd_lanes_twice,  v4f32>, WithSSE3>;
defm MOVDDUP  : Packed<"movddup",  0xF20F12, Computation<
    VectorFunction<v2f64, [v2f64], (v2f64 (even_lanes_twice $src)), [], memoryBits = 64>,
    OnLanes<even_lanes_twice, v4f64, 1, isSelected = false>>, WithSSE3>;

// Each lane from either input

// The first lane of $b, and the others of $a. These have no memory form, since that loads a scalar.
def first_from_second : LaneOrder<2, (select $i, $i, $n)>;
multiclass MoveFirstLane<string mnemonic, int opcode, ValueType type> {
  defvar f = OnLanes<first_from_second, type, 2, isSelected = true>;
  def NAME   : PackedInstruction<mnemonic, opcode, f, 0>, Selected<f>;
  def V#NAME : PackedInstruction<"v"#mnemonic, opcode, f, 128>, Requires<WithAVX>;
  def : GivesWayToVEX<NAME>;
}
defm MOVSSrr : MoveFirstLane<"movss", 0xF30F10, v4f32>;
defm MOVSDrr : MoveFirstLane<"movsd", 0xF20F10, v2f64>;

// A lane is $b's where its bit is set. PBLENDW has the same bits for both halves.
def blend_lanes : LaneOrder<2, (add $i, (mul (bit_field $x, (and $i, 7), 1), $n))>;
class Blending<ValueType type, bit isSelected = true>
    : ReorderingOf<blend_lanes, blend_lanes, type, uimm8, isSelected>;
defm BLENDPS : Packed<"blendps", 0x660F3A0C, Blending<v4f32>, WithSSE41>;
defm BLENDPD : Packed<"blendpd", 0x660F3A0D, Blending<v2f64, isSelected = false>, WithSSE41>;
defm PBLENDW : Packed<"pblendw", 0x660F3A0E, Blending<v8i16>, WithSSE41>;
defm VPBLENDD  : PackedVEX<"vpblendd", 0x660F3A02, Blending<v4i32, false>.Narrow, 128, WithAVX2>;
defm VPBLENDDY : PackedVEX<"vpblendd", 0x660F3A02, Blending<v4i32, false>.Wide,   256, WithAVX2>;

// Bits 7 and 6 choose a lane of $b, and bits 5 and 4 its place. The lowest four zero their lanes.
def insert_and_zero : LaneOrder<2,
    (select (bit_field $x, $i, 1), -1,
            (select (seteq (bit_field $x, 4, 2), $i), (add (bit_field $x, 6, 2), $n), $i))>;
defvar InsertingSingle = CalledAs<"sse41.insertps", v4f32, [v4f32, v4f32],
    (v4f32 (insert_and_zero $a, $b, $order)), uimm8, [insert_and_zero]>;
def INSERTPSrri : PackedInstruction<"insertps", 0x660F3A21, InsertingSingle, 0>,
                  Selected<InsertingSingle>, Requires<WithSSE41>;
def VINSERTPSrri : PackedInstruction<"vinsertps", 0x660F3A21, InsertingSingle, 128>,
                   Requires<WithAVX>;
def : GivesWayToVEX<"INSERTPSrri">;
// From memory it takes one float.
let mayLoad = true in
def INSERTPSrmi : InPlace<"insertps", VR128, (ins mem:$address, uimm8:$order),
                          "$$$order, $address, $dst">, EncRMI<0x660F3A21>, Requires<WithSSE41>,
                  Means<[(set $single, (i32 (ld $address))),
                         (set $b, (build_pair $single, $single, $single, $single)),
                         (set $dst, InsertingSingle.Value)]>;

// Shifts of all the bytes

// The result overwrites the input, or with VEX stands where a first input would.
class ByNumber<string mnemonic, int opcode, int digit, dag value, int vexLength,
               RegisterClass reg = !if(!eq(vexLength, 256), VR256, VR128)>
    : I<(outs reg:$dst), (ins reg:$src, uimm8:$order), !if(vexLength, "v", "") # mnemonic,
        !if(vexLength, "$$$order, $src, $dst", "$$$order, $dst")>,
      Means<[Writing<value, reg, vexLength>.Step]> {
  let Constraints = !if(vexLength, "", "$src = $dst");
  let VEXLength = vexLength;
  let Encoding = OperandEncoding<opcode, Long,
                                 !if(vexLength, ["vvvv", "rm", "imm"], ["rm", "imm"]), digit>;
  let EncodedOperands = !con(!if(vexLength, (ins reg:$dst, reg:$src), (ins reg:$dst)),
                             (ins uimm8:$order));
}
multiclass ShiftByNumber<string mnemonic, int opcode, int digit, Computation c> {
  def ri : ByNumber<mnemonic, opcode, digit, c.Narrow.Value, 0>, Selected<c.Narrow>;
  def V#NAME#ri  : ByNumber<mnemonic, opcode, digit, c.Narrow.Value, 128>, Requires<WithAVX>;
  def V#NAME#Yri : ByNumber<mnemonic, opcode, digit, c.Wide.Value, 256>, Selected<c.Wide>,
                   Requires<WithAVX2>;
  def : GivesWayToVEX<NAME#"ri">;
}

def shift_down : HalfOrder<1, (select (setlt (add $i, $x), $n), (add $i, $x), -1)>;
def shift_up   : HalfOrder<1, (select (setge $i, $x), (sub $i, $x), -1)>;
defm PSRLDQ : ShiftByNumber<"psrldq", 0x660F73, 3, Reordering<shift_down, v16i8, uimm8>>;
defm PSLLDQ : ShiftByNumber<"pslldq", 0x660F73, 7, Reordering<shift_up,   v16i8, uimm8>>;

// Shifts $a and $b down as one, with $a above.
def shift_pair_down : HalfOrder<2,
    (select (setlt (add $i, $x), (mul $n, 2)), (xor (add $i, $x), $n), -1)>;
defm PALIGNR : Packed<"palignr", 0x660F3A0F, Reordering<shift_pair_down, v16i8, uimm8>, WithSSSE3>;

// Lanes that a vector chooses

// Each byte of $b holds a number in its lowest four bits, or asks for 0 with its highest.
def choose_bytes : Joining<!foreach(number, Split<8>.B,
    (select (setlt number, 0), 0, (extractelt (v16i8 $a), (bit_field number, 0, 4))))>;
defm PSHUFB : Packed<"pshufb", 0x660F3800,
                     Called<"ssse3.pshuf.b.128", "avx2.pshuf.b", choose_bytes, v16i8>, WithSSSE3,
                     isCommon = true>;
def : Pat<(look_up_lanes v16i8:$a, v16i8:$b), (PSHUFBrr $a, $b)>, Requires<WithSSSE3>;

// Each lane of $b holds a number: in its lowest two bits for singles, and in its second for
// doubles.
def choose_singles : Joining<!foreach(number, Split<32>.B,
    (extractelt (v4i32 $a), (bit_field number, 0, 2)))>;
def choose_doubles : Joining<!foreach(number, Split<64>.B,
    (extractelt (v2i64 $a), (bit_field number, 1, 1)))>;
multiclass PermuteInHalves<string suffix, int opcode, PatFrag op, ValueType type,
                           ValueType numbers> {
  defvar name = "avx.vpermilvar."#suffix;
  defm "" : PackedVEX<"vpermil"#suffix, opcode, CalledAs<name, type, [type, numbers], (op $a, $b)>,
                      128, WithAVX>;
  defm Y  : PackedVEX<"vpermil"#suffix, opcode,
                      CalledAs<name#".256", Twice<type>.Type,
                               [Twice<type>.Type, Twice<numbers>.Type],
                               InEachHalf<op, 2, NoOperand>.Tree>, 256, WithAVX>;
}
defm VPERMILPS : PermuteInHalves<"ps", 0x660F380C, choose_singles, v4f32, v4i32>;
defm VPERMILPD : PermuteInHalves<"pd", 0x660F380D, choose_doubles, v2f64, v2i64>;

// Between the halves of a YMM register

// Each half of the result is one of the inputs' four, by two bits, or by a third bit zero.
def choose_halves : LaneOrder<2,
    (select (bit_field $x, (add (mul (srl $i, 1), 4), 3), 1), -1,
            (add (mul (bit_field $x, (mul (srl $i, 1), 4), 2), 2), (and $i, 1)))>;
defm VPERM2F128 : PackedVEX<"vperm2f128", 0x660F3A06, OnLanes<choose_halves, v4f64, 2, true, uimm8>,
                            256, WithAVX>;
defm VPERM2I128 : PackedVEX<"vperm2i128", 0x660F3A46,
                            OnLanes<choose_halves, v4i64, 2, false, uimm8>,
                            256, WithAVX2>;
defm VPERMQY    : PackedVEX<"vpermq",  0x660F3A00, OnLanes<choose_four, v4i64, 1, true, uimm8>,
                            256, WithAVX2, isCommon = true, w = Quad>;
defm VPERMPDY   : PackedVEX<"vpermpd", 0x660F3A01, OnLanes<choose_four, v4f64, 1, false, uimm8>,
                            256, WithAVX2, w = Quad>;

// The lanes of $b whose numbers are in the lowest three bits of $a's. The intrinsics have $b first.
def choose_longs : PatFrag<(ops node:$a, node:$b), (look_up_lanes $b, (and $a, 7))>;
defm VPERMDY  : PackedVEX<"vpermd",  0x660F3836, OnLanes<choose_longs, v8i32, 2, false>, 256,
                          WithAVX2>;
defm VPERMPSY : PackedVEX<"vpermps", 0x660F3816, OnLanes<choose_longs, v8i32, 2, false>, 256,
                          WithAVX2>;
let Meaning = (v8i32 (choose_longs $b, $a)) in {
  def int_x86_avx2_permd  : PureIntrinsic<"avx2.permd",  v8i32, [v8i32, v8i32]>;
  def int_x86_avx2_permps : PureIntrinsic<"avx2.permps", v8f32, [v8f32, v8i32]>;
}
let Predicates = WithAVX2 in {
  def : Pat<(int_x86_avx2_permd v8i32:$a, v8i32:$b), (VPERMDYrr $b, $a)>;
  def : Pat<(int_x86_avx2_permps v8f32:$a, v8i32:$b), (VPERMPSYrr $b, $a)>;
}

// 64 bits, repeated throughout a register. It is made once for a loop.
def repeated : OutPatFrag<(ops node:$bits),
    (PSHUFDri (MOVQI2PQIrm (at_symbol (pooled 8, $bits))), LowerHalfTwice)>;

def : Pat<(f128 (build_pair GR64:$low, GR64:$high)),
          (PUNPCKLQDQrr (MOV64toPQIrr $low), (MOV64toPQIrr $high))>;
def : Pat<(i64 (extract_bits f128:$quad, 0)), (MOVPQIto64rr $quad)>;
def : Pat<(i64 (extract_bits f128:$quad, 64)), (MOVPQIto64rr (PSHUFDri $quad, UpperHalfTwice))>;
