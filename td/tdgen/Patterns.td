// Selection patterns.
//
// A source is a tree of operations. Its leaves:
//   GPR32:$x          a value of one of the class's types
//   i8:$x             a value of that type, which may be narrower than the class that holds it
//   7, imm:$x, or an Immediate, ImmLeaf, Symbol or ComplexPattern
//   timm:$x, bb:$x, cond:$x, SETEQ, a Conditions   for what stands in the instruction
//   CF, (not CF)      an i1 that the results find in that RegisterField
// (i32 tree) states a type. A name that is used twice matches the same value twice. An inner
// operation matches only if it has no other use and is in the root's block.
//
// A result is a tree of instructions, each written without its results. Its leaves are the source's
// names, registers, numbers, expressions and the operand forms in Expansion.td.

// In a source, (set $sum, CF, tree) says where each result of the tree goes: to the instruction's
// result of that name, or into a flag. Among results, (set $name, tree) names a value for later ones,
// (set $first, $second, (INSTRUCTION ...)) names several, and (set REGISTER, tree) puts one there.
def set;
// (together tree, tree): a source with several roots, which matches only where all of them are.
def together;
// (result 1, (INSTRUCTION ...)): another value than the first, counting its results, then its Defs.
def result;

// A copy from one bank to another, for where a Copy will not do because it needs temporaries.
def copy_to_bank : SDNode<"COPY", SDTypeProfile<1, 1, [SDTCisSameAs<1, 0>]>>;

// The results run in order, and the last gives the value. The larger source wins, then the higher
// AddedComplexity, then the fewer instructions.
class Pattern<dag source, list<dag> results> {
  dag PatternToMatch = source;
  list<dag> ResultInstrs = results;
  list<Predicate> Predicates = [];
  // A further test, over the source's names.
  dag Guard = ?;
  int AddedComplexity = 0;
}

class Pat<dag source, dag result> : Pattern<source, [result]>;

// A constant $x of the type, integer or float, that passes the test. The name binds $x itself.
class ImmLeaf<ValueType type, dag test> : SDPatternOperator {
  ValueType LeafType = type;
  dag LeafTest = test;
}

// A symbol of which all the predicates hold.
class Symbol<SDNode kind, list<Predicate> predicates> : SDPatternOperator {
  SDNode Kind = kind;
  list<Predicate> Predicates = predicates;
}

// An operator that moves the lanes of its one or two `inputs`. Lane $i of its result is their lane
// number `lane`, counted on into the second input, or 0 where that is -1. $n is the number of lanes.
// If `lane` reads $x, the operator takes that number last, which is from 0 to 255.
//
//   def interleave_low : LaneOrder<2, (add (srl $i, 1), (mul (and $i, 1), $n))>;
//   def broadcast_lane : LaneOrder<1, (add $x, 0)>;
//   (v4i32 (interleave_low $a, $b))      (v4i32 (broadcast_lane $a, uimm2:$lane))
//
// It is undefined for an $x that names a lane which does not exist.
class LaneOrder<int inputs, dag lane> : SDPatternOperator {
  int Inputs = inputs;
  dag Lane = lane;
}

// Any of these conditions.
class Conditions<list<CondCode> members> { list<CondCode> Members = members; }

// One way to match a ComplexPattern. `operands` is (ops ...), with a result for each operand that
// the ComplexPattern binds. `setup` runs before the results of the pattern that uses it.
class Form<dag source, dag operands, list<dag> setup = [], dag guard = (all_of)> {
  dag PatternToMatch = source;
  dag Operands = operands;
  list<dag> Setup = setup;
  list<Predicate> Predicates = [];
  dag Guard = guard;
  int AddedComplexity = 0;
}

// A leaf that matches the best of several forms and binds several operands at once: an addressing
// mode, or a comparison that sets flags. In a result, its name stands for all those operands.
// As a whole source, it stands for each of its forms that has an operation at the root.
class ComplexPattern<ValueType type, list<Form> forms> : SDPatternOperator {
  ValueType Ty = type;
  list<Form> Forms = forms;
  // Its operations are so cheap that they match even with other uses, or from another block.
  // A load never does.
  bit Repeats = true;
  // What it adds to a pattern's size, in operations.
  int Complexity = 1;
}

// `load` and `store` are the accesses that order nothing, relaxed atomic ones included.
defvar IsUnordered = (setule memory_ordering, Monotonic);
def load         : PatFrag<(ops node:$address), (ld $address), IsUnordered>;
def store        : PatFrag<(ops node:$value, node:$address), (st $value, $address), IsUnordered>;
def atomic_load  : PatFrag<(ops node:$address), (ld $address), (none_of IsUnordered)>;
def atomic_store : PatFrag<(ops node:$value, node:$address), (st $value, $address),
                           (none_of IsUnordered)>;

foreach type = [i8, i16, i32, i64, f16, f32, f64, f128] in
def load#type : PatFrag<(ops node:$address), (type (load $address))>;

foreach type = [i8, i16, i32] in {
  def zextload#type : PatFrag<(ops node:$address), (zext (type (load $address)))>;
  def sextload#type : PatFrag<(ops node:$address), (sext (type (load $address)))>;
}
