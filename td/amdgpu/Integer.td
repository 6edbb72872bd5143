// Integer arithmetic on values that differ between lanes.

def V_ADD_U32_e64 : VectorBinary<add, I32>;
def V_SUB_U32_e64 : VectorBinary<sub, I32>;
def V_MUL_LO_U32_e64 : VectorBinary<mul, I32>;
def V_MUL_HI_U32_e64 : VectorBinary<mulhu, I32>;
def V_MUL_HI_I32_e64 : VectorBinary<mulhs, I32>;
def V_MIN_I32_e64 : VectorBinary<smin, I32>;
def V_MAX_I32_e64 : VectorBinary<smax, I32>;
def V_MIN_U32_e64 : VectorBinary<umin, I32>;
def V_MAX_U32_e64 : VectorBinary<umax, I32>;
def V_BFREV_B32_e64 : VOP1<bitreverse, I32>;
def V_FFBH_U32_e64 : VOP1<ctlz_zero_undef, I32>;
def V_FFBL_B32_e64 : VOP1<cttz_zero_undef, I32>;

// The bits set in the first input, plus the second.
def V_BCNT_U32_B32_e64 : VOP2<I32>;
def : Pat<(ctpop VGPR_32:$a), (V_BCNT_U32_B32_e64 $a, 0)>;

def V_ADD3_U32_e64 : VOP3<I32>;
// A value, a field's position and its width.
def V_BFE_U32_e64 : VOP3<I32>;
def V_BFE_I32_e64 : VOP3<I32>;

multiclass Bitwise<SDNode op> {
  def _B32_e64 : VectorBinary<op, I32>;
  defvar half = !cast<Instruction>(NAME#"_B32_e64");
  def : Pat<(op VReg_64:$a, VReg_64:$b),
            (vector_pair (half (low $a), (low $b)), (half (high $a), (high $b)))>;
}

defm V_AND : Bitwise<and>;
defm V_OR : Bitwise<or>;
defm V_XOR : Bitwise<xor>;

// "Reversed": the amount comes first.
multiclass Shift<SDNode op> {
  def "32_e64" : VOP2<I32>;
  def "64_e64" : VOP2<I64, I32>;
  def : Pat<(op VGPR_32:$a, VGPR_32:$n), (!cast<Instruction>(NAME#"32_e64") $n, $a)>;
  def : Pat<(op VReg_64:$a, VReg_64:$n), (!cast<Instruction>(NAME#"64_e64") (low $n), $a)>;
}

defm V_LSHLREV_B : Shift<shl>;
defm V_LSHRREV_B : Shift<srl>;
defm V_ASHRREV_I : Shift<sra>;

// The carry goes through VCC. Reading it takes the one scalar input that an instruction may have.
let Defs = [VCC] in {
  foreach name = ["V_ADD_CO_U32_e32", "V_SUB_CO_U32_e32"] in
  def name : VOP<(outs VGPR_32:$vdst), (ins VSrc_b32:$src0, VGPR_32:$src1),
                 "$vdst, vcc, $src0, $src1">;
  let Uses = [VCC, EXEC] in
  foreach name = ["V_ADDC_CO_U32_e32", "V_SUBB_CO_U32_e32"] in
  def name : VOP<(outs VGPR_32:$vdst), (ins Source<VGPR_32, inline_32>:$src0, VGPR_32:$src1),
                 "$vdst, vcc, $src0, $src1, vcc">;
}

// A constant stands on the right of an addition, and only the first input can be one.
def : Pat<(add VReg_64:$a, VReg_64:$b),
          (vector_pair (V_ADD_CO_U32_e32 (low $b), (low $a)),
                       (V_ADDC_CO_U32_e32 (high $b), (high $a)))>;
def : Pat<(sub VReg_64:$a, VReg_64:$b),
          (vector_pair (V_SUB_CO_U32_e32 (low $a), (low $b)),
                       (V_SUBB_CO_U32_e32 (high $a), (high $b)))>;
def : Pat<(mul VReg_64:$a, VReg_64:$b),
          (vector_pair (V_MUL_LO_U32_e64 (low $a), (low $b)),
                       (V_ADD3_U32_e64 (V_MUL_HI_U32_e64 (low $a), (low $b)),
                                       (V_MUL_LO_U32_e64 (low $a), (high $b)),
                                       (V_MUL_LO_U32_e64 (high $a), (low $b))))>;

foreach type = [i1, i8, i16] in {
  def : Pat<(i32 (zext (type VGPR_32:$a))), (V_BFE_U32_e64 $a, 0, type.Size)>;
  def : Pat<(i32 (sext (type VGPR_32:$a))), (V_BFE_I32_e64 $a, 0, type.Size)>;
}
def : Pat<(i64 (zext (i32 VGPR_32:$a))), (vector_pair $a, (V_MOV_B32_e32 0))>;
def : Pat<(i64 (sext (i32 VGPR_32:$a))), (vector_pair $a, (V_ASHRREV_I32_e64 31, $a))>;

// There is neither an instruction nor a library to divide.
def : DivideInLoop<32>;

// By way of 32 bits, which leaves the high half a constant or a copy of the sign.
foreach type = [i1, i8, i16] in
foreach extend = [zext, sext] in
def : Lower<(i64 (extend type:$a)), (extend (i32 (extend $a)))>;
