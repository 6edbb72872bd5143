// Instructions from each multiclass, with no opcode.

include "AArch64.td"

def FeatureMine : SubtargetFeature<"mine", "">;

let Predicates = [Has<FeatureMine>] in {
  defm MYADD : AddSub<"myadd", add, "positive">;
  defm MYFORMS : AddSubForms<"myforms", Word, GPR32>;
  defm MYAND : LogicalWithImmediate<"myand", and>;
  defm MY : LongMultiply<"my", sext, mulhs>;
  defm MYSHIFT : VariableShift<"myshift", shl>;
  defm MYABS : FloatUnary<"myabs", fabs>;
  defm MYMUL : FloatBinary<"mymul", fmul>;
  defm MYMOVE : FloatConstants<Single, 23, FMOVWSr, MOVi32imm, WZR>;
  defm MYZ : TestAndBranch<"myz", seteq>;
  defm LD : Load<"MY", "my", GPR32, 32>;
  defm ST : Store<"MY", "my", GPR32, i32>;
}
defm MY : Pairs<GPR64common>;

def : Inverse<CBMYZW, (CBNZW $src, $target)>;
def : Inverse<CBMYZX, (CBNZX $src, $target)>;
def : Inverse<TBMYZW, (TBNZW $src, $bit, $target)>;
def : Inverse<TBMYZX, (TBNZX $src, $bit, $target)>;
