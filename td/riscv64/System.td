// Traps, and the control and status registers (Zicsr).

let hasSideEffects = true in
def ECALL : I<(outs), (ins), "ecall", "">, PlainType<0, 0b000, SYSTEM>;
def DEBUGTRAP : I<(outs), (ins), "ebreak", "", [(debugtrap)]>, PlainType<1, 0b000, SYSTEM>;
// A write to the cycle counter, which is read-only.
def UNIMP : I<(outs), (ins), "unimp", "", [(trap)]>, PlainType<0xc00, 0b001, SYSTEM>;

def : MnemonicAlias<"scall", "ecall">;
def : MnemonicAlias<"sbreak", "ebreak">;

// The registers that user code may reach have names. Any other goes by its number.
class CSRName<int number, string name> : Spelling<name, (seteq $x, number)>;
def csr_number : UImm<i64, 12> {
  let Spellings = [
      CSRName<0x001, "fflags">, CSRName<0x002, "frm">, CSRName<0x003, "fcsr">,
      CSRName<0x008, "vstart">, CSRName<0x009, "vxsat">, CSRName<0x00a, "vxrm">,
      CSRName<0x00f, "vcsr">, CSRName<0x011, "ssp">, CSRName<0x015, "seed">, CSRName<0x017, "jvt">,
      CSRName<0xc00, "cycle">, CSRName<0xc01, "time">, CSRName<0xc02, "instret">,
      CSRName<0xc20, "vl">, CSRName<0xc21, "vtype">, CSRName<0xc22, "vlenb">] #
      !foreach(n, !range(3, 32), CSRName<!add(0xc00, n), "hpmcounter"#n>) # [Spelling<"$x">];
}

// Each gives the old value, and then writes, sets or clears the bits of $rs1.
let hasSideEffects = true in
class CSRAccess<string mnemonic, DAGOperand source, bits<3> funct3>
    : I<(outs GPR:$rd), (ins csr_number:$csr, source:$rs1), mnemonic, "$rd, $csr, $rs1">,
      IType<funct3, SYSTEM> {
  let FieldOperands = "imm = $csr";
  let Fixups = [];
}

def CSRRW : CSRAccess<"csrrw", GPR, 0b001>;
def CSRRS : CSRAccess<"csrrs", GPR, 0b010>;
def CSRRC : CSRAccess<"csrrc", GPR, 0b011>;
def CSRRWI : CSRAccess<"csrrwi", uimm5, 0b101>;
def CSRRSI : CSRAccess<"csrrsi", uimm5, 0b110>;
def CSRRCI : CSRAccess<"csrrci", uimm5, 0b111>;

def : InstAlias<"csrr\t$rd, $csr", (CSRRS $rd, $csr, X0), 2>;
def : InstAlias<"csrw\t$csr, $rs", (CSRRW X0, $csr, $rs)>;
def : InstAlias<"csrs\t$csr, $rs", (CSRRS X0, $csr, $rs)>;
def : InstAlias<"csrc\t$csr, $rs", (CSRRC X0, $csr, $rs)>;
def : InstAlias<"csrwi\t$csr, $imm", (CSRRWI X0, $csr, $imm)>;
def : InstAlias<"csrsi\t$csr, $imm", (CSRRSI X0, $csr, $imm)>;
def : InstAlias<"csrci\t$csr, $imm", (CSRRCI X0, $csr, $imm)>;

foreach mnemonic = ["csrrw", "csrrs", "csrrc", "csrw", "csrs", "csrc"] in
def : MnemonicAlias<mnemonic, mnemonic#"i">;

class ReadsCSR<string mnemonic, int csr> : InstAlias<mnemonic#"\t$rd", (CSRRS $rd, csr, X0), 3>;
def : ReadsCSR<"frflags", 0x001>;
def : ReadsCSR<"frrm", 0x002>;
def : ReadsCSR<"frcsr", 0x003>;
def : ReadsCSR<"rdcycle", 0xc00>;
def : ReadsCSR<"rdtime", 0xc01>;
def : ReadsCSR<"rdinstret", 0xc02>;

multiclass SwapsCSR<string mnemonic, Instruction swap, int csr> {
  def : InstAlias<mnemonic#"\t$value", (swap X0, csr, $value), 4>;
  def : InstAlias<mnemonic#"\t$rd, $value", (swap $rd, csr, $value), 3>;
}
defm : SwapsCSR<"fsflags", CSRRW, 0x001>;
defm : SwapsCSR<"fsflagsi", CSRRWI, 0x001>;
defm : SwapsCSR<"fsrm", CSRRW, 0x002>;
defm : SwapsCSR<"fsrmi", CSRRWI, 0x002>;
defm : SwapsCSR<"fscsr", CSRRW, 0x003>;

def : MnemonicAlias<"frsr", "frcsr">;
def : MnemonicAlias<"fssr", "fscsr">;
