// Intrinsics: operations that a description declares itself, and that a program calls by name.
//
//   def int_acme_mix : Intrinsic<[i64], [i64, i64], [IntrNoMem]>;
//
// is the function llvm.acme.mix in LLVM IR, and (int_acme_mix $a, $b) in patterns.

// Types. A ValueType is one as it stands.

class LLVMType<ValueType type> : IntrinsicType { ValueType VT = type; }
foreach type = !instances<ValueType>("^(v[0-9]+)?[if][0-9]+$") in
def llvm_#type#_ty : LLVMType<type>;
def llvm_half_ty   : LLVMType<f16>;
def llvm_float_ty  : LLVMType<f32>;
def llvm_double_ty : LLVMType<f64>;

// In patterns, a pointer is the integer of its size.
class LLVMQualPointerType<int space> : IntrinsicType { int AddressSpace = space; }
def llvm_ptr_ty : LLVMQualPointerType<0>;

// Each of these overloads the intrinsic: its name ends with the type, as in llvm.acme.add.v8i16,
// and it has the types for which it has patterns. The first two take scalars and vectors alike.
class LLVMAnyType<bit integers, bit floats, bit scalars> : IntrinsicType {
  bit TakesIntegers = integers;
  bit TakesFloats = floats;
  bit TakesScalars = scalars;
}
def llvm_anyint_ty    : LLVMAnyType<true, false, true>;
def llvm_anyfloat_ty  : LLVMAnyType<false, true, true>;
def llvm_anyvector_ty : LLVMAnyType<true, true, false>;
def llvm_any_ty       : LLVMAnyType<true, true, true>;
// It has the one overload .p0.
def llvm_anyptr_ty    : LLVMQualPointerType<0> { bit IsOverloaded = true; }

// The nth of those, counting from 0 through the results and then the arguments.
class LLVMMatchType<int n> : IntrinsicType { int Number = n; }
// The same with lanes of twice the size, or of half; and one of its lanes.
class LLVMExtendedType<int n> : LLVMMatchType<n>;
class LLVMTruncatedType<int n> : LLVMMatchType<n>;
class LLVMVectorElementType<int n> : LLVMMatchType<n>;

// Properties. With none of the first three, an intrinsic has side effects.

class IntrinsicProperty;
def IntrNoMem    : IntrinsicProperty;
def IntrReadMem  : IntrinsicProperty;
def IntrWriteMem : IntrinsicProperty;
// Each call happens, in its place among the accesses and the other side effects.
def IntrHasSideEffects : IntrinsicProperty;
// In its first two arguments.
def Commutative : IntrinsicProperty;
// These only allow optimisations that the engine does not make.
class UnusedPromise : IntrinsicProperty;
foreach promise = ["Speculatable", "WillReturn", "ArgMemOnly", "NoSync", "NoFree", "NoCallback"] in
def Intr#promise : UnusedPromise;

// That argument, counting from 0, is a constant which stands in the instruction. A pattern matches
// it with a number, an Immediate, an ImmLeaf or timm.
class ArgIndex<int n> { int Value = n; }
class ImmArg<ArgIndex index> : IntrinsicProperty { int ArgNo = index.Value; }

// Without `name`, int_acme_mix is llvm.acme.mix. It has at most 4 results and 8 arguments.
class Intrinsic<list<IntrinsicType> results, list<IntrinsicType> arguments = [],
                list<IntrinsicProperty> properties = [], string name = ""> : SDPatternOperator {
  list<IntrinsicType> RetTypes = results;
  list<IntrinsicType> ParamTypes = arguments;
  list<IntrinsicProperty> IntrProperties = properties;
  string LLVMName = name;
  // What it computes from $a, $b and so on, as a GenericOp's Meaning says it: a tree, or
  // (results tree, ...). Steps of Semantics.td may come first, in (ops step, ..., tree), and
  // without a result it is a step. Where this is unset, the intrinsic means what the instruction
  // does whose own Pattern it is.
  dag Meaning = ?;
  dag UndefinedWhere = ?;
}
class DefaultAttrsIntrinsic<list<IntrinsicType> results, list<IntrinsicType> arguments = [],
                            list<IntrinsicProperty> properties = [], string name = "">
    : Intrinsic<results, arguments, properties, name>;
