// Floating point. Only the vector unit has it, so uniform floats are computed in every lane.

foreach s = [F16, F32, F64] in {
  def V_ADD_F#s.Type.Size#_e64 : VectorBinary<fadd, s>;
  def V_MUL_F#s.Type.Size#_e64 : VectorBinary<fmul, s>;
}
def V_SUB_F16_e64 : VectorBinary<fsub, F16>;
def V_SUB_F32_e64 : VectorBinary<fsub, F32>;

// A double is subtracted by negating an input.
let AsmString = "v_add_f64 $vdst, $src0, neg($src1)" in
def V_ADD_F64_neg : VectorBinary<fsub, F64>;

foreach s = [F32, F64] in {
  def V_FMA_F#s.Type.Size#_e64 : VOP3<s> {
    let Pattern = [(set s.Vector:$vdst,
                        (s.Type (fma s.Vector:$src0, s.Vector:$src1, s.Vector:$src2)))];
  }
  def V_FLOOR_F#s.Type.Size#_e64 : VOP1<ffloor, s>;
  def V_CEIL_F#s.Type.Size#_e64 : VOP1<fceil, s>;
  def V_TRUNC_F#s.Type.Size#_e64 : VOP1<ftrunc, s>;

  def V_CVT_F#s.Type.Size#_I32_e64 : VOP1<sint_to_fp, s, I32>;
  def V_CVT_F#s.Type.Size#_U32_e64 : VOP1<uint_to_fp, s, I32>;
  def V_CVT_I32_F#s.Type.Size#_e64 : VOP1<fp_to_sint, I32, s>;
  def V_CVT_U32_F#s.Type.Size#_e64 : VOP1<fp_to_uint, I32, s>;
}

def V_CVT_F32_F16_e64 : VOP1<fpextend, F32, F16>;
def V_CVT_F16_F32_e64 : VOP1<fpround, F16, F32>;
def V_CVT_F64_F32_e64 : VOP1<fpextend, F64, F32>;
def V_CVT_F32_F64_e64 : VOP1<fpround, F32, F64>;

// A 64-bit integer converts by halves, through a double. The numbers are the bits of doubles.
defvar TwoTo32 = 0x41f0000000000000;
defvar MinusTwoTo32 = 0xc1f0000000000000;
defvar TwoToMinus32 = 0x3df0000000000000;

multiclass WideConversions<SDNode toFloat, SDNode toInteger, int bias> {
  def : Lower<(f64 (toFloat i64:$a)),
              (fma (f64 (toFloat (i32 (trunc (srl $a, 32))))), TwoTo32,
                   (f64 (uint_to_fp (i32 (trunc $a)))))>;

  // A number too long for a double keeps a mark of its last 11 bits, so it is rounded only once.
  def : Lowering<(f32 (toFloat i64:$a)), [
    (set $marked, (and (or $a, (add (and $a, 0x7ff), 0x7ff)), -2048)),
    (fpround (f64 (toFloat (select (setult (add $a, bias), !shl(1, 53)), $a, $marked))))
  ]>;

  def : Lowering<(i64 (toInteger f64:$a)), [
    (set $whole, (ftrunc $a)),
    (set $high, (ffloor (fmul $whole, TwoToMinus32))),
    (build_pair (i32 (fp_to_uint (fma $high, MinusTwoTo32, $whole))), (i32 (toInteger $high)))
  ]>;
  def : Lower<(i64 (toInteger f32:$a)), (toInteger (f64 (fpextend $a)))>;
}

defm : WideConversions<uint_to_fp, fp_to_uint, 0>;
defm : WideConversions<sint_to_fp, fp_to_sint, !shl(1, 52)>;

def : Unsupported<[fdiv], "floating-point division is not supported">;
