// Comparisons of lanes, which give masks, and what reads a mask.

// Integers

def equal_lanes : PatFrag<(ops node:$a, node:$b), (seteq $a, $b)>, Commuting;

defm PCMPEQB : Packed<"pcmpeqb", 0x660F74,   EachLane<equal_lanes, v16i8>, isCommon = true>;
defm PCMPEQW : Packed<"pcmpeqw", 0x660F75,   EachLane<equal_lanes, v8i16>>;
defm PCMPEQD : Packed<"pcmpeqd", 0x660F76,   EachLane<equal_lanes, v4i32>, isCommon = true>;
defm PCMPEQQ : Packed<"pcmpeqq", 0x660F3829, EachLane<equal_lanes, v2i64>, WithSSE41>;
defm PCMPGTB : Packed<"pcmpgtb", 0x660F64,   EachLane<setgt, v16i8>>;
defm PCMPGTW : Packed<"pcmpgtw", 0x660F65,   EachLane<setgt, v8i16>>;
defm PCMPGTD : Packed<"pcmpgtd", 0x660F66,   EachLane<setgt, v4i32>, isCommon = true>;
defm PCMPGTQ : Packed<"pcmpgtq", 0x660F3837, EachLane<setgt, v2i64>, WithSSE42>;

def : Pattern<(v2i64 (seteq v2i64:$a, v2i64:$b)),
              [(set $halves, (PCMPEQDrr $a, $b)),
               (PANDrr (PSHUFDri $halves, NeighboursSwapped), $halves)]>;

// Zeros and ones come from a register and itself, and do not wait for its value.
let isReMaterializable = true, isAsCheapAsAMove = true in
class OfItself<string mnemonic, I instruction, RegisterClass reg = VR128>
    : I<(outs reg:$dst), (ins), mnemonic,
        !if(instruction.VEXLength, "$dst, $dst, $dst", "$dst, $dst")>,
      AssembledAs<(instruction $dst, $dst, $dst)>, Requires<instruction.Predicates>;

def SET0         : OfItself<"pxor",     PXORrr>;
def VSET0        : OfItself<"vpxor",    VPXORrr>;
def VSET0Y       : OfItself<"vxorps",   VXORPSYrr, VR256>;
def SETALLONES   : OfItself<"pcmpeqd",  PCMPEQDrr>;
def VSETALLONES  : OfItself<"vpcmpeqd", VPCMPEQDrr>;
def VSETALLONESY : OfItself<"vpcmpeqd", VPCMPEQDYrr, VR256>;
def : GivesWayToVEX<"SET0">;
def : GivesWayToVEX<"SETALLONES">;

def : Pat<(v4i32 0),  (SET0)>;
def : Pat<(v4i32 -1), (SETALLONES)>;
def : Pat<(v8i32 0),  (VSET0Y)>,       Requires<WithAVX>;
def : Pat<(v8i32 -1), (VSETALLONESY)>, Requires<WithAVX2>;

// Floats

// The third bit of a test inverts it. AVX has a fourth, which inverts it for unordered inputs
// alone, and a fifth, which changes only whether a quiet NaN is signalled.
def float_test : UImm<i8, 3> {
  let Names = ["eq", "lt", "le", "unord", "neq", "nlt", "nle", "ord"];
}
def avx_float_test : UImm<i8, 5> {
  let Names = float_test.Names #
      ["eq_uq", "nge",    "ngt",    "false",    "neq_oq", "ge",     "gt",     "true",
       "eq_os", "lt_oq",  "le_oq",  "unord_s",  "neq_us", "nlt_uq", "nle_uq", "ord_s",
       "eq_us", "nge_uq", "ngt_uq", "false_os", "neq_os", "ge_oq",  "gt_oq",  "true_us"];
}
def passes_test : PatFrag<(ops node:$a, node:$b, node:$test),
    (xor (lookup (bit_field $test, 0, 2), 0, (fcmp $a, $b, SETOEQ), 1, (fcmp $a, $b, SETOLT),
                                          2, (fcmp $a, $b, SETOLE), 3, (fcmp $a, $b, SETUO)),
         (bit_field $test, 2, 1), (and (bit_field $test, 3, 1), (fcmp $a, $b, SETUO)))>;
class TestedLanes<ValueType lane, Split lanes = Split<lane.Size>>
    : Joining<!foreach(n, !range(lanes.A),
                       (lane (sext (passes_test lanes.A[n], lanes.B[n], $test)))),
              (ops node:$a, node:$b, node:$test)>;

