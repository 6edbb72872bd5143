// Immediates and branch targets.

let IsDisplacement = true in
def simm12 : SImm<i64, 12>;
def simm12_word : SImm<i32, 12>;
def uimm5 : UImm<i32, 5>;
def uimm6 : UImm<i64, 6>;
def uimm20 : UImm<i64, 20>;

def branch_target : BranchTarget<12, 2>;
def jump_target : BranchTarget<20, 2>;
def far_target : BranchTarget;

// An i32 lives in a 64-bit register, and nothing is known of the bits above it.
defvar Integers = [i32, i64];

class Precision<ValueType type, string letter, string integer> {
  ValueType Type = type;
  string Letter = letter;
  string Suffix = "."#!tolower(letter);
  RegisterClass Reg = !cast<RegisterClass>("FPR"#type.Size);
  // How loads, stores and moves name this size.
  string SizeLetter = integer;
}
def Single : Precision<f32, "S", "W">;
def Double : Precision<f64, "D", "D">;
defvar Precisions = [Single, Double];
