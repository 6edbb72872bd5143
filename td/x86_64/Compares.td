// The instructions that compare. Conditions.td and Selects.td say when each is selected.

class Compare<string mnemonic, DAGOperand a, DAGOperand b, string operands = "$b, $a">
    : I<(outs), (ins a:$a, b:$b), mnemonic, operands> {
  let Defs = [EFLAGS];
  let mayLoad = !or(!eq(a, mem), !eq(b, mem));
}

// A register or memory, against a register or a number: CMP32rr, CMP32mr, CMP32ri and CMP32mi.
multiclass CompareAtEachWidth<string mnemonic> {
  foreach w = Widths in {
    def NAME#w.Bits#rr    : Compare<mnemonic#w.Suffix, w.Reg, w.Reg>;
    def NAME#w.Bits#mr    : Compare<mnemonic#w.Suffix, mem,   w.Reg>;
    def NAME#w.Bits#r#w.I : Compare<mnemonic#w.Suffix, w.Reg, w.Imm, "$$$b, $a">;
    def NAME#w.Bits#m#w.I : Compare<mnemonic#w.Suffix, mem,   w.Imm, "$$$b, $a">;
  }
}

// CMP sets the flags as $a - $b would, and TEST as $a & $b.
defm CMP  : CompareAtEachWidth<"cmp">;
defm TEST : CompareAtEachWidth<"test">;

def CMP8rm  : Compare<"cmpb", GR8,  mem>;
def CMP16rm : Compare<"cmpw", GR16, mem>;
def CMP32rm : Compare<"cmpl", GR32, mem>;
def CMP64rm : Compare<"cmpq", GR64, mem>;

// Copies bit $b of $a to the carry flag.
def BT32rr : Compare<"btl", GR32, GR32>;
def BT64rr : Compare<"btq", GR64, GR64>;

// Sets the flags as an unsigned CMP would. Unordered sets carry, zero and parity all at once.
def UCOMISSrr : Compare<"ucomiss", FR32, FR32>;
def UCOMISDrr : Compare<"ucomisd", FR64, FR64>;

// These leave the flags alone, and give a mask: all ones if the comparison holds, or all zeros. The
// last three are the opposites of the first three, and so hold for unordered inputs.
multiclass CompareToMask<string mnemonic> {
  def SSrr : InPlaceRR<mnemonic#"ss", FR32>;
  def SDrr : InPlaceRR<mnemonic#"sd", FR64>;
}

let isCommutable = true in
defm CMPEQ  : CompareToMask<"cmpeq">;
defm CMPLT  : CompareToMask<"cmplt">;
defm CMPLE  : CompareToMask<"cmple">;
defm CMPNEQ : CompareToMask<"cmpneq">;
defm CMPNLT : CompareToMask<"cmpnlt">;
defm CMPNLE : CompareToMask<"cmpnle">;
