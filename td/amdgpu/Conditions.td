// Comparisons and selects. A scalar comparison sets SCC, and a vector one gives a lane mask.

class Relation<string name, CondCode condition, string sign = ""> {
  string Name = name;
  CondCode Condition = condition;
  string Sign = sign;
}

defvar Orders = [
  Relation<"LT", SETLT, "I">, Relation<"LE", SETLE, "I">, Relation<"GT", SETGT, "I">,
  Relation<"GE", SETGE, "I">, Relation<"LT", SETULT, "U">, Relation<"LE", SETULE, "U">,
  Relation<"GT", SETUGT, "U">, Relation<"GE", SETUGE, "U">];

// "N" negates, so it also holds of unordered inputs. "LG" is less or greater.
defvar FloatRelations = [
  Relation<"EQ", SETOEQ>, Relation<"LG", SETONE>, Relation<"LT", SETOLT>, Relation<"LE", SETOLE>,
  Relation<"GT", SETOGT>, Relation<"GE", SETOGE>, Relation<"O", SETO>, Relation<"U", SETUO>,
  Relation<"NEQ", SETUNE>, Relation<"NLG", SETUEQ>, Relation<"NLT", SETUGE>,
  Relation<"NLE", SETUGT>, Relation<"NGT", SETULE>, Relation<"NGE", SETULT>];

//===- For each lane -===//

foreach s = [I32, I64] in
foreach r = [Relation<"EQ", SETEQ, "U">, Relation<"NE", SETNE, "U">] # Orders in
def V_CMP_#r.Name#_#r.Sign#s.Type.Size#_e64 : VOPC<r.Condition, s>;

foreach s = [F32, F64] in
foreach r = FloatRelations in
def V_CMP_#r.Name#_F#s.Type.Size#_e64 : VOPC<r.Condition, s>;

// The second input where the mask has a bit, and the first elsewhere.
def V_CNDMASK_B32_e64 : VOP<(outs VGPR_32:$vdst), (ins VCSrc_b32:$src0, VCSrc_b32:$src1, SReg_1:$mask),
                            "$vdst, $src0, $src1, $mask",
                            [(set VGPR_32:$vdst, (select SReg_1:$mask, VGPR_32:$src1, VGPR_32:$src0))]>;
def : Pat<(select SReg_1:$mask, VReg_64:$a, VReg_64:$b),
          (vector_pair (V_CNDMASK_B32_e64 (low $b), (low $a), $mask),
                       (V_CNDMASK_B32_e64 (high $b), (high $a), $mask))>;

def : Pat<(i32 (zext SReg_1:$mask)), (V_CNDMASK_B32_e64 0, 1, $mask)>;
def : Pat<(i32 (sext SReg_1:$mask)), (V_CNDMASK_B32_e64 0, -1, $mask)>;

// The scalar unit combines masks. The bits of lanes that do not run are undefined.
class MaskLogic<SDNode op, string mnemonic>
    : GPUInstruction<[SALU], (outs SReg_1:$sdst), (ins SSrc_i1:$src0, SSrc_i1:$src1),
                     "$sdst, $src0, $src1", [(set SReg_1:$sdst, (op SReg_1:$src0, SReg_1:$src1))],
                     mnemonic> {
  let Defs = [SCC];
}

def S_AND_B64_mask : MaskLogic<and, "s_and_b64">;
def S_OR_B64_mask : MaskLogic<or, "s_or_b64">;
def S_XOR_B64_mask : MaskLogic<xor, "s_xor_b64">;
def : Pat<(not SReg_1:$mask), (S_XOR_B64_mask $mask, -1)>;

def : Pat<(and (i1 SReg_32:$a), (i1 SReg_32:$b)), (S_AND_B32 $a, $b)>;
def : Pat<(or (i1 SReg_32:$a), (i1 SReg_32:$b)), (S_OR_B32 $a, $b)>;
def : Pat<(xor (i1 SReg_32:$a), (i1 SReg_32:$b)), (S_XOR_B32 $a, $b)>;

//===- For the whole wave -===//

defvar Equalities = [Relation<"EQ", SETEQ, "U">, Relation<"LG", SETNE, "U">];

foreach r = Equalities # Orders in
def S_CMP_#r.Name#_#r.Sign#32 : SOPC<I32>;
foreach r = Equalities in
def S_CMP_#r.Name#_U64 : SOPC<I64>;
// Whether the first input has the bit that the second names.
def S_BITCMP1_B32 : SOPC<I32>;

class ScalarForm<Relation r, Shape s>
    : Form<(setcc (s.Type s.Scalar:$a), s.Scalar:$b, r.Condition), (ops),
           [(!cast<Instruction>("S_CMP_"#r.Name#"_"#r.Sign#s.Type.Size) $a, $b)]>;

// The scalar unit cannot order pairs. All lanes agree, so the mask of those that run tells.
class OrderOfPairs<Relation r>
    : Form<(setcc (i64 SReg_64:$a), SReg_64:$b, r.Condition), (ops),
           [(S_AND_B64_mask (!cast<Instruction>("V_CMP_"#r.Name#"_"#r.Sign#"64_e64")
                                (COPY_TO_REGCLASS $a, VReg_64), (COPY_TO_REGCLASS $b, VReg_64)),
                            EXEC)]>;

// Each leaves the condition in SCC. `scalar_condition` takes any uniform i1.
def scalar_comparison : ComplexPattern<i1,
    !listconcat(!foreach(r, Equalities # Orders, !cast<Form>(ScalarForm<r, I32>)),
                !foreach(r, Equalities, !cast<Form>(ScalarForm<r, I64>)),
                !foreach(r, Orders, !cast<Form>(OrderOfPairs<r>)))>;
def scalar_condition : ComplexPattern<i1, scalar_comparison.Forms #
    [Form<(i1 SReg_32:$bit), (ops), [(S_BITCMP1_B32 $bit, 0)]>]>;

let Uses = [SCC] in {
  def S_CSELECT_B32 : SOP2<I32>;
  def S_CSELECT_B64 : SOP2<I64>;
}

def : Pat<(select scalar_condition:$scc, SReg_32:$a, SReg_32:$b), (S_CSELECT_B32 $a, $b)>;
def : Pat<(select scalar_condition:$scc, SReg_64:$a, SReg_64:$b), (S_CSELECT_B64 $a, $b)>;
def : Pat<(i1 scalar_comparison:$scc), (S_CSELECT_B32 1, 0)>;
def : Pat<(i32 (zext scalar_comparison:$scc)), (S_CSELECT_B32 1, 0)>;
