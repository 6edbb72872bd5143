// An audit of LLVM 18's AArch64 description. It states the expansions that LLVM keeps in C++, so
// that the checks can hold each pseudo against them:
//
//   tdgen --check -I $LLVM_SRC/include -I $LLVM_SRC/lib/Target/AArch64 td/audit/LLVMAArch64.td
//
// Where a pseudo has several expansions without a Guard, the C++ chooses, and each is checked.
// Relocations are left out, since no check on LLVM's files reads them.

include "AArch64.td"
include "tdgen/Expansion.td"

// Addresses

def : Expansion<LOADgot, [(ADRP $dst, $addr), (LDRXui $dst, $dst, $addr)]>;
// In the tiny code model.
def : Expansion<LOADgot, [(LDRXl $dst, $addr)]>;

foreach pseudo = [MOVaddr, MOVaddrJT, MOVaddrCP, MOVaddrBA, MOVaddrTLS, MOVaddrEXT] in {
  def : Expansion<pseudo, [(ADRP $dst, $hi), (ADDXri $dst, $dst, $low, 0)]>;
  // With a tag in the top bits.
  def : Expansion<pseudo, [(ADRP $dst, $hi), (MOVKXi $dst, $dst, $hi, 48),
                           (ADDXri $dst, $dst, $low, 0)]>;
}

def : Expansion<ADDlowTLS, [(ADDXri $dst, $src, $low, 0)]>;

defvar TPIDR_EL0 = 0xde82;
def : Expansion<MOVbaseTLS, [(MRS $dst, TPIDR_EL0)]>;
foreach pseudo = ["MOVbaseTLS", "MRS_FPCR"] in
def : Waiver<pseudo, "expansion-effects", "MRS sets the flags only when it reads a random number">;

def : Expansion<TLSDESC_CALLSEQ, [(ADRP X0, $sym), (LDRXui X1, X0, $sym), (ADDXri X0, X0, $sym, 0),
                                  (BLR X1)]>;

def : Expansion<JumpTableDest32, [(ADR $dst, $jti), (LDRSWroX $scratch, $table, $entry, 0, 1),
                                  (ADDXrs $dst, $dst, $scratch, 0)]>;

// The narrower entries count instructions.
class ShortJumpTableDest<Instruction pseudo, Instruction load, bit scaled>
    : Expansion<pseudo, [(ADR $dst, $jti), (load (subreg sub_32, $scratch), $table, $entry, 0, scaled),
                         (ADDXrs $dst, $dst, $scratch, 2)]>;
def : ShortJumpTableDest<JumpTableDest16, LDRHHroX, true>;
def : ShortJumpTableDest<JumpTableDest8, LDRBBroX, false>;

def : Expansion<MOVMCSym, [(MOVZXi $dst, $sym, 16), (MOVKXi $dst, $dst, $sym, 0)]>;
def : Expansion<TAGPstack, [(ADDG $Rd, $Rn, $imm6, $imm4)]>;

// Constants

