// Arithmetic on vectors of integers. The last letter of a mnemonic tells the lanes: b, w, d and q
// have 8, 16, 32 and 64 bits.

// Sums and differences

defm PADDB : Packed<"paddb", 0x660FFC, EachLane<add, v16i8>, isCommon = true>;
defm PADDW : Packed<"paddw", 0x660FFD, EachLane<add, v8i16>, isCommon = true>;
defm PADDD : Packed<"paddd", 0x660FFE, EachLane<add, v4i32>, isCommon = true>;
defm PADDQ : Packed<"paddq", 0x660FD4, EachLane<add, v2i64>, isCommon = true>;
defm PSUBB : Packed<"psubb", 0x660FF8, EachLane<sub, v16i8>>;
defm PSUBW : Packed<"psubw", 0x660FF9, EachLane<sub, v8i16>>;
defm PSUBD : Packed<"psubd", 0x660FFA, EachLane<sub, v4i32>, isCommon = true>;
defm PSUBQ : Packed<"psubq", 0x660FFB, EachLane<sub, v2i64>>;

// Where the upper halves are equal, a borrow from the lower ones decides.
def : Pat<(v2i64 (setgt v2i64:$a, v2i64:$b)),
          (PSHUFDri (PORrr (PANDrr (PSUBQrr $b, $a), (PCMPEQDrr $a, $b)), (PCMPGTDrr $a, $b)),
                    OddLanesTwice)>;

defm PADDSB  : Packed<"paddsb",  0x660FEC, EachLane<saddsat, v16i8>>;
defm PADDSW  : Packed<"paddsw",  0x660FED, EachLane<saddsat, v8i16>>;
defm PADDUSB : Packed<"paddusb", 0x660FDC, EachLane<uaddsat, v16i8>>;
defm PADDUSW : Packed<"paddusw", 0x660FDD, EachLane<uaddsat, v8i16>>;
defm PSUBSB  : Packed<"psubsb",  0x660FE8, EachLane<ssubsat, v16i8>>;
defm PSUBSW  : Packed<"psubsw",  0x660FE9, EachLane<ssubsat, v8i16>>;
defm PSUBUSB : Packed<"psubusb", 0x660FD8, EachLane<usubsat, v16i8>>;
defm PSUBUSW : Packed<"psubusw", 0x660FD9, EachLane<usubsat, v8i16>>;

// Half the sum, rounded up.
def average : PatFrag<(ops node:$a, node:$b), (mean_rounded_up $a, $b)>, Commuting;
defm PAVGB : Packed<"pavgb", 0x660FE0,
                    CalledOnLanes<"sse2.pavg.b", "avx2.pavg.b", average, v16i8, isGeneric = true>>;
defm PAVGW : Packed<"pavgw", 0x660FE3,
                    CalledOnLanes<"sse2.pavg.w", "avx2.pavg.w", average, v8i16, isGeneric = true>>;

// Of each two neighbours: first those of $a, and then those of $b.
class Neighbours<SDPatternOperator op, int size, list<dag> lanes = Split<size>.A # Split<size>.B>
    : Joining<!foreach(n, !range(0, !size(lanes), 2), (op lanes[n], lanes[!add(n, 1)]))>;
multiclass Horizontal<string mnemonic, int opcode, string name, SDPatternOperator op,
                      ValueType type>
    : Packed<mnemonic, opcode, Called<"ssse3."#name#".128", "avx2."#name,
                                      Neighbours<op, !div(128, type.LaneCount)>, type>, WithSSSE3>;
defm PHADDW  : Horizontal<"phaddw",  0x660F3801, "phadd.w",  add,     v8i16>;
defm PHADDD  : Horizontal<"phaddd",  0x660F3802, "phadd.d",  add,     v4i32>;
defm PHADDSW : Horizontal<"phaddsw", 0x660F3803, "phadd.sw", saddsat, v8i16>;
defm PHSUBW  : Horizontal<"phsubw",  0x660F3805, "phsub.w",  sub,     v8i16>;
defm PHSUBD  : Horizontal<"phsubd",  0x660F3806, "phsub.d",  sub,     v4i32>;
defm PHSUBSW : Horizontal<"phsubsw", 0x660F3807, "phsub.sw", ssubsat, v8i16>;

// Distances between bytes

def distance : PatFrag<(ops node:$a, node:$b), (i16 (zext (sub (umax $a, $b), (umin $a, $b))))>;

// Their sum over each eight.
def sum_distances : Joining<!foreach(first, [0, 8], (i64 (zext !dag(add,
    !foreach(n, !range(first, !add(first, 8)), (distance Split<8>.A[n], Split<8>.B[n])), ?))))>,
    Commuting;
defm PSADBW : Packed<"psadbw", 0x660FF6,
                     Called<"sse2.psad.bw", "avx2.psad.bw", sum_distances, v2i64, v16i8>>;

def : Pattern<(i8 (vecreduce_add v16i8:$a)),
              [(set $sums, (PSADBWrr $a, (SET0))),
               (MOVPDI2DIrr (PADDQrr (PSHUFDri $sums, UpperHalfTwice), $sums))]>;

