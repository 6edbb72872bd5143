// Zicond: a value or zero, which makes a select without a branch.

def FeatureZicond : SubtargetFeature<"zicond", "Conditional zeroing">;
def HasZicond : Has<FeatureZicond>;

class ZeroIf<string mnemonic, CondCode holds, bits<3> funct3>
    : I<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2), mnemonic, "$rd, $rs1, $rs2">,
      RType<0b0000111, funct3, OP>, Gives<(select (setcc $rs2, 0, holds), 0, $rs1)>,
      ResultIs<[(sign_extended $rs1), (zero_extended $rs1)]>;

// `test` gives $c, and the select takes $a where that makes `keepsA` keep its input.
multiclass SelectByZeroing<ValueType type, dag test, Instruction keepsA, Instruction keepsB> {
  def : Pat<(select test, type:$a, 0), (keepsA $a, $c)>;
  def : Pat<(select test, 0, type:$b), (keepsB $b, $c)>;
  def : Pat<(select test, type:$a, type:$b), (OR (keepsA $a, $c), (keepsB $b, $c))>;
}

let Predicates = [HasZicond] in {
  def CZERO_EQZ : ZeroIf<"czero.eqz", SETEQ, 0b101>;
  def CZERO_NEZ : ZeroIf<"czero.nez", SETNE, 0b111>;

  // These come before the select that branches.
  let AddedComplexity = 1 in
  foreach type = Integers in {
    defm : SelectByZeroing<type, (i1 condition:$c), CZERO_EQZ, CZERO_NEZ>;
    defm : SelectByZeroing<type, (setne i64:$c, 0), CZERO_EQZ, CZERO_NEZ>;
    defm : SelectByZeroing<type, (seteq i64:$c, 0), CZERO_NEZ, CZERO_EQZ>;
  }
}
