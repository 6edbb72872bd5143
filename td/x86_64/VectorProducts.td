// Products of vectors of integers.

defm PMULLW : Packed<"pmullw", 0x660FD5,   EachLane<mul, v8i16>, isCommon = true>;
defm PMULLD : Packed<"pmulld", 0x660F3840, EachLane<mul, v4i32>, WithSSE41, isCommon = true>;
defm PMULHW : Packed<"pmulhw", 0x660FE5,
    CalledOnLanes<"sse2.pmulh.w", "avx2.pmulh.w", mulhs, v8i16, isGeneric = true>>;
defm PMULHUW : Packed<"pmulhuw", 0x660FE4,
    CalledOnLanes<"sse2.pmulhu.w", "avx2.pmulhu.w", mulhu, v8i16, isGeneric = true>>;

// The whole product of the lower 32 bits of each 64.
def unsigned_low : PatFrag<(ops node:$a), (and $a, 0xffffffff)>;
def signed_low   : PatFrag<(ops node:$a), (sra (shl $a, 32), 32)>;
class LowProduct<PatFrag low>
    : PatFrag<(ops node:$a, node:$b), (mul (low $a), (low $b))>, Commuting;
defm PMULUDQ : Packed<"pmuludq", 0x660FF4,   EachLane<LowProduct<unsigned_low>, v2i64>>;
defm PMULDQ  : Packed<"pmuldq",  0x660F3828, EachLane<LowProduct<signed_low>,   v2i64>, WithSSE41>;

// The products of the words, of which each two neighbours are added.
def word_product : PatFrag<(ops node:$a, node:$b), (mul (i32 (sext $a)), (sext $b))>;
class SummedProducts<SDPatternOperator sum, PatFrag product, Split lanes>
    : Joining<!foreach(n, !range(0, !size(lanes.A), 2),
                       (sum (product lanes.A[n], lanes.B[n]),
                            (product lanes.A[!add(n, 1)], lanes.B[!add(n, 1)])))>;
def sum_word_products : SummedProducts<add, word_product, Split<16>>, Commuting;
defm PMADDWD : Packed<"pmaddwd", 0x660FF5,
                      Called<"sse2.pmadd.wd", "avx2.pmadd.wd", sum_word_products, v4i32, v8i16>>;

// The same for bytes, of which only those of $b are signed.
def byte_product : PatFrag<(ops node:$a, node:$b), (mul (i16 (zext $a)), (sext $b))>;
def sum_byte_products : SummedProducts<saddsat, byte_product, Split<8>>;
defm PMADDUBSW : Packed<"pmaddubsw", 0x660F3804,
    Called<"ssse3.pmadd.ub.sw.128", "avx2.pmadd.ub.sw", sum_byte_products, v8i16, v16i8>,
    WithSSSE3>;

// Of fractions with 15 bits after the point, rounded to the nearest.
def fraction_products : Joining<!foreach(n, !range(8),
    (bit_field (add (word_product Split<16>.A[n], Split<16>.B[n]), 0x4000), 15, 16))>, Commuting;
defm PMULHRSW : Packed<"pmulhrsw", 0x660F380B,
    Called<"ssse3.pmul.hr.sw.128", "avx2.pmul.hr.sw", fraction_products, v8i16>, WithSSSE3>;

// Products that the machine lacks

// Of the even bytes and of the odd ones, as words.
class ByteProduct<ValueType type, Instruction PMULLW, Instruction PSRLW, Instruction PAND,
                  Instruction PANDN, Instruction POR, OutPatFrag constant>
    : Pattern<(mul type:$a, type:$b),
              [(set $even, (constant 0x00ff00ff00ff00ff)),
               (POR (PAND (PMULLW $a, $b), $even), (PMULLW (PSRLW $a, 8), (PANDN $even, $b)))]>,
      Requires<PMULLW.Predicates>;
def : ByteProduct<v16i8, PMULLWrr, PSRLWri, PANDrr, PANDNrr, PORrr, repeated>;
def : ByteProduct<v32i8, VPMULLWYrr, VPSRLWYri, VPANDYrr, VPANDNYrr, VPORYrr, repeated_wide>;

// Of the even lanes and of the odd ones, whole. `halves` takes the lower 32 bits of each, or the
// upper.
class LongProduct<SDNode op, ValueType type, int halves, Instruction Multiply, Instruction PSHUFD,
                  Instruction SHUFPS>
    : Pat<(op type:$a, type:$b),
          (PSHUFD (SHUFPS (Multiply $a, $b),
                          (Multiply (PSHUFD $a, OddLanesTwice), (PSHUFD $b, OddLanesTwice)),
                          halves),
                  MiddleLanesSwapped)>,
      Requires<Multiply.Predicates>;
def : LongProduct<mul,   v4i32, EvenLanes, PMULUDQrr,   PSHUFDri,   SHUFPSrri>;
def : LongProduct<mulhu, v4i32, OddLanes,  PMULUDQrr,   PSHUFDri,   SHUFPSrri>;
def : LongProduct<mulhs, v4i32, OddLanes,  PMULDQrr,    PSHUFDri,   SHUFPSrri>;
def : LongProduct<mulhu, v8i32, OddLanes,  VPMULUDQYrr, VPSHUFDYri, VSHUFPSYrri>;
def : LongProduct<mulhs, v8i32, OddLanes,  VPMULDQYrr,  VPSHUFDYri, VSHUFPSYrri>;

// From the products of the halves. Those of a half that is known to be zero are left out.
multiclass QuadProduct<ValueType type, Instruction PMULUDQ, Instruction PSRLQ, Instruction PSLLQ,
                       Instruction PADDQ, OutPatFrag constant> {
  defvar small = UImm<i64, 32>;
  let Predicates = PMULUDQ.Predicates in {
    def : Pat<(mul type:$a, type:$b),
              (PADDQ (PSLLQ (PADDQ (PMULUDQ (PSRLQ $a, 32), $b), (PMULUDQ (PSRLQ $b, 32), $a)), 32),
                     (PMULUDQ $a, $b))>;
    def : Pattern<(mul type:$a, small:$n),
                  [(set $b, (constant $n)),
                   (PADDQ (PSLLQ (PMULUDQ (PSRLQ $a, 32), $b), 32), (PMULUDQ $a, $b))]>;
    def : Pat<(mul (unsigned_low type:$a), small:$n), (PMULUDQ $a, (constant $n))>;
    def : Pat<(mul (srl type:$a, 32), small:$n), (PMULUDQ (PSRLQ $a, 32), (constant $n))>;
    def : Pat<(mul (srl type:$a, 32), (unsigned_low type:$b)), (PMULUDQ (PSRLQ $a, 32), $b)>;
    def : Pat<(mul (srl type:$a, 32), (srl type:$b, 32)), (PMULUDQ (PSRLQ $a, 32), (PSRLQ $b, 32))>;
  }
}
defm : QuadProduct<v2i64, PMULUDQrr,   PSRLQri,   PSLLQri,   PADDQrr,   repeated>;
defm : QuadProduct<v4i64, VPMULUDQYrr, VPSRLQYri, VPSLLQYri, VPADDQYrr, repeated_wide>;
