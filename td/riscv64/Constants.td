// Integer constants.

def LUI : I<(outs GPR:$rd), (ins uimm20:$imm), "lui", "$rd, $imm">;

// One instruction until after allocation, so that a constant can be made again instead of spilled.
let isMoveImm = true, isReMaterializable = true, isAsCheapAsAMove = true in
def PseudoLI : Pseudo<(outs GPR:$rd), (ins i64imm:$imm), []>;

foreach type = [i1, i8, i16, i32, i64] in
def : Pat<(type imm:$imm), (PseudoLI $imm)>;

// The lower part is signed, so the upper part makes up for what it takes away.
def lower12 : SDNodeXForm<(sext_inreg $x, 12)>;
def upper20 : SDNodeXForm<(bit_field (add $x, 0x800), 12, 20)>;

class SetWord<dag word> {
  list<dag> Steps = [(LUI $rd, (upper20 word)),
                     (when (lower12 word), (ADDIW $rd, $rd, (lower12 word)))];
}

// Shifts left by `size`, and fills the room with the constant's bits from `first` up.
class Append<int first, int size> {
  defvar piece = (bit_field $imm, first, size);
  list<dag> Steps = [(SLLI $rd, $rd, size), (when piece, (ADDI $rd, $rd, piece))];
}

def is_word : Predicate<(seteq $x, (sext_inreg $x, 32))>;
def trailing_zeros : SDNodeXForm<(and (cttz $x), 63)>;
def significant : SDNodeXForm<(sra $x, (trailing_zeros $x))>;

let Guard = (simm12 $imm) in
def : Expansion<PseudoLI, [(ADDI $rd, X0, $imm)]>;
let Guard = (is_word $imm) in
def : Expansion<PseudoLI, SetWord<(sext_inreg $imm, 32)>.Steps>;
let Guard = (is_word (significant $imm)) in
def : Expansion<PseudoLI, SetWord<(significant $imm)>.Steps #
                          [(SLLI $rd, $rd, (trailing_zeros $imm))]>;
def : Expansion<PseudoLI, SetWord<(sra $imm, 32)>.Steps # Append<21, 11>.Steps #
                          Append<10, 11>.Steps # Append<0, 10>.Steps>;
