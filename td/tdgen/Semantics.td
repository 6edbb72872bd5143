// What instructions mean. Every rule is held against this.
//
//   let Semantics = [(set $sum, (add $a, $b)), (set $dst, $sum), (set Zero, (seteq $sum, 0))];
//
// The steps all read the registers as they were before the instruction. Writes and accesses happen
// in the order in which they stand.
//
//   (set place, tree)        writes exactly as many bits as the place has
//   (set $name, tree)        with a new name: a value for later steps
//   (st value, address)
//   (br $target)  (brcond condition, $target)  (brind address)  (trap)  (debugtrap)
//   (keep_order LoadLoad, ...)     a fence
//   (external "name", tree, ...)   what cannot be said here, such as a system call
//   (when condition, step, ...)    (ops step, ...)    a PatFrag whose body is a step
//
// A place is a register operand, a Register or a RegisterField, or one of these of a place:
// (subreg index, place), (super class, place), (bit_field place, offset, size). What a write does to
// the rest of the register follows the class that it goes through: zeros or undefined bits as its
// LowPartWrite says, ones in a bank that BoxesValues, and otherwise nothing. A subreg, a bit_field
// and a RegisterField leave the rest alone.
//
// A tree is made of generic operations and PatFrags, as a lowering is. Its values have only sizes,
// so floats are compared with fcmp. Its leaves:
//
//   a place             an absent register reads as 0
//   i32:$a              the low bits of $a
//   $imm                what the operand stands for: see Scale, RelativeTo and Meaning
//   7, a Constant       these and $imm take the size that their use asks for
//   ?                   undefined bits
//   InstructionStart, InstructionEnd    the addresses of this instruction and of the next
//
// (i32 tree) states a size, which conversions and loads need unless their use gives one. add, mul,
// and, or and xor take any number of operands, and so does build_pair, the lowest first. These
// operators serve too: bit_field, lookup, one_of, all_of, any_of and none_of. A Formula, Predicate
// or Fact works as in any expression, on what stands in the instruction, and not on what a register
// holds.

// Some bits of a register, such as one flag.
class RegisterField<Register register, int offset, int size = 1> {
  Register Whole = register;
  int Offset = offset;
  int Size = size;
}

// (size_in_bits tree), as a number.
def size_in_bits;

// Vectors. v4i32:$a and (v4i32 tree) state lanes, and then the operations and LaneOrders work as in
// patterns. A tree without lanes of its own takes those of its use, and a number is in each.
//
//   (set $dst, (saddsat v8i16:$a, $b))
//
// (each_lane $i, tree) is the vector whose lane $i is that scalar. `extractelt` reads any lane.
//
//   (set $dst, (v4i32 (each_lane $i, (sub (extractelt v4i32:$a, (xor $i, 1)), $i))))
//
// Without the $i, the name of each vector stands for its lane in that place.
//
//   (set $dst, (v8i16 (each_lane (trunc (srl (add (i32 (zext v8i16:$a)), (zext v8i16:$b)), 1)))))
def each_lane;

// On a machine with lanes, a meaning is that of one running lane, and this is its number. A class
// in a LaneMask bank is read and written as that lane's bit. Such a write leaves the other bits
// undefined, but if it is computed from uniform values alone, all RunningLanes get the same.
def lane_number;

// Floats round to the nearest, ties to even, and raise no flags. An operation that makes a NaN makes
// any quiet one. (with_rounding mode, tree) rounds the tree's root in another way.
def with_rounding;
def RoundTiesToEven     : Constant<0>;
def RoundTowardZero     : Constant<1>;
def RoundTowardNegative : Constant<2>;
def RoundTowardPositive : Constant<3>;
def RoundTiesToAway     : Constant<4>;

// The CRC of 32 bits that follows `sum` after the `size` bits of `data`, the lowest first. The
// polynomial is written in that order too. Each bit that leaves adds a remainder of its own.
class ReflectedCRC32<int polynomial, int size, dag sum, dag data> {
  defvar remainders = !foldl([polynomial], !range(1, size), later, n,
      [!xor(!srl(later[0], 1), !if(!and(later[0], 1), polynomial, 0))] # later);
  defvar leaving = !foreach(n, !range(size),
      (select !if(!lt(n, 32), (xor (bit_field sum, n, 1), (bit_field data, n, 1)),
                  (bit_field data, n, 1)), (i32 remainders[n]), 0));
  dag Next = !dag(xor, leaving # !if(!lt(size, 32), [(srl sum, size)], []<dag>), ?);
}

// Memory

// (with_ordering Acquire, tree or step) orders the accesses in it. Others order nothing.
def with_ordering;
// (load_reserved address), and (store_conditional value, address), an i1 that says whether it
// stored. Where it did, the two were one atomic update.
def load_reserved;
def store_conditional;

// An earlier access of the first kind is seen before a later one of the second.
class AccessOrder<int bit_> { int Bit = bit_; }
def LoadLoad   : AccessOrder<0>;
def LoadStore  : AccessOrder<1>;
def StoreLoad  : AccessOrder<2>;
def StoreStore : AccessOrder<3>;
def keep_order;

// What the machine and its ABI promise about the order of accesses. A target has one at most.
class MemoryModel {
  // The orders that hold without a fence.
  list<AccessOrder> Kept = [];
  // A sequentially consistent load must wait for every such store before it. These say which of the
  // two sees to that, by being SequentiallyConsistent itself or by a fence: before the load, or
  // after the store.
  bit LoadsWait = true;
  bit StoresWait = true;
}

// The register that holds thread_pointer, from which thread-locals lie at their offsets. A target has
// one at most. Compiled code never changes it, so an instruction that reads it need not list it.
class ThreadPointer<Register register> {
  Register Holder = register;
  // Whether the ABI keeps the pointer itself in the word that it points to.
  bit PointsToItself = false;
}