multiclass Constants<string size, Instruction pseudo, Register zero> {
  defvar movk = !cast<Instruction>("MOVK"#size#"i");
  // A result that is thrown away is not computed, since ORR would write the stack pointer.
  let Guard = (seteq $dst, zero) in
  def : Expansion<pseudo, []>;
  foreach first = ["MOVZ", "MOVN"] in
  def : Expansion<pseudo, [(!cast<Instruction>(first#size#"i") $dst, $src, 0),
                           (movk $dst, $dst, $src, 16)]>;
  def : Expansion<pseudo, [(!cast<Instruction>("ORR"#size#"ri") $dst, zero, $src),
                           (movk $dst, $dst, $src, 16)]>;
}
defm : Constants<"W", MOVi32imm, WZR>;
defm : Constants<"X", MOVi64imm, XZR>;

def : Expansion<FMOVH0, [(FMOVWHr $Rd, WZR)]>;
def : Expansion<FMOVS0, [(FMOVWSr $Rd, WZR)]>;
def : Expansion<FMOVD0, [(FMOVXDr $Rd, XZR)]>;

// Arithmetic on two registers is the shifted form, with no shift.

foreach operation = ["ADD", "ADDS", "SUB", "SUBS", "AND", "ANDS", "BIC", "BICS", "EON", "EOR",
                     "ORN", "ORR"] in
foreach size = ["W", "X"] in
def : Expansion<!cast<Instruction>(operation#size#"rr"),
                [(!cast<Instruction>(operation#size#"rs") $Rd, $Rn, $Rm, 0)]>;

// Vectors

// A bitwise select takes the instruction that overwrites the input in the result's register.
foreach type = ["v8i8", "v16i8"] in {
  defvar pseudo = !cast<Instruction>("BSP"#type);
  defvar bsl = !cast<Instruction>("BSL"#type);
  let Guard = (seteq $dst, $Rm) in
  def : Expansion<pseudo, [(!cast<Instruction>("BIT"#type) $dst, $Rm, $Rn, $Rd)]>;
  let Guard = (seteq $dst, $Rn) in
  def : Expansion<pseudo, [(!cast<Instruction>("BIF"#type) $dst, $Rn, $Rm, $Rd)]>;
  let Guard = (seteq $dst, $Rd) in
  def : Expansion<pseudo, [(bsl $dst, $Rd, $Rn, $Rm)]>;
  def : Expansion<pseudo, [(!cast<Instruction>("ORR"#type) $dst, $Rd, $Rd),
                           (bsl $dst, $dst, $Rn, $Rm)]>;
}

def : Expansion<AESMCrrTied, [(AESMCrr $Rd, $Rn)]>;
def : Expansion<AESIMCrrTied, [(AESIMCrr $Rd, $Rn)]>;

// Atomics

defvar Equal = 0;
defvar NotEqual = 1;

class CompareAndSwap<Instruction pseudo, Instruction load, dag compare, Instruction store>
    : Expansion<pseudo, [(label $again),
                         (MOVZWi $scratch, 0, 0),
                         (load $Rd, $addr),
                         compare,
                         (Bcc NotEqual, $done),
                         (store $scratch, $new, $addr),
                         (CBNZW $scratch, $again),
                         (label $done)]>;

def : CompareAndSwap<CMP_SWAP_8, LDAXRB, (SUBSWrx WZR, $Rd, $desired, 0), STLXRB>;
def : CompareAndSwap<CMP_SWAP_16, LDAXRH, (SUBSWrx WZR, $Rd, $desired, 8), STLXRH>;
def : CompareAndSwap<CMP_SWAP_32, LDAXRW, (SUBSWrs WZR, $Rd, $desired, 0), STLXRW>;
def : CompareAndSwap<CMP_SWAP_64, LDAXRX, (SUBSXrs XZR, $Rd, $desired, 0), STLXRX>;

// A pair is read atomically only if a store of it succeeds, so a mismatch stores the old value.
class CompareAndSwapPair<Instruction pseudo, Instruction load, Instruction store>
    : Expansion<pseudo, [(label $again),
                         (load $RdLo, $RdHi, $addr),
                         (SUBSXrs XZR, $RdLo, $desiredLo, 0),
                         (CSINCWr $scratch, WZR, WZR, Equal),
                         (SUBSXrs XZR, $RdHi, $desiredHi, 0),
                         (CSINCWr $scratch, $scratch, $scratch, Equal),
                         (CBNZW $scratch, $mismatch),
                         (store $scratch, $newLo, $newHi, $addr),
                         (CBNZW $scratch, $again),
                         (B $done),
                         (label $mismatch),
                         (store $scratch, $RdLo, $RdHi, $addr),
                         (CBNZW $scratch, $again),
                         (label $done)]>;

def : CompareAndSwapPair<CMP_SWAP_128, LDAXPX, STLXPX>;
def : CompareAndSwapPair<CMP_SWAP_128_ACQUIRE, LDAXPX, STXPX>;
def : CompareAndSwapPair<CMP_SWAP_128_RELEASE, LDXPX, STLXPX>;
def : CompareAndSwapPair<CMP_SWAP_128_MONOTONIC, LDXPX, STXPX>;

// Control

def : Expansion<RET_ReallyLR, [(RET LR)]>;
def : Expansion<TCRETURNdi, [(B $dst)]>;
foreach pseudo = [TCRETURNri, TCRETURNriALL, TCRETURNriBTI] in
def : Expansion<pseudo, [(BR $dst)]>;

defvar FullSystem = 15;
def : Expansion<SpeculationBarrierISBDSBEndBB, [(DSB FullSystem), (ISB FullSystem)]>;
def : Expansion<SpeculationBarrierSBEndBB, [(SB)]>;
