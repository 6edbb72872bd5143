// Shifts of each lane. A count of the lane's size or more shifts every bit out.

// By one count for all lanes: a number, or the lowest 64 bits of an XMM register.

// `count` has 64 bits.
class ShiftedLanes<SDNode op, VectorType type, dag value, dag count> {
  defvar last = !sub(type.ElementType.Size, 1);
  defvar bounded = (umin count, last);
  defvar shifted = (type (op value, (splat_vector !if(!eq(last, 63), bounded,
                                                      (type.ElementType (trunc bounded))))));
  dag Value = !if(!eq(op, sra), shifted, (select (setugt count, last), (type 0), shifted));
}

class ShiftingByVector<string intrinsic, SDNode op, VectorType type, VectorType count>
    : CalledAs<intrinsic, type, [type, count],
               ShiftedLanes<op, type, (type $a), (low_quad $b)>.Value>;

class ShiftingByNumber<SDNode op, VectorType type>
    : VectorFunction<type, [type],
                     ShiftedLanes<op, type, (type $src), (i64 (zext i8:$order))>.Value, [], uimm8>;

class ShiftByScalar<string name, SDNode op, VectorType type>
    : PureIntrinsic<name, type, [type, i32]> {
  let Meaning = ShiftedLanes<op, type, (type $a), (i64 (zext $b))>.Value;
}

// What else selects the two instructions of one length.
multiclass ShiftPatterns<string intrinsic, SDNode op, VectorType type, Instruction ByNumber,
                         Instruction ByVector> {
  defvar lane = type.ElementType;
  defvar byScalar = ShiftByScalar<intrinsic, op, type>;
  defvar count = !cond(!eq(lane, i16) : (MOVDI2PDIrr (MOVZX32rr16 (subreg sub_16bit, $n))),
                       !eq(lane, i32) : (MOVDI2PDIrr $n),
                       true           : (MOV64toPQIrr $n));
  let Predicates = ByVector.Predicates in {
    def : Pat<(op type:$a, UImm<lane, !logtwo(lane.Size)>:$n), (ByNumber $a, $n)>;
    def : Pat<(op type:$a, (splat_vector lane:$n)), (ByVector $a, count)>;
    def : Pat<(byScalar type:$a, UImm<i32, 8>:$n), (ByNumber $a, $n)>;
    def : Pat<(byScalar type:$a, i32:$n), (ByVector $a, (MOVDI2PDIrr $n))>;
  }
}

