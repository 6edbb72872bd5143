// What an entry of Operations.td can say about an operation.

// Operands
//
// A constraint numbers results and inputs together from 0. An operand is a value in a register
// unless one says otherwise, and a value has as many lanes as operand 0.

class SDTypeConstraint<int operand> { int OperandNum = operand; }
class SDTCisInt<int operand> : SDTypeConstraint<operand>;
class SDTCisFP<int operand> : SDTypeConstraint<operand>;
// A scalar integer of a size that the data layout gives to pointers.
class SDTCisPtrTy<int operand> : SDTypeConstraint<operand>;
class SDTCisVT<int operand, ValueType vt> : SDTypeConstraint<operand> { ValueType VT = vt; }
// An i1 that chooses, for all lanes or for each. Of a wider value in MIR, the lowest bit counts.
class SDTCisChoice<int operand> : SDTCisVT<operand, i1>;

class SDTCisScalar<int operand> : SDTypeConstraint<operand>;
class SDTCisAnyLanes<int operand> : SDTypeConstraint<operand>;
class SDTCisVec<int operand> : SDTypeConstraint<operand>;

class SDTCisSameAs<int operand, int other> : SDTypeConstraint<operand> {
  int OtherOperandNum = other;
}
class SDTCisSameSizeAs<int operand, int other> : SDTypeConstraint<operand> {
  int OtherOperandNum = other;
}
class SDTCisEltOfVec<int operand, int vector> : SDTypeConstraint<operand> {
  int OtherOperandNum = vector;
}
// A vector with half as many lanes of the same kind.
class SDTCisHalfOfVec<int operand, int vector> : SDTypeConstraint<operand> {
  int OtherOperandNum = vector;
}
class SDTCisOpSmallerThanOp<int operand, int bigger> : SDTypeConstraint<operand> {
  int BigOperandNum = bigger;
}
// In MIR it may be as large as the whole.
class SDTCisWithin<int operand, int whole> : SDTCisOpSmallerThanOp<operand, whole>;
// With those of its type, it fills the whole.
class SDTCisPartOf<int operand, int whole> : SDTCisOpSmallerThanOp<operand, whole>;

// A register with or without a type, as selected code has them.
class SDTCisRegister<int operand> : SDTypeConstraint<operand>;

// No register: a number that stands in the instruction, or what a subclass says.
class SDTCisImmediate<int operand> : SDTypeConstraint<operand>;
class SDTCisBitCount<int operand> : SDTCisImmediate<operand>;  // from 1 to the size of operand 0
class SDTCisBitOffset<int operand> : SDTCisImmediate<operand>; // of operand 0 within operand 1
class SDTCisCondition<int operand> : SDTCisImmediate<operand>;
class SDTCisOrdering<int operand> : SDTCisImmediate<operand>;
class SDTCisSubRegIndex<int operand> : SDTCisImmediate<operand>;
class SDTCisLaneOrder<int operand> : SDTCisImmediate<operand>;
class SDTCisBlock<int operand> : SDTCisImmediate<operand>;
class SDTCisSymbol<int operand> : SDTCisImmediate<operand>;
class SDTCisFrameObject<int operand> : SDTCisImmediate<operand>;

// Signatures

class SDTypeProfile<int results, int operands, list<SDTypeConstraint> constraints> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = constraints;
}

// In MIR its last `group` inputs may stand many times, and it has `least` inputs or more.
class SDTRepeatedInputs<int results, int operands, list<SDTypeConstraint> constraints, int group,
                        int least = operands> : SDTypeProfile<results, operands, constraints> {
  int RepeatedInputs = group;
  int LeastInputs = least;
}
// In MIR its one result stands once or more.
class SDTRepeatedResult<int operands, list<SDTypeConstraint> constraints>
    : SDTypeProfile<1, operands, constraints>;

// The result and all operands have one type, of this kind.
class SDTUniform<int operands, SDTypeConstraint kind>
    : SDTypeProfile<1, operands,
                    [kind] # !foreach(i, !range(operands), SDTCisSameAs<!add(i, 1), 0>)>;

def SDTIntLeaf    : SDTUniform<0, SDTCisInt<0>>;
def SDTIntUnaryOp : SDTUniform<1, SDTCisInt<0>>;
def SDTIntBinOp   : SDTUniform<2, SDTCisInt<0>>;
def SDTIntTernary : SDTUniform<3, SDTCisInt<0>>;
def SDTFPLeaf     : SDTUniform<0, SDTCisFP<0>>;
def SDTFPUnaryOp  : SDTUniform<1, SDTCisFP<0>>;
def SDTFPBinOp    : SDTUniform<2, SDTCisFP<0>>;
def SDTFPTernary  : SDTUniform<3, SDTCisFP<0>>;
def SDTPtrLeaf    : SDTUniform<0, SDTCisPtrTy<0>>;
def SDTNone       : SDTypeProfile<0, 0, []>;

def SDTIntExtendOp : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<1, 0>]>;
def SDTIntTruncOp  : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<0, 1>]>;
def SDTFPExtendOp  : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<1, 0>]>;
def SDTFPRoundOp   : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<0, 1>]>;
def SDTIntToFPOp   : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisInt<1>]>;
def SDTFPToIntOp   : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisFP<1>]>;
def SDTThreeWayOp  : SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisInt<1>, SDTCisSameAs<2, 1>]>;
def SDTOverflowOp  : SDTypeProfile<2, 2, [SDTCisInt<0>, SDTCisInt<1>, SDTCisVT<1, i1>,
                                          SDTCisSameAs<2, 0>, SDTCisSameAs<3, 0>]>;
