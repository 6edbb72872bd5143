// Branches, selects, calls and returns.

// The two jumps. The compiler uses the macros below, which say what each is for.
let hasSideEffects = true in {
  let Semantics = [(set $rd, InstructionEnd), (br $target)] in
  def JAL : I<(outs GPR:$rd), (ins jump_target:$target), "jal", "$rd, $target">, JType<0b1101111>;
  let Semantics = [(set $rd, InstructionEnd), (jump_through $address)] in
  def JALR : I<(outs GPR:$rd), (ins address:$address), "jalr", "$rd, $address">,
             LoadType<0b000, 0b1100111>;
}

def : InstAlias<"j\t$target", (JAL X0, $target)>;
def : InstAlias<"jal\t$target", (JAL X1, $target)>;
def : InstAlias<"ret", (JALR X0, X1, 0), 4>;
def : InstAlias<"jr\t$rs", (JALR X0, $rs, 0), 3>;
def : InstAlias<"jalr\t$rs", (JALR X1, $rs, 0), 3>;
def : InstAlias<"jalr\t$rd, $rs", (JALR $rd, $rs, 0), 2>;
def : InstAlias<"jr\t$offset($rs)", (JALR X0, $rs, $offset)>;
def : InstAlias<"jalr\t$offset($rs)", (JALR X1, $rs, $offset)>;
def : InstAlias<"jr\t($rs)", (JALR X0, $rs, 0), 0>;
def : InstAlias<"jalr\t($rs)", (JALR X1, $rs, 0), 0>;
def : InstAlias<"jr\t$rs, $offset", (JALR X0, $rs, $offset), 0>;
def : InstAlias<"jalr\t$rs, $offset", (JALR X1, $rs, $offset), 0>;
def : InstAlias<"jalr\t$rd, $rs, $offset", (JALR $rd, $rs, $offset), 0>;

class ConditionalBranch<string mnemonic, CondCode holds, bits<3> funct3>
    : I<(outs), (ins GPR:$rs1, GPR:$rs2, branch_target:$target), mnemonic, "$rs1, $rs2, $target">,
      BType<funct3, BRANCH> {
  let Semantics = [(brcond (setcc $rs1, $rs2, holds), $target)];
}

let isTerminator = true, isBranch = true in {
  let isBarrier = true in {
    def PseudoBR : I<(outs), (ins jump_target:$target), "j", "$target", [(br bb:$target)]>,
                   Macro<[(JAL X0, $target)]>;
    let Size = 8 in
    def PseudoJump : I<(outs GPR:$scratch), (ins far_target:$target), "jump", "$target, $scratch">,
                     Macro<[(AUIPC $scratch, (plt $target)), (JALR X0, $scratch, 0)]>;
    let isIndirectBranch = true in
    def PseudoBRIND : I<(outs), (ins GPR:$target), "jr", "$target", [(brind GPR:$target)]>,
                      Macro<[(JALR X0, $target, 0)]>;
  }

  def BEQ : ConditionalBranch<"beq", SETEQ, 0b000>;
  def BNE : ConditionalBranch<"bne", SETNE, 0b001>;
  def BLT : ConditionalBranch<"blt", SETLT, 0b100>;
  def BGE : ConditionalBranch<"bge", SETGE, 0b101>;
  def BLTU : ConditionalBranch<"bltu", SETULT, 0b110>;
  def BGEU : ConditionalBranch<"bgeu", SETUGE, 0b111>;
}

def : InstAlias<"beqz\t$rs, $target", (BEQ $rs, X0, $target)>;
def : InstAlias<"bnez\t$rs, $target", (BNE $rs, X0, $target)>;
def : InstAlias<"bltz\t$rs, $target", (BLT $rs, X0, $target), 2>;
def : InstAlias<"bgtz\t$rs, $target", (BLT X0, $rs, $target)>;
def : InstAlias<"blez\t$rs, $target", (BGE X0, $rs, $target), 2>;
def : InstAlias<"bgez\t$rs, $target", (BGE $rs, X0, $target)>;

class SwappedBranch<string mnemonic, Instruction branch>
    : InstAlias<mnemonic#"\t$a, $b, $target", (branch $b, $a, $target), 0>;
