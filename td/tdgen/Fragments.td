// Fragments: names for trees of operations.

def ops;
def node;
// With no arguments it is true, so (all_of) is the guard of something that has none.
def all_of;

// A name for any of several trees. `guard` may use the operands, and $x for the tree's value.
class PatFrags<dag operands, list<dag> fragments, dag guard = (all_of)> : SDPatternOperator {
  dag Operands = operands;
  list<dag> Fragments = fragments;
  dag Guard = guard;
}

class PatFrag<dag operands, dag fragment, dag guard = (all_of)>
    : PatFrags<operands, [fragment], guard>;

// A name for a tree of instructions, for use in results.
class OutPatFrag<dag operands, dag fragment> : PatFrag<operands, fragment>;

def not  : PatFrag<(ops node:$a), (xor $a, -1)>;
def ineg : PatFrag<(ops node:$a), (sub 0, $a)>;

foreach name = ConditionNames in
def set#!tolower(name) : PatFrag<(ops node:$a, node:$b), (setcc $a, $b, !cast<CondCode>("SET"#name))>;

// The mean of unsigned numbers, without a carry. The engine writes that of narrow lanes so.
def mean_rounded_down : PatFrag<(ops node:$a, node:$b), (add (and $a, $b), (srl (xor $a, $b), 1))>;
def mean_rounded_up   : PatFrag<(ops node:$a, node:$b), (sub (or $a, $b), (srl (xor $a, $b), 1))>;
