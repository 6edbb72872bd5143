// Added to x86-64 by test_tdtest.py. The wrong ones show only with edge values in the lanes, or in
// the upper half of a register that a feature widens.

class Claimed<string text, dag step, RegisterClass reg> : Instruction {
  let OutOperandList = (outs reg:$dst);
  let InOperandList = (ins reg:$a, reg:$b);
  let AsmString = text;
  let Semantics = [step];
}
let Constraints = "$a = $dst" in
class ClaimedInPlace<string mnemonic, dag tree> : Claimed<mnemonic#"\t$b, $dst", (set $dst, tree), VR128>;

def Right : ClaimedInPlace<"paddw", (add v8i16:$a, $b)>;
def WiderLanes : ClaimedInPlace<"paddw", (add v4i32:$a, $b)>;
def EqualLanes : ClaimedInPlace<"pcmpgtd", (setge v4i32:$a, $b)>;
def NumberForNaN : ClaimedInPlace<"minps", (vselect (fcmp v4f32:$a, $b, SETULT), $a, $b)>;

let Predicates = WithAVX2 in {
  def RightInAllLanes : Claimed<"vpaddd\t$b, $a, $dst", (set $dst, (add v8i32:$a, $b)), VR256>;
  def KeptUpperLanes : Claimed<"vpaddd\t$b, $a, $dst", (set $dst, (add v4i32:$a, $b)), VR128>;
}