def : SwappedBranch<"bgt", BLT>;
def : SwappedBranch<"ble", BGE>;
def : SwappedBranch<"bgtu", BLTU>;
def : SwappedBranch<"bleu", BGEU>;

multiclass Branch<Instruction branch, Instruction inverse, CondCode holds,
                  list<CondCode> swapped = []> {
  def : Inverse<branch, (inverse $rs1, $rs2, $target)>;
  // Ahead of the patterns that would first compute the comparison.
  let AddedComplexity = 1 in {
    def : Pat<(brcond (setcc comparand:$a, comparand:$b, holds), bb:$target),
              (branch $a, $b, $target)>;
    foreach other = swapped in
    def : Pat<(brcond (setcc comparand:$a, comparand:$b, other), bb:$target),
              (branch $b, $a, $target)>;
  }
}

defm : Branch<BEQ, BNE, SETEQ>;
defm : Branch<BNE, BEQ, SETNE>;
defm : Branch<BLT, BGE, SETLT, [SETGT]>;
defm : Branch<BGE, BLT, SETGE, [SETLE]>;
defm : Branch<BLTU, BGEU, SETULT, [SETUGT]>;
defm : Branch<BGEU, BLTU, SETUGE, [SETULE]>;
def : Pat<(brcond condition:$outcome, bb:$target), (BNE $outcome, X0, $target)>;

// A select branches around a move.
multiclass Select<RegisterClass reg, list<ValueType> types> {
  def NAME : Pseudo<(outs reg:$rd), (ins reg:$otherwise, reg:$chosen, GPR:$outcome), [],
                    "$otherwise = $rd">,
             Gives<(select (setne $outcome, 0), $chosen, $otherwise)>,
             ResultIs<[(sign_extended $chosen, $otherwise), (zero_extended $chosen, $otherwise)]>;
  defvar pseudo = !cast<Instruction>(NAME);
  def : Expansion<pseudo, [(BEQ $outcome, X0, $done), (COPY $rd, $chosen), (label $done)]>;
  foreach type = types in
  def : Pat<(select condition:$outcome, type:$a, type:$b), (pseudo $b, $a, $outcome)>;
}

defm Select_GPR : Select<GPR, Integers>;
defm Select_FPR32 : Select<FPR32, [f32]>;
defm Select_FPR64 : Select<FPR64, [f64]>;

// A direct call reaches 2 GB either way.
let isCall = true, Uses = [X2] in {
  let Size = 8 in
  def PseudoCALLReg : I<(outs GPR:$link), (ins i64imm:$callee), "call", "$link, $callee">,
                      Macro<[(AUIPC $link, (plt $callee)), (JALR $link, $link, 0)]>;
  let Defs = [X1] in {
    let Size = 8 in
    def PseudoCALL : I<(outs), (ins i64imm:$callee), "call", "$callee">,
                     Macro<[(PseudoCALLReg X1, $callee)]>;
    def PseudoCALLIndirect : I<(outs), (ins GPR:$callee), "jalr", "$callee", [(call GPR:$callee)]>,
                             Macro<[(JALR X1, $callee, 0)]>;
  }
}

let isTerminator = true, isBarrier = true, isReturn = true in {
  def PseudoRET : I<(outs), (ins), "ret", "", [(ret)]>, Macro<[(JALR X0, X1, 0)]>;

  let isCall = true, Uses = [X2] in {
    let Size = 8, Defs = [X6] in
    def PseudoTAIL : I<(outs), (ins i64imm:$callee), "tail", "$callee">,
                     Macro<[(AUIPC X6, (plt $callee)), (JALR X0, X6, 0)]>;
    def PseudoTAILIndirect : I<(outs), (ins GPRTC:$callee), "jr", "$callee",
                               [(tailcall GPRTC:$callee)]>, Macro<[(JALR X0, $callee, 0)]>;
  }
}

let Guard = (none_of (binds_eagerly $callee)) in
foreach kind = [globaladdr, externalsym] in {
  def : Pat<(call kind:$callee), (PseudoCALL $callee)>;
  def : Pat<(tailcall kind:$callee), (PseudoTAIL $callee)>,
        Requires<[Not<Has<FeatureReserveX6>>]>;
}