// Between four bytes of $b, and four of $a at each of eight places. $order says where both start.
def bytes_from : PatFrag<(ops node:$value, node:$long), (srl $value, (shl (i128 (zext $long)), 5))>;
def slide_distances : Joining<!foreach(place, !range(8), !dag(add, !foreach(n, !range(4),
    (distance (bit_field (bytes_from $a, (bit_field $order, 2, 1)), !mul(!add(place, n), 8), 8),
              (bit_field (bytes_from $b, (bit_field $order, 0, 2)), !mul(n, 8), 8))), ?)),
    (ops node:$a, node:$b, node:$order)>;
defm MPSADBW : Packed<"mpsadbw", 0x660F3A42,
    Called<"sse41.mpsadbw", "", slide_distances, v8i16, v16i8, order = uimm8>, WithSSE41>;
// The upper half takes the next three bits.
defm VMPSADBWY : PackedVEX<"vmpsadbw", 0x660F3A42, CalledAs<"avx2.mpsadbw", v16i16, [v32i8, v32i8],
    (build_pair (slide_distances (low_xmm $a), (low_xmm $b), $order),
                (slide_distances (high_xmm $a), (high_xmm $b), (bit_field $order, 3, 3))), uimm8>,
    256, WithAVX2>;

// The least and the greatest

defm PMINUB : Packed<"pminub", 0x660FDA,   EachLane<umin, v16i8>>;
defm PMINUW : Packed<"pminuw", 0x660F383A, EachLane<umin, v8i16>, WithSSE41>;
defm PMINUD : Packed<"pminud", 0x660F383B, EachLane<umin, v4i32>, WithSSE41>;
defm PMINSB : Packed<"pminsb", 0x660F3838, EachLane<smin, v16i8>, WithSSE41>;
defm PMINSW : Packed<"pminsw", 0x660FEA,   EachLane<smin, v8i16>>;
defm PMINSD : Packed<"pminsd", 0x660F3839, EachLane<smin, v4i32>, WithSSE41, isCommon = true>;
defm PMAXUB : Packed<"pmaxub", 0x660FDE,   EachLane<umax, v16i8>>;
defm PMAXUW : Packed<"pmaxuw", 0x660F383E, EachLane<umax, v8i16>, WithSSE41>;
defm PMAXUD : Packed<"pmaxud", 0x660F383F, EachLane<umax, v4i32>, WithSSE41>;
defm PMAXSB : Packed<"pmaxsb", 0x660F383C, EachLane<smax, v16i8>, WithSSE41>;
defm PMAXSW : Packed<"pmaxsw", 0x660FEE,   EachLane<smax, v8i16>>;
defm PMAXSD : Packed<"pmaxsd", 0x660F383D, EachLane<smax, v4i32>, WithSSE41, isCommon = true>;

// These would be lowered to the same, but then no larger pattern could see them.
class ChosenByOrder<SDNode op, dag takesFirst> : Pattern<(op v4i32:$a, v4i32:$b), [
  (set $first, takesFirst),
  (PORrr (PANDrr $a, $first), (PANDNrr $first, $b))
]>;
let Predicates = [Not<Has<ExtensionSSE41>>] in {
  def : Pat<(umin v8i16:$a, v8i16:$b), (PSUBWrr $a, (PSUBUSWrr $a, $b))>;
  def : ChosenByOrder<smax, (PCMPGTDrr $a, $b)>;
  def : ChosenByOrder<smin, (PCMPGTDrr $b, $a)>;
}

// The least word, and above it the first place that has it.
defvar PlacedWords = !foreach(n, !range(8), (build_pair (i16 n), Split<16>.A[n]));
def least_word : PatFrag<(ops node:$a), (i128 (zext (i32
    (rotl !foldl(!head(PlacedWords), !tail(PlacedWords), least, word, (umin least, word)), 16))))>;
defm PHMINPOSUW : Packed<"phminposuw", 0x660F3841,
                         Called<"sse41.phminposuw", "", least_word, v8i16, inputs = 1>, WithSSE41>;

// Signs

defm PABSB : Packed<"pabsb", 0x660F381C, EachLane<abs, v16i8, 1>, WithSSSE3>;
defm PABSW : Packed<"pabsw", 0x660F381D, EachLane<abs, v8i16, 1>, WithSSSE3>;
defm PABSD : Packed<"pabsd", 0x660F381E, EachLane<abs, v4i32, 1>, WithSSSE3>;

// $a times the sign of $b: -1, 0 or 1.
def times_sign : PatFrag<(ops node:$a, node:$b),
    (sub (and $a, (setgt $b, 0)), (and $a, (setlt $b, 0)))>;
defm PSIGNB : Packed<"psignb", 0x660F3808,
    CalledOnLanes<"ssse3.psign.b.128", "avx2.psign.b", times_sign, v16i8>, WithSSSE3>;
defm PSIGNW : Packed<"psignw", 0x660F3809,
    CalledOnLanes<"ssse3.psign.w.128", "avx2.psign.w", times_sign, v8i16>, WithSSSE3>;
defm PSIGND : Packed<"psignd", 0x660F380A,
    CalledOnLanes<"ssse3.psign.d.128", "avx2.psign.d", times_sign, v4i32>, WithSSSE3>;
