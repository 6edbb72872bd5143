// For vector units, which have few comparisons, and for which a minimum is cheaper than a choice.

let OnlyLanes = true, MaxWidth = 64 in {

// Inverting the highest bits turns one order into the other.
def : Lower<(setcc $a, $b, SETUGT), (setgt (xor $a, (Input (shl 1, (sub Input, 1)))),
                                           (xor $b, (Input (shl 1, (sub Input, 1)))))>;
def : Lower<(setcc $a, $b, SETULE), (seteq (umin $a, $b), $a)>;
def : Lower<(setcc $a, $b, SETULE), (seteq (usubsat $a, $b), 0)>;
def : Lower<(setcc $a, $b, SETLE), (seteq (smin $a, $b), $a)>;

def : Lower<(umin $a, $b), (sub $a, (usubsat $a, $b))>;
def : Lower<(umax $a, $b), (add $b, (usubsat $a, $b))>;
class InOtherOrder<SDNode op, SDNode other>
    : Lower<(op $a, $b), (xor (other (xor $a, (sign_bit)), (xor $b, (sign_bit))), (sign_bit))>;
def : InOtherOrder<smin, umin>;
def : InOtherOrder<smax, umax>;

def : Lower<(usubsat $a, $b), (sub (umax $a, $b), $b)>;
def : Lower<(uaddsat $a, $b), (add (umin $a, (not $b)), $b)>;
def : Lower<(abs $a), (smax $a, (ineg $a))>;
def : Lower<(abs $a), (umin $a, (ineg $a))>;

// A logical shift, and then the sign is spread from where it has come to.
def : Lowering<(sra $a, $b), [
  (set $sign, (srl (sign_bit), $b)),
  (sub (xor (srl $a, $b), $sign), $sign)
]>;

}
