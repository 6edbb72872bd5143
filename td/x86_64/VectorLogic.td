// Logic on all the bits of a register, and choices between two registers.

def and_not : PatFrag<(ops node:$a, node:$b), (and (not $a), $b)>;

defm PAND  : Packed<"pand",  0x660FDB, EachLane<and,     v2i64>, isCommon = true>;
defm PANDN : Packed<"pandn", 0x660FDF, EachLane<and_not, v2i64>, isCommon = true>;
defm POR   : Packed<"por",   0x660FEB, EachLane<or,      v2i64>, isCommon = true>;
defm PXOR  : Packed<"pxor",  0x660FEF, EachLane<xor,     v2i64>, isCommon = true>;

// These differ from those only in speed, and in that AVX has them at 256 bits.
class FloatBits<SDPatternOperator op>
    : Computation<VectorFunction<v4f32, [v4f32, v4f32], (op $a, $b), []>,
                  VectorFunction<v8f32, [v8f32, v8f32], (op $a, $b), []>, DoesCommute<op>.Holds>;
multiclass FloatLogic<string mnemonic, int opcode, SDPatternOperator op> {
  defm PS : Packed<mnemonic#"ps", opcode, FloatBits<op>>;
  defm PD : Packed<mnemonic#"pd", !add(0x660000, opcode), FloatBits<op>>;
  def : Pat<(op v4i64:$a, v4i64:$b), (!cast<Instruction>("V"#NAME#"PSYrr") $a, $b)>,
        Requires<WithAVX # [Not<Has<ExtensionAVX2>>]>;
}
defm AND  : FloatLogic<"and",  0x0F54, and>;
defm ANDN : FloatLogic<"andn", 0x0F55, and_not>;
defm OR   : FloatLogic<"or",   0x0F56, or>;
defm XOR  : FloatLogic<"xor",  0x0F57, xor>;

// The same logic for scalars. The forms for singles serve doubles too, and are a byte shorter.
class ScalarLogic<string mnemonic, RegisterClass reg, Instruction whole>
    : InPlaceRR<mnemonic, reg>, AssembledAs<(whole $dst, $a, $b)>;

let isCommutable = true in {
  def FsANDPSrr : ScalarLogic<"andps", FR32, ANDPSrr>;
  def FsANDPDrr : ScalarLogic<"andps", FR64, ANDPSrr>;
  def FsORPSrr  : ScalarLogic<"orps",  FR32, ORPSrr>;
  def FsORPDrr  : ScalarLogic<"orps",  FR64, ORPSrr>;
  def FsXORPSrr : ScalarLogic<"xorps", FR32, XORPSrr>;
  def FsXORPDrr : ScalarLogic<"xorps", FR64, XORPSrr>;
}
def FsANDNPSrr : ScalarLogic<"andnps", FR32, ANDNPSrr>;
def FsANDNPDrr : ScalarLogic<"andnps", FR64, ANDNPSrr>;

// Blends by a mask

// Each lane of $b where that of $mask is negative, and otherwise that of $a. SSE has the mask in
// XMM0.
class BlendedBySigns<ValueType lanes> {
  dag Value = (vselect (setlt lanes:$mask, 0), lanes:$b, lanes:$a);
}

class BlendVEX<string mnemonic, int opcode, ValueType lanes, RegisterClass reg = Holding<lanes>.Reg>
    : I<(outs reg:$dst), (ins reg:$a, reg:$b, reg:$mask), "v"#mnemonic, "$mask, $b, $a, $dst">,
      EncRVMR<opcode>, VEXOfLength<lanes.Size>,
      Means<[Writing<BlendedBySigns<lanes>.Value, reg, lanes.Size>.Step]>;

class BlendSSE<string mnemonic, int opcode, dag b, string text>
    : InPlace<mnemonic, VR128, !con(b, (ins VR128_0:$mask)), "$mask, "#text#", $dst">,
      EncRM<opcode>, Requires<WithSSE41> {
  let EncodedOperands = !con((ins VR128:$dst), b);
}

// `type` is that of the intrinsics. The instruction serves the masks of all the `chosen` types.
multiclass BlendByMask<string mnemonic, int opcode, int vexOpcode, ValueType lanes, ValueType type,
                       string narrow, string wide, list<ValueType> chosen> {
  defvar value = BlendedBySigns<lanes>.Value;
  defvar long = Twice<type>.Type;
  defvar wideNeeds = !if(type.isFP, WithAVX, WithAVX2);
  defvar blend = PureIntrinsic<narrow, type, [type, type, type]>;
  defvar wideBlend = PureIntrinsic<wide, long, [long, long, long]>;

  def rr0 : BlendSSE<mnemonic, opcode, (ins VR128:$b), "$b">, Means<[(set $dst, value)]>;
  let mayLoad = true in
  def rm0 : BlendSSE<mnemonic, opcode, (ins mem:$address), "$address">,
            Means<Reading<"b", lanes, 128, 0>.Steps # [(set $dst, value)]>;
  let Pattern = [(set VR128:$dst, (blend type:$a, type:$b, type:$mask))] in
  def V#NAME#rrr : BlendVEX<mnemonic, vexOpcode, lanes>, Requires<WithAVX>;
  let Pattern = [(set VR256:$dst, (wideBlend long:$a, long:$b, long:$mask))] in
  def V#NAME#Yrrr : BlendVEX<mnemonic, vexOpcode, Twice<lanes>.Type>, Requires<wideNeeds>;

  defvar SSE = !cast<Instruction>(NAME#"rr0");
  def : Pat<(blend type:$a, type:$b, type:$mask), (SSE $a, $b, $mask)>,
        Requires<WithSSE41 # BeforeAVX>;
  foreach t = chosen in {
    defvar choice = (vselect t:$mask, t:$b, t:$a);
    def : Pat<choice, (SSE $a, $b, $mask)>, Requires<WithSSE41 # BeforeAVX>;
    def : Pat<choice, (!cast<Instruction>("V"#NAME#"rrr") $a, $b, $mask)>, Requires<WithAVX>;
    def : Pat<(vselect Twice<t>.Type:$mask, Twice<t>.Type:$b, Twice<t>.Type:$a),
              (!cast<Instruction>("V"#NAME#"Yrrr") $a, $b, $mask)>, Requires<wideNeeds>;
    def : Pat<choice, (PORrr (PANDrr $b, $mask), (PANDNrr $mask, $a))>;
  }
}

defm PBLENDVB : BlendByMask<"pblendvb", 0x660F3810, 0x660F3A4C, v16i8, v16i8, "sse41.pblendvb",
                            "avx2.pblendvb", [v16i8, v8i16]>;
defm BLENDVPS : BlendByMask<"blendvps", 0x660F3814, 0x660F3A4A, v4i32, v4f32, "sse41.blendvps",
                            "avx.blendv.ps.256", [v4i32]>;
defm BLENDVPD : BlendByMask<"blendvpd", 0x660F3815, 0x660F3A4B, v2i64, v2f64, "sse41.blendvpd",
                            "avx.blendv.pd.256", [v2i64]>;
