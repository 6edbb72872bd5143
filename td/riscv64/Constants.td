// Integer constants.

def LUI : I<(outs GPR:$rd), (ins uimm20:$imm), "lui", "$rd, $imm">, UType<0b0110111>,
          Gives<(as_upper_part $imm)> {
  let Fixups = [Fixup<"imm", R_RISCV_HI20, hi>, Fixup<"imm", R_RISCV_TPREL_HI20, tprel_hi>];
}

def AUIPC : I<(outs GPR:$rd), (ins uimm20:$imm), "auipc", "$rd, $imm">, UType<0b0010111>,
            Gives<(add InstructionStart, (as_upper_part $imm))> {
  let Fixups = [Fixup<"imm", R_RISCV_PCREL_HI20, pcrel_hi>,
                Fixup<"imm", R_RISCV_GOT_HI20, got_pcrel_hi>,
                Fixup<"imm", R_RISCV_TLS_GOT_HI20, tls_ie_pcrel_hi>,
                Fixup<"imm", R_RISCV_TLS_GD_HI20, tls_gd_pcrel_hi>,
                Fixup<"imm", R_RISCV_CALL_PLT, plt>];
}

// One instruction until after allocation, so that a constant can be made again instead of spilled.
let isMoveImm = true, isReMaterializable = true, isAsCheapAsAMove = true in
def PseudoLI : Pseudo<(outs GPR:$rd), (ins i64imm:$imm), []>, Gives<(i64 $imm)>,
               ResultIs<[(sign_extended $imm), (zero_extended $imm)]>;

foreach type = [i8, i16, i32, i64] in
def : Pat<(type imm:$imm), (PseudoLI $imm)>;
// As a comparison gives it, so that it needs no mask where the two meet.
def : Pat<(i1 imm:$imm), (PseudoLI (and $imm, 1))>;

def : InstAlias<"li\t$rd, $imm", (ADDI $rd, X0, $imm), 2>;
def : InstAlias<"li\t$rd, $imm", (PseudoLI $rd, $imm), 0>;

class SetWord<dag word> {
  list<dag> Steps = [(LUI $rd, (upper20 word)),
                     (when (lower12 word), (ADDIW $rd, $rd, (lower12 word)))];
}

// Shifts left by `size`, and fills the room with the constant's bits from `first` up.
class Append<int first, int size> {
  defvar piece = (bit_field $imm, first, size);
  list<dag> Steps = [(SLLI $rd, $rd, size), (when piece, (ADDI $rd, $rd, piece))];
}

def trailing_zeros : SDNodeXForm<(and (cttz $x), 63)>;
def significant : SDNodeXForm<(sra $x, (trailing_zeros $x))>;

let Guard = (simm12 $imm) in
def : Expansion<PseudoLI, [(ADDI $rd, X0, $imm)]>;
let Guard = (is_word $imm) in
def : Expansion<PseudoLI, SetWord<(sext_inreg $imm, 32)>.Steps>;
let Guard = (is_word (significant $imm)) in
def : Expansion<PseudoLI, SetWord<(significant $imm)>.Steps #
                          [(SLLI $rd, $rd, (trailing_zeros $imm))]>;
// Masks such as 0xffffffff lie just beside a shifted number.
defvar AboveLower12 = (sub $imm, (lower12 $imm));
defvar ShiftAndAdd = [(SLLI $rd, $rd, (trailing_zeros AboveLower12)),
                      (ADDI $rd, $rd, (lower12 $imm))];
let Guard = (simm12 (significant AboveLower12)) in
def : Expansion<PseudoLI, [(ADDI $rd, X0, (lower12 (significant AboveLower12)))] # ShiftAndAdd>;
let Guard = (is_word (significant AboveLower12)) in
def : Expansion<PseudoLI, SetWord<(significant AboveLower12)>.Steps # ShiftAndAdd>;
def : Expansion<PseudoLI, SetWord<(sra $imm, 32)>.Steps # Append<21, 11>.Steps #
                          Append<10, 11>.Steps # Append<0, 10>.Steps>;
