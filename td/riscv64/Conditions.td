// Comparisons. There are no flags: a comparison gives 0 or 1 in a register.

class Compare<string mnemonic, DAGOperand first, DAGOperand second = first>
    : I<(outs GPR:$rd), (ins first:$rs1, second:$rs2), mnemonic, "$rd, $rs1, $rs2">;
class IsOneIf<SDNode compare, CondCode holds>
    : Gives<(zext (compare $rs1, $rs2, holds))>, ZeroExtends<1>;

def SLT : Compare<"slt", GPR>, RType<0b0000000, 0b010, OP>, IsOneIf<setcc, SETLT>;
def SLTU : Compare<"sltu", GPR>, RType<0b0000000, 0b011, OP>, IsOneIf<setcc, SETULT>;
def SLTI : Compare<"slti", GPR, simm12>, IType<0b010, OP_IMM>, IsOneIf<setcc, SETLT>;
def SLTIU : Compare<"sltiu", GPR, simm12>, IType<0b011, OP_IMM>, IsOneIf<setcc, SETULT>;

foreach p = Precisions in {
  defvar funct7 = {0b10100, p.Format{1-0}};
  def FEQ_#p.Letter : Compare<"feq"#p.Suffix, p.Reg>, RType<funct7, 0b010, OP_FP>,
                      IsOneIf<fcmp, SETOEQ>;
  def FLT_#p.Letter : Compare<"flt"#p.Suffix, p.Reg>, RType<funct7, 0b001, OP_FP>,
                      IsOneIf<fcmp, SETOLT>;
  def FLE_#p.Letter : Compare<"fle"#p.Suffix, p.Reg>, RType<funct7, 0b000, OP_FP>,
                      IsOneIf<fcmp, SETOLE>;
}

def : InstAlias<"seqz\t$rd, $rs", (SLTIU $rd, $rs, 1)>;
def : InstAlias<"snez\t$rd, $rs", (SLTU $rd, X0, $rs)>;
def : InstAlias<"sltz\t$rd, $rs", (SLT $rd, $rs, X0), 2>;
def : InstAlias<"sgtz\t$rd, $rs", (SLT $rd, X0, $rs)>;
def : MnemonicAlias<"slt", "slti">;
def : MnemonicAlias<"sltu", "sltiu">;

class SwappedCompare<string mnemonic, Instruction compare>
    : InstAlias<mnemonic#"\t$rd, $a, $b", (compare $rd, $b, $a), 0>;
def : SwappedCompare<"sgt", SLT>;
def : SwappedCompare<"sgtu", SLTU>;
def : SwappedCompare<"fgt.s", FLT_S>;
def : SwappedCompare<"fgt.d", FLT_D>;
def : SwappedCompare<"fge.s", FLE_S>;
def : SwappedCompare<"fge.d", FLE_D>;

// A whole register to compare. The legalizer extends narrower values, where that is not yet done.
let Repeats = false in
def comparand : ComplexPattern<i64, [Form<(i64 i64:$a), (ops $a)>, Form<(i64 0), (ops X0)>]>;

// `test` gives 1 where `holds` does, and so 0 where `fails` does.
class Outcomes<dag a, dag b, CondCode holds, CondCode fails, dag test> {
  list<Form> Forms = [Form<(setcc a, b, holds), (ops test)>,
                      Form<(setcc a, b, fails), (ops (XORI test, 1))>];
}

// A comparand matches a constant too, so these must be put first.
let AddedComplexity = 1 in
class WithImmediate<dag source, Instruction compare> : Form<source, (ops (compare $a, $n))>;

def IntegerCompares {
  defvar a = (i64 comparand:$a);
  defvar b = (i64 comparand:$b);
  defvar n = (i64 simm12:$n);
  list<Form> Forms = !listconcat(
      Outcomes<a, b, SETLT, SETGE, (SLT $a, $b)>.Forms,
      Outcomes<a, b, SETGT, SETLE, (SLT $b, $a)>.Forms,
      Outcomes<a, b, SETULT, SETUGE, (SLTU $a, $b)>.Forms,
      Outcomes<a, b, SETUGT, SETULE, (SLTU $b, $a)>.Forms,
      [Form<(setcc a, b, SETEQ), (ops (SLTIU (XOR $a, $b), 1))>,
       Form<(setcc a, b, SETNE), (ops (SLTU X0, (XOR $a, $b)))>,
       WithImmediate<(setcc a, n, SETLT), SLTI>, WithImmediate<(setcc a, n, SETULT), SLTIU>]);
}

class FloatCompares<Precision p> {
  defvar a = (p.Type p.Reg:$a);
  defvar b = (p.Type p.Reg:$b);
  defvar FEQ = !cast<Instruction>("FEQ_"#p.Letter);
  defvar FLT = !cast<Instruction>("FLT_"#p.Letter);
  defvar FLE = !cast<Instruction>("FLE_"#p.Letter);
  list<Form> Forms = !listconcat(
      Outcomes<a, b, SETOEQ, SETUNE, (FEQ $a, $b)>.Forms,
      Outcomes<a, b, SETOLT, SETUGE, (FLT $a, $b)>.Forms,
      Outcomes<a, b, SETOGT, SETULE, (FLT $b, $a)>.Forms,
      Outcomes<a, b, SETOLE, SETUGT, (FLE $a, $b)>.Forms,
      Outcomes<a, b, SETOGE, SETULT, (FLE $b, $a)>.Forms,
      Outcomes<a, b, SETONE, SETUEQ, (OR (FLT $a, $b), (FLT $b, $a))>.Forms,
      Outcomes<a, b, SETO, SETUO, (AND (FEQ $a, $a), (FEQ $b, $b))>.Forms);
}

// Each binds a register that holds exactly 0 or 1. `condition` takes any i1.
let Repeats = false in {
  def comparison : ComplexPattern<i1, IntegerCompares.Forms #
      !listflatten(!foreach(p, Precisions, FloatCompares<p>.Forms))>;
  def condition : ComplexPattern<i1, comparison.Forms # [Form<(i1 i1:$bit), (ops (ANDI $bit, 1))>]>;
}

def : Pat<(i1 comparison:$outcome), (COPY $outcome)>;
foreach type = Integers in
def : Pat<(type (zext comparison:$outcome)), (COPY $outcome)>;
