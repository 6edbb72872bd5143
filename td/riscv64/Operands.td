// Immediates, branch targets and sizes.

let IsDisplacement = true in
def simm12 : SImm<i64, 12>;
def simm12_word : SImm<i32, 12>;
def uimm5 : UImm<i32, 5>;
def uimm6 : UImm<i64, 6>;
def uimm20 : UImm<i64, 20>;

// A word is made of 20 upper bits and 12 lower ones. The lower part is signed, so the upper part
// makes up for what it takes away.
def is_word : Predicate<(seteq $x, (sext_inreg $x, 32))>;
def lower12 : SDNodeXForm<(sext_inreg $x, 12)>;
def upper20 : SDNodeXForm<(bit_field (add $x, 0x800), 12, 20)>;

def short_branch_target : BranchTarget<8, 2>;
def short_jump_target : BranchTarget<11, 2>;
def branch_target : BranchTarget<12, 2>;
def jump_target : BranchTarget<20, 2>;
def far_target : BranchTarget;

// A way to write an operand that is never printed.
class AlsoRead<string text, dag guard = (all_of)> : Spelling<text, guard> { let IsPrinted = false; }

// An i32 lives in a 64-bit register, and a pattern can count on nothing above it. It extends
// what it must, and the engine drops that where ResultIs shows it to be needless.
defvar Integers = [i32, i64];
def word_or_whole : PatFrags<(ops node:$a), [(i64 $a), (i32 $a)]>;

class Precision<ValueType type, string letter, string integer> {
  ValueType Type = type;
  string Letter = letter;
  string Suffix = "."#!tolower(letter);
  RegisterClass Reg = !cast<RegisterClass>("FPR"#type.Size);
  // How loads, stores and moves name this size.
  string SizeLetter = integer;
  // How the encodings do.
  bits<2> Format = !cond(!eq(type.Size, 32): 0b00, !eq(type.Size, 64): 0b01,
                         !eq(type.Size, 16): 0b10, true: 0b11);
}
def Single : Precision<f32, "S", "W">;
def Double : Precision<f64, "D", "D">;
defvar Precisions = [Single, Double];
