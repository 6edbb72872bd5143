// Operations on vectors for which NEON has no one instruction.

// Of a product of 64 bits, the two cross products of the halves give only the upper half.
def : VectorPat<(mul v2i64:$a, v2i64:$b),
                (UMLALv2i32_v2i64
                   (SHLv2i64_shift (UADDLPv4i32_v2i64 (MULv4i32 $a, (REV64v4i32 $b))), 32),
                   (XTNv2i32 $a), (XTNv2i32 $b))>;

class HighProducts<SDNode op, ValueType type, Instruction lower, Instruction upper,
                   Instruction unzip>
    : VectorPat<(op type:$a, type:$b),
                (unzip (lower (subreg dsub, $a), (subreg dsub, $b)), (upper $a, $b))>;
def : HighProducts<mulhs, v16i8, SMULLv8i8_v8i16,  SMULLv16i8_v8i16, UZP2v16i8>;
def : HighProducts<mulhu, v16i8, UMULLv8i8_v8i16,  UMULLv16i8_v8i16, UZP2v16i8>;
def : HighProducts<mulhs, v8i16, SMULLv4i16_v4i32, SMULLv8i16_v4i32, UZP2v8i16>;
def : HighProducts<mulhu, v8i16, UMULLv4i16_v4i32, UMULLv8i16_v4i32, UZP2v8i16>;
def : HighProducts<mulhs, v4i32, SMULLv2i32_v2i64, SMULLv4i32_v2i64, UZP2v4i32>;
def : HighProducts<mulhu, v4i32, UMULLv2i32_v2i64, UMULLv4i32_v2i64, UZP2v4i32>;

// CNT counts the ones of bytes only.
def : VectorPat<(ctpop v4i16:$a), (UADDLPv8i8_v4i16 (CNTv8i8 $a))>;
def : VectorPat<(ctpop v8i16:$a), (UADDLPv16i8_v8i16 (CNTv16i8 $a))>;
def : VectorPat<(ctpop v4i32:$a), (UADDLPv8i16_v4i32 (UADDLPv16i8_v8i16 (CNTv16i8 $a)))>;
def : VectorPat<(ctpop v2i64:$a),
                (UADDLPv4i32_v2i64 (UADDLPv8i16_v4i32 (UADDLPv16i8_v8i16 (CNTv16i8 $a))))>;

// A funnel shift, and so a rotation, inserts the bits that a shift left has made room for.
foreach v = LanesBHSD in {
  defvar left = !cast<Instruction>("SHL"#v.Name#"_shift");
  defvar insert = !cast<Instruction>("SRI"#v.Name#"_shift");
  def : VectorPat<(fshl v.Type:$a, v.Type:$b, LeftAmount<v.Bits>:$n),
                  (insert (left $a, $n), $b, (sub v.Bits, $n))>;
}

def : VectorPat<(fcopysign v2f32:$a, v2f32:$b), (BSPv8i8 (MOVIv2i32 0x80, 24), $b, $a)>;
def : VectorPat<(fcopysign v4f32:$a, v4f32:$b), (BSPv16i8 (MOVIv4i32 0x80, 24), $b, $a)>;
def : VectorPat<(fcopysign v2f64:$a, v2f64:$b), (BSPv16i8 (FNEGv2f64 (MOVIv2d_ns 0)), $b, $a)>;
