// Exceptions, hints, barriers, caches and system registers.

// Exceptions. The handler can read the code.

let hasSideEffects = true in
class Exception<string mnemonic, bits<3> kind, bits<2> level>
    : I<(outs), (ins uimm16:$code), mnemonic, "#$code"> {
  bits<16> number;
  field bits<32> Inst = {0b11010100, kind, number, 0b000, level};
  let FieldOperands = "number = $code";
}

def SVC : Exception<"svc", 0b000, 0b01>;
def HVC : Exception<"hvc", 0b000, 0b10>;
def SMC : Exception<"smc", 0b000, 0b11>;
def BRK : Exception<"brk", 0b001, 0b00>;
def HLT : Exception<"hlt", 0b010, 0b00>;
def UDF : Exception<"udf", 0b000, 0b00> { let Inst = {0b0000000000000000, number}; }

def : Pat<(trap), (BRK 1)>;
def : Pat<(debugtrap), (BRK 0xf000)>;

let hasSideEffects = true, isTerminator = true, isBarrier = true, isReturn = true in
def ERET : I<(outs), (ins), "eret", "">, RegisterJumpBits<0b0100> { let target = 31; }

// The rest share one format, in which five numbers name an operation or a register.
class SystemBits<bit reads> {
  bits<2> op0; bits<3> op1; bits<4> CRn; bits<4> CRm; bits<3> op2; bits<5> reg;
  field bits<32> Inst = {0b1101010100, reads, op0, op1, CRn, CRm, op2, reg};
}

// Hints. A processor that does not know one does nothing.

class HintBits {
  bits<7> number;
  field bits<32> Inst = {0b11010101000000110010, number, 0b11111};
}

let hasSideEffects = true in
def HINT : I<(outs), (ins UImm<i32, 7>:$number), "hint", "#$number">, HintBits;
def NOP : I<(outs), (ins), "nop", "">, HintBits { let number = 0; }

def : InstAlias<"yield",   (HINT 1)>;
def : InstAlias<"wfe",     (HINT 2)>;
def : InstAlias<"wfi",     (HINT 3)>;
def : InstAlias<"sev",     (HINT 4)>;
def : InstAlias<"sevl",    (HINT 5)>;
def : InstAlias<"xpaclri", (HINT 7)>;
def : InstAlias<"csdb",    (HINT 20)>;
def : InstAlias<"paciasp", (HINT 25)>;
def : InstAlias<"pacibsp", (HINT 27)>;
def : InstAlias<"autiasp", (HINT 29)>;
def : InstAlias<"autibsp", (HINT 31)>;
def : InstAlias<"bti",     (HINT 32)>;
def : InstAlias<"bti c",   (HINT 34)>;
def : InstAlias<"bti j",   (HINT 36)>;
def : InstAlias<"bti jc",  (HINT 38)>;

// Barriers

// Who must see the order (outer, none, inner or the whole system), and of loads, stores or both.
def barrier_scope : UImm<i32, 4> {
  let Names = ["#0", "oshld", "oshst", "osh", "#4", "nshld", "nshst", "nsh",
               "#8", "ishld", "ishst", "ish", "#12", "ld", "st", "sy"];
  let Spellings = [ReadSpelling<"#$0", (all_of), [(add $x, 0)]>];
}

let hasSideEffects = true in
class Barrier<string mnemonic, bits<3> opcode, Operand type, string operands>
    : I<(outs), (ins type:$scope), mnemonic, operands> {
  bits<4> scope;
  field bits<32> Inst = {0b11010101000000110011, scope, opcode, 0b11111};
}

def CLREX : Barrier<"clrex", 0b010, uimm4, "#$scope">;
def DSB   : Barrier<"dsb",   0b100, barrier_scope, "$scope">;
def DMB   : Barrier<"dmb",   0b101, barrier_scope, "$scope">;
def ISB   : Barrier<"isb",   0b110, uimm4, "#$scope">;

def : InstAlias<"clrex",  (CLREX 15)>;
def : InstAlias<"ssbb",   (DSB 0)>;
def : InstAlias<"pssbb",  (DSB 4)>;
def : InstAlias<"isb",    (ISB 15)>;
def : ReadAlias<"isb sy", (ISB 15)>;

// Caches. Those operations have names that a program may use.

let hasSideEffects = true in
def SYSxt : I<(outs), (ins uimm3:$op1, uimm4:$CRn, uimm4:$CRm, uimm3:$op2, GPR64:$reg), "sys",
              "#$op1, c$CRn, c$CRm, #$op2, $reg">, SystemBits<false> {
  let op0 = 1;
}

def : InstAlias<"sys #$op1, c$CRn, c$CRm, #$op2", (SYSxt $op1, $CRn, $CRm, $op2, XZR)>;
def : InstAlias<"dc zva, $reg",   (SYSxt 3, 7, 4,  1, $reg), 2>;
def : InstAlias<"ic ivau, $reg",  (SYSxt 3, 7, 5,  1, $reg), 2>;
def : InstAlias<"dc cvac, $reg",  (SYSxt 3, 7, 10, 1, $reg), 2>;
def : InstAlias<"dc cvau, $reg",  (SYSxt 3, 7, 11, 1, $reg), 2>;
def : InstAlias<"dc civac, $reg", (SYSxt 3, 7, 14, 1, $reg), 2>;

// System registers. Any can be written by its numbers, and those that a program may use have names.

def system_space : Numeral<2> { let Test = (setuge $x, 2); }
def system_register : Operand<i32> {
  let MIOperandInfo = (ops system_space:$op0, Numeral<3>:$op1, Numeral<4>:$CRn, Numeral<4>:$CRm,
                           Numeral<3>:$op2);
  let Spellings = [Spelling<"S${op0}_${op1}_C${CRn}_C${CRm}_${op2}">];
}

let hasSideEffects = true in {
  def MRS : I<(outs GPR64:$reg), (ins system_register:$name), "mrs", "$reg, $name">,
            SystemBits<true>;
  def MSR : I<(outs), (ins system_register:$name, GPR64:$reg), "msr", "$name, $reg">,
            SystemBits<false>;
}

multiclass ReadOnlyRegister<string name, int op1, int CRn, int CRm, int op2> {
  def : InstAlias<"mrs $reg, "#name, (MRS $reg, 3, op1, CRn, CRm, op2)>;
}
multiclass WritableRegister<string name, int op1, int CRn, int CRm, int op2>
    : ReadOnlyRegister<name, op1, CRn, CRm, op2> {
  def : InstAlias<"msr "#name#", $reg", (MSR 3, op1, CRn, CRm, op2, $reg)>;
}

defm : ReadOnlyRegister<"MIDR_EL1",    0, 0,  0, 0>; // Linux answers for it
defm : ReadOnlyRegister<"CTR_EL0",     3, 0,  0, 1>;
defm : ReadOnlyRegister<"DCZID_EL0",   3, 0,  0, 7>;
defm : WritableRegister<"NZCV",        3, 4,  2, 0>;
defm : WritableRegister<"FPCR",        3, 4,  4, 0>;
defm : WritableRegister<"FPSR",        3, 4,  4, 1>;
defm : WritableRegister<"TPIDR_EL0",   3, 13, 0, 2>;
defm : WritableRegister<"TPIDRRO_EL0", 3, 13, 0, 3>;
defm : WritableRegister<"CNTFRQ_EL0",  3, 14, 0, 0>;
defm : ReadOnlyRegister<"CNTPCT_EL0",  3, 14, 0, 1>;
defm : ReadOnlyRegister<"CNTVCT_EL0",  3, 14, 0, 2>;
