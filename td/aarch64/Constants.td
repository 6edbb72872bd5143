// Integer constants.

// Each takes one 16-bit chunk. MOVZ zeroes the others, MOVN then inverts them all, and MOVK keeps
// the others.
class MoveChunk<string mnemonic, IntSize w, dag kept = (ins)>
    : I<(outs w.Reg:$dst), !con(kept, (ins w.Chunk:$imm)), mnemonic, "$dst, $imm">;

let isAsCheapAsAMove = true, isReMaterializable = true in {
  def MOVZWi : MoveChunk<"movz", Word>;
  def MOVZXi : MoveChunk<"movz", Doubleword>;
  def MOVNWi : MoveChunk<"movn", Word>;
  def MOVNXi : MoveChunk<"movn", Doubleword>;
}
let Constraints = "$src = $dst", extendsResult = true in {
  def MOVKWi : MoveChunk<"movk", Word,       (ins GPR32:$src)>;
  def MOVKXi : MoveChunk<"movk", Doubleword, (ins GPR64:$src)>;
}

// One instruction until after allocation, so that a constant can be made again instead of spilled.
// MOVZ takes register 31 as zero and ORR takes it as SP, so the result can be neither.
let isMoveImm = true, isReMaterializable = true, isAsCheapAsAMove = true in {
  def MOVi32imm : Pseudo<(outs GPR32common:$dst), (ins i32imm:$imm),
                         [(set GPR32common:$dst, imm:$imm)]>;
  def MOVi64imm : Pseudo<(outs GPR64common:$dst), (ins i64imm:$imm),
                         [(set GPR64common:$dst, imm:$imm)]>;
}

foreach type = [i1, i8, i16] in
def : Pat<(type imm:$imm), (MOVi32imm (and $imm, !sub(!shl(1, type.Size), 1)))>;

def chunk : Formula<(ops $value, $shift), (bit_field $value, $shift, 16)>;
// Where the lowest chunk that is not zero starts, or 0.
def first_chunk : SDNodeXForm<(and (cttz $x), 48)>;
def nonzero_chunks : SDNodeXForm<(add (setne (chunk $x, 0), 0), (setne (chunk $x, 16), 0),
                                      (setne (chunk $x, 32), 0), (setne (chunk $x, 48), 0))>;

// MOVZ or MOVN sets the first chunk in which `changed` has a bit, and a MOVK each later one.
class ByChunks<IntSize w, string first, dag changed> {
  defvar start = (and (first_chunk changed), !sub(w.Bits, 1));
  defvar MOVK = [MOVKWi, MOVKXi][w.Index];
  list<dag> Steps = [(!cast<Instruction>(first#w.Letter#"i") $dst, (chunk changed, start), start)] #
                    !foreach(shift, !range(16, w.Bits, 16),
                             (when (all_of (chunk changed, shift), (setult start, shift)),
                                   (MOVK $dst, $dst, (chunk $imm, shift), shift)));
}

multiclass MoveImmediate<IntSize w, dag ones, dag zeros> {
  defvar pseudo = [MOVi32imm, MOVi64imm][w.Index];
  defvar MOVZ   = [MOVZWi,    MOVZXi][w.Index];
  defvar ORR    = [ORRWri,    ORRXri][w.Index];

  // The last expansion gives the same, but most constants are small and need not be examined.
  let Guard = (setult $imm, 0x10000) in
  def : Expansion<pseudo, [(MOVZ $dst, $imm, 0)]>;
  let Guard = (all_of (w.Bitmask $imm), (setugt (nonzero_chunks ones), 1)) in
  def : Expansion<pseudo, [(ORR $dst, w.Zero, $imm)]>;
  let Guard = (setult (nonzero_chunks zeros), (nonzero_chunks ones)) in
  def : Expansion<pseudo, ByChunks<w, "MOVN", zeros>.Steps>;
  def : Expansion<pseudo, ByChunks<w, "MOVZ", ones>.Steps>;
}

defm : MoveImmediate<Word, (low_word $imm), (low_word (not $imm))>;
defm : MoveImmediate<Doubleword, (bit_field $imm, 0, 64), (not $imm)>;
