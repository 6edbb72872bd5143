// The types of values. A pointer is the integer of its size, and vectors are split into scalars.

// What an Intrinsic can take or give.
class IntrinsicType;

// The engine knows those below. Any other has only a size: a class may list it, and a pattern may
// move its bits, but nothing may read it as a number. `defvar word = i64;` gives a type another name.
class ValueType<int size, bit float = false, int lanes = 0> : IntrinsicType {
  int Size = size; // of all its lanes together
  int LaneCount = lanes;
  bit isFP = float;
  bit isInteger = !and(!gt(size, 0), !not(float));
}

foreach size = [1, 8, 16, 32, 64, 128] in
def i#size : ValueType<size>;

foreach size = [16, 32, 64, 128] in
def f#size : ValueType<size, true>;

// Of blocks and conditions, and of registers that hold no one type.
def OtherVT : ValueType<0>;
def untyped : ValueType<0>;