class TestingLanes<Computation sse, Computation avx> : Computation<sse.Narrow, avx.Wide> {
  let NarrowVEX = avx.Narrow;
}

multiclass CompareFloats<string suffix, int opcode, string narrow, string wide, ValueType type,
                         PatFrag tested> {
  defm "" : Packed<"cmp${order}"#suffix, opcode,
                   TestingLanes<Called<narrow, "", tested, type, order = float_test>,
                                Called<narrow, wide, tested, type, order = avx_float_test>>>;

  // With the test as a number.
  foreach form = ["rri", "rmi"] in
  def : AlsoWritten<"cmp"#suffix#"\t$$$order, $b, $dst", NAME#form,
                    (ops $dst, $b, UImm<i8, 3>:$order)>;
  foreach form = ["rri", "Yrri"] in
  def : AlsoWritten<"vcmp"#suffix#"\t$$$order, $b, $a, $dst", "V"#NAME#form,
                    (ops $dst, $a, $b, UImm<i8, 5>:$order)>;
}
defm CMPPS : CompareFloats<"ps", 0x0FC2,   "sse.cmp.ps",  "avx.cmp.ps.256", v4f32,
                           TestedLanes<i32>>;
defm CMPPD : CompareFloats<"pd", 0x660FC2, "sse2.cmp.pd", "avx.cmp.pd.256", v2f64,
                           TestedLanes<i64>>;

def direct_test  : Conditions<[SETOEQ, SETOLT, SETOLE, SETUO, SETUNE, SETUGE, SETUGT, SETO]>;
def swapped_test : Conditions<[SETOGT, SETOGE, SETULE, SETULT]>;
def avx_test     : Conditions<[SETUEQ, SETONE]>;
def test_number : SDNodeXForm<(lookup $x,
    SETOEQ, 0, SETOLT, 1, SETOGT, 1, SETOLE, 2, SETOGE, 2, SETUO, 3, SETUNE, 4,
    SETUGE, 5, SETULE, 5, SETUGT, 6, SETULT, 6, SETO, 7, SETUEQ, 8, SETONE, 12)>;

multiclass FloatMasks<ValueType type, Instruction CMP, Instruction VCMP = CMP> {
  let Predicates = CMP.Predicates in {
    def : Pat<(setcc type:$a, type:$b, direct_test:$cc), (CMP $a, $b, (test_number $cc))>;
    def : Pat<(setcc type:$a, type:$b, swapped_test:$cc), (CMP $b, $a, (test_number $cc))>;
  }
  def : Pat<(setcc type:$a, type:$b, avx_test:$cc), (VCMP $a, $b, (test_number $cc))>,
        Requires<WithAVX>;
}
defm : FloatMasks<v4f32, CMPPSrri, VCMPPSrri>;
defm : FloatMasks<v2f64, CMPPDrri, VCMPPDrri>;
defm : FloatMasks<v8f32, VCMPPSYrri>;
defm : FloatMasks<v4f64, VCMPPDYrri>;

// The sign of each lane

class Signs<string intrinsic, ValueType type>
    : CalledAs<intrinsic, i32, [type], (i32 (lane_signs (type $src))), also = [lane_signs]>;

multiclass MoveMask<string mnemonic, int opcode, ValueType type, string narrow, string wide> {
  defvar f = Signs<narrow, type>;
  def rr : PackedInstruction<mnemonic, opcode, f, 0>, Selected<f>;
  def V#NAME#rr : PackedInstruction<"v"#mnemonic, opcode, f, 128>, Requires<WithAVX>;
  def : GivesWayToVEX<NAME#"rr">;
  defm V#NAME#Y : PackedVEX<"v"#mnemonic, opcode, Signs<wide, Twice<type>.Type>, 256,
                            !if(type.isFP, WithAVX, WithAVX2)>;
}
defm PMOVMSKB : MoveMask<"pmovmskb", 0x660FD7, v16i8, "sse2.pmovmskb.128", "avx2.pmovmskb">;
defm MOVMSKPS : MoveMask<"movmskps", 0x0F50,   v4f32, "sse.movmsk.ps",  "avx.movmsk.ps.256">;
defm MOVMSKPD : MoveMask<"movmskpd", 0x660F50, v2f64, "sse2.movmsk.pd", "avx.movmsk.pd.256">;
