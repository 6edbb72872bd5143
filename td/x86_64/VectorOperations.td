// What a vector instruction computes. One record says it for all its forms, and gives both their
// meanings and what selects them:
//
//   EachLane<add, v4i32>                       (add v4i32:$a, v4i32:$b), and the same of v8i32
//   Called<"sse2.x", "avx2.x", mix, v4i32>     llvm.x86.sse2.x is (mix $a, $b), and llvm.x86.avx2.x
//                                              is that in each half

// The vector with twice as many lanes. A scalar stays as it is.
class Twice<ValueType type> {
  ValueType Type = !if(!eq(type.LaneCount, 0), type, !cast<ValueType>(
      "v" # !mul(type.LaneCount, 2) # !cast<VectorType>(type).ElementType));
}

class Holding<ValueType type> {
  RegisterClass Reg = !cond(!eq(type.LaneCount, 0) : GR32, !eq(type.Size, 128) : VR128,
                            true : VR256);
}

// At one length. The inputs are $a and $b, or only $src, and may be followed by a number $order.
// `value` is the result, and the instruction is selected for each of the `operators`.
class VectorFunction<ValueType result, list<ValueType> inputs, dag value,
                     list<SDPatternOperator> operators, DAGOperand order = NoOperand,
                     int memoryBits = 0> {
  ValueType Result = result;
  list<ValueType> Inputs = inputs;
  dag Value = value;
  list<SDPatternOperator> Operators = operators;
  DAGOperand Order = order;

  bit IsBinary = !eq(!size(inputs), 2);
  bit HasOrder = !ne(order, NoOperand);
  // The last input may be in memory, where a conversion reads only the lanes that it needs.
  ValueType Last = inputs[!sub(!size(inputs), 1)];
  int MemoryBits = !if(memoryBits, memoryBits, Last.Size);
}
def NoFunction : VectorFunction<i32, [i32], (ops), []>;

// At 128 bits and at 256. Only the comparisons of floats differ between SSE and VEX.
class Computation<VectorFunction narrow, VectorFunction wide = NoFunction, bit commutes = false> {
  VectorFunction Narrow = narrow;
  VectorFunction NarrowVEX = narrow;
  VectorFunction Wide = wide;
  bit Commutes = commutes;
}

// The operator, applied to an instruction's operands.
class Applying<SDPatternOperator op, ValueType type, int inputs, DAGOperand order = NoOperand> {
  dag Tree = !con(!if(!eq(inputs, 2), (op type:$a, type:$b), (op type:$src)),
                  !if(!eq(order, NoOperand), (op), (op $order)));
}

// Without `isSelected`, only other patterns and the assembler use the instruction.
class OnLanes<SDPatternOperator op, ValueType type, int inputs, bit isSelected,
              DAGOperand order = NoOperand>
    : VectorFunction<type, !listsplat(type, inputs), Applying<op, type, inputs, order>.Tree,
                     !if(isSelected, [op], []<SDPatternOperator>), order>;

// As a further parent of a PatFrag.
class Commuting;
class DoesCommute<SDPatternOperator op> {
  bit Holds = !if(!isa<GenericOp>(op),
                  !not(!empty(!filter(p, !cast<GenericOp>(op).Properties,
                                      !eq(p, SDNPCommutative)))),
                  !isa<Commuting>(op));
}

// An operation on each lane.
class EachLane<SDPatternOperator op, ValueType type, int inputs = 2>
    : Computation<OnLanes<op, type, inputs, true>, OnLanes<op, Twice<type>.Type, inputs, true>,
                  DoesCommute<op>.Holds>;

// The function llvm.x86.NAME. Its last argument may be a constant, whose type is in `number`.
class PureIntrinsic<string name, ValueType result, list<ValueType> inputs,
                    list<ValueType> number = []>
    : Intrinsic<[result], inputs # number,
                [IntrNoMem] # !foreach(type, number, ImmArg<ArgIndex<!size(inputs)>>),
                "llvm.x86." # name>;

class CalledAs<string name, ValueType result, list<ValueType> inputs, dag value,
               DAGOperand order = NoOperand, list<SDPatternOperator> also = []>
    : VectorFunction<result, inputs, value,
                     [PureIntrinsic<name, result, inputs,
                                    !if(!eq(order, NoOperand), []<ValueType>,
                                        [!cast<Operand>(order).Type])>] # also, order>;

// An operation on each lane that has intrinsics. Unless `isGeneric`, only those select it.
class CalledOnLanes<string narrow, string wide, SDPatternOperator op, ValueType type,
                    bit isGeneric = false, ValueType long = Twice<type>.Type,
                    list<SDPatternOperator> also = !if(isGeneric, [op], []<SDPatternOperator>)>
    : Computation<CalledAs<narrow, type, [type, type], (op type:$a, type:$b), also = also>,
                  CalledAs<wide, long, [long, long], (op long:$a, long:$b), also = also>,
                  DoesCommute<op>.Holds>;

// Nearly all instructions of 256 bits treat each half as their SSE form treats a register.
def low_xmm  : PatFrag<(ops node:$value), (bit_field $value, 0, 128)>;
def high_xmm : PatFrag<(ops node:$value), (bit_field $value, 128, 128)>;
class InEachHalf<SDPatternOperator op, int inputs, DAGOperand order> {
  defvar last = !if(!eq(order, NoOperand), (op), (op $order));
  dag Tree = !dag(build_pair, !foreach(half, [low_xmm, high_xmm],
      !con(!if(!eq(inputs, 2), (op (half $a), (half $b)), (op (half $src))), last)), ?);
}

// Intrinsics whose result is `op` of whole registers. `wide` is empty if there is none of 256 bits.
class Called<string narrow, string wide, PatFrag op, ValueType result, ValueType input = result,
             int inputs = 2, DAGOperand order = NoOperand>
    : Computation<CalledAs<narrow, result, !listsplat(input, inputs),
                           Applying<op, i128, inputs, order>.Tree, order>,
                  !if(!empty(wide), NoFunction,
                      CalledAs<wide, Twice<result>.Type, !listsplat(Twice<input>.Type, inputs),
                               InEachHalf<op, inputs, order>.Tree, order>),
                  DoesCommute<op>.Holds>;

// For writing such an `op`: the lanes of its inputs, and a register made of `lanes`.
class Split<int size> {
  defvar offsets = !range(0, 128, size);
  list<dag> A = !foreach(offset, offsets, (bit_field $a, offset, size));
  list<dag> B = !foreach(offset, offsets, (bit_field $b, offset, size));
}
class Joining<list<dag> lanes, dag operands = (ops node:$a, node:$b)>
    : PatFrag<operands, !dag(build_pair, lanes, ?)>;
