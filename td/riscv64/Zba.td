// Zba: additions that scale or zero-extend an index.

def FeatureZba : SubtargetFeature<"zba", "Address generation">;
def HasZba : Has<FeatureZba>;

let Predicates = [HasZba] in {
  foreach n = 1...3 in {
    def SH#n#ADD : Binary<"sh"#n#"add", (add (shl i64:$rs1, n), i64:$rs2)>;
    def SH#n#ADD_UW : Binary<"sh"#n#"add.uw", (add (shl (zext i32:$rs1), n), i64:$rs2)>;
  }
  def ADD_UW : Binary<"add.uw", (add (zext i32:$rs1), i64:$rs2)>;
  def SLLI_UW : Binary<"slli.uw", (shl (i64 (zext i32:$rs1)), uimm6:$rs2), uimm6>;

  def : Pat<(i64 (zext i32:$a)), (ADD_UW $a, X0)>;
}
