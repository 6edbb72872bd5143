// Zba: additions that scale or zero-extend an index.

def FeatureZba : SubtargetFeature<"zba", "Address generation">;
def HasZba : Has<FeatureZba>;

let Predicates = [HasZba] in {
  foreach n = 1...3 in {
    def SH#n#ADD : Binary<"sh"#n#"add", (add (shl i64:$rs1, n), i64:$rs2)>,
                   RType<0b0010000, !mul(n, 2), OP>;
    def SH#n#ADD_UW : Binary<"sh"#n#"add.uw", (add (shl (zext i32:$rs1), n), i64:$rs2)>,
                      RType<0b0010000, !mul(n, 2), OP_32>;
  }
  def ADD_UW : Binary<"add.uw", (add (zext i32:$rs1), i64:$rs2)>, RType<0b0000100, 0b000, OP_32>;
  def SLLI_UW : Binary<"slli.uw", (shl (i64 (zext i32:$rs1)), uimm6:$rs2), uimm6>,
                ShiftType<0b000010, 0b001, OP_IMM_32>;

  def : Pat<(i64 (zext i32:$a)), (ADD_UW $a, X0)>;
  def : InstAlias<"zext.w\t$rd, $rs", (ADD_UW $rd, $rs, X0)>;
}

def PseudoZEXT_W : ExtendByShifts<"zext.w", SRLI, 32, HasZba>;