def SDTCarryOp     : SDTypeProfile<2, 3, SDTOverflowOp.Constraints # [SDTCisVT<4, i1>]>;
def SDTAtomicOp    : SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisScalar<0>, SDTCisPtrTy<1>,
                                          SDTCisSameAs<2, 0>]>;
def SDTTransfer    : SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>;

// Properties

class SDNodeProperty;

// As the fields of an Instruction that have like names.
def SDNPCommutative      : SDNodeProperty;
def SDNPMayLoad          : SDNodeProperty;
def SDNPMayStore         : SDNodeProperty;
def SDNPSideEffect       : SDNodeProperty;
def SDNPTerminator       : SDNodeProperty;
def SDNPBranch           : SDNodeProperty;
def SDNPIndirectBranch   : SDNodeProperty;
def SDNPBarrier          : SDNodeProperty;
def SDNPCall             : SDNodeProperty;
def SDNPReturn           : SDNodeProperty;
def SDNPRematerializable : SDNodeProperty;

// It needs no pattern and takes no lowering: the engine keeps it, or removes it by itself.
def SDNPNeedsNoRules : SDNodeProperty;
// A constant or an address, which costs nothing to make again.
def SDNPLeaf : SDNodeProperty;
// An access that is atomic whatever its ordering, and one that covers a block of any length.
def SDNPAtomic      : SDNodeProperty;
def SDNPBlockAccess : SDNodeProperty;
// It is undefined for a second input of 0, and may then trap.
def SDNPDivides : SDNodeProperty;
// It is undefined unless its second input is less than its width.
def SDNPShifts : SDNodeProperty;
// The engine computes it where its inputs are constants.
def SDNPFolded : SDNodeProperty;
// For the check narrow-value. Done at a greater width, the bits above its inputs could change any
// bit of its result; or those above its first input would reach some of the lower ones.
def SDNPReadsUpperBits : SDNodeProperty;
def SDNPMovesBitsDown  : SDNodeProperty;

// Words for meanings and lowerings

// A size. `(Wide (zext $a))` states a type, and a bare `Wide` is its number of bits.
class LoweringWidth<string base, int eighths = 8> {
  string Base = base;
  int Eighths = eighths;
}

// Of the result; of a store, its value.
def Result : LoweringWidth<"result">;
def HalfResult : LoweringWidth<"result", 4>;
def DoubleResult : LoweringWidth<"result", 16>;
// Of the first input.
def Input : LoweringWidth<"input">;
def HalfInput : LoweringWidth<"input", 4>;
// In a Widening, the size that tdgen chooses.
def Wide : LoweringWidth<"wide">;

// As the last step of what has several results: a tree for each.
def results;

// Entries

class SDPatternOperator;

// A name by which patterns match the engine's instruction `opcode`.
class SDNode<string opcode, SDTypeProfile profile> : SDPatternOperator {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = profile;
}

// The definition of an instruction that every target has. Only the prelude can make one.
class EngineOp<string opcode, SDTypeProfile profile, list<SDNodeProperty> properties = []>
    : SDNode<opcode, profile> {
  list<SDNodeProperty> Properties = properties;
}

// One that selection replaces.
class GenericOp<string opcode, SDTypeProfile profile, list<SDNodeProperty> properties = []>
    : EngineOp<opcode, profile, properties> {
  // What it computes from $a, $b and $c, as a tree of Semantics.td with the sizes above; and the
  // inputs, beyond those that its properties exclude, for which it is undefined.
  dag Meaning = ?;
  dag UndefinedWhere = ?;
}

// A leaf whose operand 1 holds a number or a symbol. A pattern binds that, as in `imm:$x`.
class GenericLeaf<string opcode, SDTypeProfile profile, SDTCisImmediate held>
    : GenericOp<opcode, profile, [SDNPLeaf]> {
  SDTCisImmediate Holds = held;
}

// As further parents: how LLVM IR says it, for the reader and for generated tests.

// `%r = NAME %a, %b`, `%r = NAME %a to TYPE` or `atomicrmw NAME`.
class IRInstruction<string name> { string InstructionName = name; }
// llvm.NAME of the inputs; and the same with a constant i1 after them.
class IRIntrinsic<string name> { string IntrinsicName = name; }
class IRFlaggedIntrinsic<string name, bit flag> : IRIntrinsic<name> { bit IntrinsicFlag = flag; }
// llvm.vector.reduce.NAME combines the lanes with it.
class IRReduction<string name> { string ReductionName = name; }

// (OPERATION $vector) combines all its lanes with `combine`, in any order.
class GenericReduction<GenericOp combine>
    : GenericOp<"G_VECREDUCE_"#!substr(combine.Opcode, 2),
                SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisEltOfVec<0, 1>]>, [SDNPNeedsNoRules]> {
  GenericOp Update = combine;
}

// (OPERATION $address, $value) gives what the memory held, and leaves `update` of that and $value,
// or without an update $value itself.
class GenericAtomicUpdate<string name, GenericOp update>
    : GenericOp<"G_ATOMICRMW_"#!toupper(name), SDTAtomicOp,
                [SDNPMayLoad, SDNPMayStore, SDNPAtomic]>, IRInstruction<name> {
  GenericOp Update = update;
  bit InvertsUpdate = false;
}