// "psll" and "w" name the instruction psllw, and the intrinsics psll.w and pslli.w.
multiclass ShiftLanes<string stem, string letter, int byVector, int byNumber, int digit, SDNode op,
                      VectorType type> {
  defvar long = !cast<VectorType>(Twice<type>.Type);
  defm "" : Packed<stem#letter, byVector,
                   Computation<ShiftingByVector<"sse2."#stem#"."#letter, op, type, type>,
                               ShiftingByVector<"avx2."#stem#"."#letter, op, long, type>>>;
  defm "" : ShiftByNumber<stem#letter, byNumber, digit,
                          Computation<ShiftingByNumber<op, type>, ShiftingByNumber<op, long>>>;
  defm : ShiftPatterns<"sse2."#stem#"i."#letter, op, type, !cast<Instruction>(NAME#"ri"),
                       !cast<Instruction>(NAME#"rr")>;
  defm : ShiftPatterns<"avx2."#stem#"i."#letter, op, long, !cast<Instruction>("V"#NAME#"Yri"),
                       !cast<Instruction>("V"#NAME#"Yrr")>;
}

defm PSLLW : ShiftLanes<"psll", "w", 0x660FF1, 0x660F71, 6, shl, v8i16>;
defm PSLLD : ShiftLanes<"psll", "d", 0x660FF2, 0x660F72, 6, shl, v4i32>;
defm PSLLQ : ShiftLanes<"psll", "q", 0x660FF3, 0x660F73, 6, shl, v2i64>;
defm PSRLW : ShiftLanes<"psrl", "w", 0x660FD1, 0x660F71, 2, srl, v8i16>;
defm PSRLD : ShiftLanes<"psrl", "d", 0x660FD2, 0x660F72, 2, srl, v4i32>;
defm PSRLQ : ShiftLanes<"psrl", "q", 0x660FD3, 0x660F73, 2, srl, v2i64>;
defm PSRAW : ShiftLanes<"psra", "w", 0x660FE1, 0x660F71, 4, sra, v8i16>;
defm PSRAD : ShiftLanes<"psra", "d", 0x660FE2, 0x660F72, 4, sra, v4i32>;

def each_byte : SDNodeXForm<(mul (and $x, 0xff), 0x0101010101010101)>;

// Bytes are shifted as words, and then lose the bits that came from their neighbours.
multiclass ByteShifts<ValueType type, Instruction PSLLW, Instruction PSRLW, Instruction PAND,
                      Instruction PXOR, Instruction PSUBB, OutPatFrag constant> {
  let Predicates = PAND.Predicates in {
    def : Pat<(shl type:$a, UImm<i8, 3>:$n),
              (PAND (PSLLW $a, $n), (constant (each_byte (shl 0xff, $n))))>;
    def : Pat<(srl type:$a, UImm<i8, 3>:$n),
              (PAND (PSRLW $a, $n), (constant (each_byte (srl 0xff, $n))))>;
    def : Pattern<(sra type:$a, UImm<i8, 3>:$n), [
      (set $sign, (constant (each_byte (srl 0x80, $n)))),
      (PSUBB (PXOR (PAND (PSRLW $a, $n), (constant (each_byte (srl 0xff, $n)))), $sign), $sign)
    ]>;
  }
}
defm : ByteShifts<v16i8, PSLLWri,   PSRLWri,   PANDrr,   PXORrr,   PSUBBrr,   repeated>;
defm : ByteShifts<v32i8, VPSLLWYri, VPSRLWYri, VPANDYrr, VPXORYrr, VPSUBBYrr, repeated_wide>;
def : Pat<(shl v16i8:$a, 1), (PADDBrr $a, $a)>;
def : Pat<(sra v16i8:$a, 7), (PCMPGTBrr (SET0), $a)>;

// The bytes of each word are exchanged, and then the words of each lane.
multiclass BytesReversed<ValueType type, int words> {
  def : Pattern<(bswap type:$a), [
    (set $swapped, (PORrr (PSLLWri $a, 8), (PSRLWri $a, 8))),
    (PSHUFHWri (PSHUFLWri $swapped, words), words)
  ]>;
  def : Pattern<(bswap Twice<type>.Type:$a), [
    (set $swapped, (VPORYrr (VPSLLWYri $a, 8), (VPSRLWYri $a, 8))),
    (VPSHUFHWYri (VPSHUFLWYri $swapped, words), words)
  ]>, Requires<WithAVX2>;
}
defm : BytesReversed<v4i32, 0xb1>;
defm : BytesReversed<v2i64, 0x1b>;

// There is no PSRAQ, so the sign is spread from where a logical shift has put it.
multiclass QuadSignShifts<ValueType type, Instruction PSRLQ, Instruction PSRAD, Instruction PSHUFD,
                          Instruction PXOR, Instruction PSUBQ, OutPatFrag constant> {
  let Predicates = PSRLQ.Predicates in {
    def : Pattern<(sra type:$a, UImm<i64, 6>:$n), [(set $sign, (constant (shl 1, (sub 63, $n)))),
                                                   (PSUBQ (PXOR (PSRLQ $a, $n), $sign), $sign)]>;
    def : Pat<(sra type:$a, 63), (PSRAD (PSHUFD $a, OddLanesTwice), 31)>;
  }
}
defm : QuadSignShifts<v2i64, PSRLQri, PSRADri, PSHUFDri, PXORrr, PSUBQrr, repeated>;
defm : QuadSignShifts<v4i64, VPSRLQYri, VPSRADYri, VPSHUFDYri, VPXORYrr, VPSUBQYrr, repeated_wide>;

// By a count for each lane

class ShiftingEach<string intrinsic, SDNode op, VectorType type,
                   int last = !sub(type.ElementType.Size, 1)>
    : CalledAs<intrinsic, type, [type, type],
               !if(!eq(op, sra), (op type:$a, (umin type:$b, last)),
                                 (and (op type:$a, (umin type:$b, last)), (setule type:$b, last))),
               also = [op]>;

multiclass ShiftEachLane<string stem, string letter, int opcode, SDNode op, VectorType type> {
  defvar name = "avx2."#stem#"."#letter;
  defvar w = !if(!eq(type, v2i64), Quad, Long);
  defm "" : PackedVEX<"v"#stem#letter, opcode, ShiftingEach<name, op, type>, 128, WithAVX2, w = w>;
  defm Y  : PackedVEX<"v"#stem#letter, opcode,
                      ShiftingEach<name#".256", op, !cast<VectorType>(Twice<type>.Type)>, 256,
                      WithAVX2, w = w>;
}
defm VPSLLVD : ShiftEachLane<"psllv", "d", 0x660F3847, shl, v4i32>;
defm VPSLLVQ : ShiftEachLane<"psllv", "q", 0x660F3847, shl, v2i64>;
defm VPSRLVD : ShiftEachLane<"psrlv", "d", 0x660F3845, srl, v4i32>;
defm VPSRLVQ : ShiftEachLane<"psrlv", "q", 0x660F3845, srl, v2i64>;
defm VPSRAVD : ShiftEachLane<"psrav", "d", 0x660F3846, sra, v4i32>;

// Before AVX2, the whole vector is shifted by each count in turn.
class QuadsInTurn<SDNode op, Instruction Shift>
    : Pat<(op v2i64:$a, v2i64:$b),
          (MOVSDrr (Shift $a, (PSHUFDri $b, UpperHalfTwice)), (Shift $a, $b))>;
def : QuadsInTurn<shl, PSLLQrr>;
def : QuadsInTurn<srl, PSRLQrr>;

// A count below 32 has zeros in its upper word, which PSHUFLW spreads above the lower one.
defvar FirstCount  = 0b01010100;
defvar SecondCount = 0b11111110;
class LongsInTurn<SDNode op, Instruction Shift> : Pattern<(op v4i32:$a, v4i32:$b), [
  (set $upper, (PSHUFDri $b, UpperHalfTwice)),
  (SHUFPSrri (PUNPCKLQDQrr (Shift $a, (PSHUFLWri $b, FirstCount)),
                           (Shift $a, (PSHUFLWri $b, SecondCount))),
             (PUNPCKHQDQrr (Shift $a, (PSHUFLWri $upper, FirstCount)),
                           (Shift $a, (PSHUFLWri $upper, SecondCount))), 0b11001100)
]>;
def : LongsInTurn<shl, PSLLDrr>;
def : LongsInTurn<srl, PSRLDrr>;
def : LongsInTurn<sra, PSRADrr>;
