// The shapes of vector instructions. Most exist in three encodings, and one defm makes them all:
//
//   defm PADDD : Packed<"paddd", 0x660FFE, EachLane<add, v4i32>, isCommon = true>;
//
//   PADDDrr    PADDDrm     paddd  %xmm1, %xmm0          SSE: the result overwrites the first input
//   VPADDDrr   VPADDDrm    vpaddd %xmm2, %xmm1, %xmm0   AVX: the rest of %ymm0 becomes zero
//   VPADDDYrr  VPADDDYrm   vpaddd %ymm2, %ymm1, %ymm0   AVX2, or for floats AVX
//
// Patterns of 128 bits name only SSE's instructions. With AVX, each gives way to its VEX form once
// it is selected.

defvar WithSSE3  = [Has<ExtensionSSE3>];
defvar WithSSSE3 = [Has<ExtensionSSSE3>];
defvar WithSSE41 = [Has<ExtensionSSE41>];
defvar WithSSE42 = [Has<ExtensionSSE42>];
defvar WithAVX   = [Has<ExtensionAVX>];
defvar WithAVX2  = [Has<ExtensionAVX2>];
defvar BeforeAVX = [Not<Has<ExtensionAVX>>];

// Formats

// SSE keeps the upper half of a YMM register, and VEX zeroes it.
class Writing<dag value, RegisterClass reg, int vexLength> {
  dag Step = !if(!and(!ne(vexLength, 0), !eq(reg, VR128)),
                 (set (super VR256, $dst), (build_pair (i128 value), (i128 0))), (set $dst, value));
}

// Gives `name` the bits at $address. SSE wants 16 bytes to be aligned.
class Reading<string name, ValueType type, int size, int vexLength> {
  defvar loaded = !cond(!eq(size, 256) : (type (ld $address)),
                        !eq(size, 128) : (i128 (ld $address)),
                        true : (i128 (zext (!cast<ValueType>("i"#size) (ld $address)))));
  list<dag> Steps =
      !if(!and(!eq(vexLength, 0), !eq(size, 128)), [(must_be_aligned $address)], []<dag>) #
      [!con(!dag(set, ?, [name]), (set loaded))];
}

// All that an instruction's operands decide. `vexLength` is 0 for SSE.
class PackedOperands<RegisterClass first, DAGOperand last, bit isBinary, DAGOperand order,
                     int vexLength> {
  defvar name = !cond(!eq(last, mem) : "address", isBinary : "b", true : "src");
  defvar hasOrder = !ne(order, NoOperand);
  defvar hasV = !and(isBinary, !ne(vexLength, 0));
  defvar rest = !con(!dag(ins, [last], [name]), !if(hasOrder, (ins order:$order), (ins)));

  dag Inputs = !con(!if(isBinary, (ins first:$a), (ins)), rest);
  string Constraints = !if(!and(isBinary, !not(hasV)), "$a = $dst", "");
  dag EncodedInputs = !if(hasV, Inputs, rest);
  list<string> Fields = !if(hasV, ["reg", "vvvv", "rm"], ["reg", "rm"]) #
                        !if(hasOrder, ["imm"], []<string>);
  // An order that has names stands in the mnemonic.
  string Text = !if(!if(hasOrder, !empty(!cast<Operand>(order).Names), false), "$$$order, ", "") #
                "$" # name # !if(hasV, ", $a", "") # ", $dst";
}

// What selects the function, with its last input in a register or in memory.
class Sources<VectorFunction f, bit isMemory> {
  defvar loaded = !if(!eq(f.MemoryBits, f.Last.Size), (f.Last (load addr:$address)),
      (f.Last (low_bits (!cast<ValueType>("i"#f.MemoryBits) (load addr:$address)))));
  defvar arguments = !con(
      !if(f.IsBinary, (ops f.Inputs[0]:$a), (ops)),
      !cond(isMemory : (ops loaded), f.IsBinary : (ops f.Last:$b), true : (ops f.Last:$src)),
      !if(f.HasOrder, (ops f.Order:$order), (ops)));
  list<dag> Trees = !foreach(op, f.Operators, (f.Result !setdagop(arguments, op)));
}

class PackedInstruction<string mnemonic, int opcode, VectorFunction f, int vexLength,
                        bit isMemory = false, IntSize w = Long,
    RegisterClass reg = Holding<f.Result>.Reg,
    PackedOperands operands = PackedOperands<Holding<f.Inputs[0]>.Reg,
        !if(isMemory, mem, Holding<f.Last>.Reg), f.IsBinary, f.Order, vexLength>>
    : I<(outs reg:$dst), operands.Inputs, mnemonic, operands.Text> {
  let Constraints = operands.Constraints;
  let Encoding = OperandEncoding<opcode, w, operands.Fields>;
  let EncodedOperands = !con((ins reg:$dst), operands.EncodedInputs);
  let VEXLength = vexLength;
  let mayLoad = isMemory;
  let Semantics =
      !if(isMemory, Reading<!if(f.IsBinary, "b", "src"), f.Last, f.MemoryBits, vexLength>.Steps,
          []<dag>) #
      [Writing<f.Value, reg, vexLength>.Step];
}

class Selected<VectorFunction f, bit isMemory = false> {
  list<dag> Pattern = !foreach(tree, Sources<f, isMemory>.Trees,
                               (set Holding<f.Result>.Reg:$dst, tree));
}

// With AVX, the instruction of that name gives way to the one with a V before it. The allocator
// must know if a tie goes.
class GivesWayToVEX<string name, string vex = "V"#name,
                    Instruction sse = !cast<Instruction>(name),
                    dag operands = !con(!setdagop(sse.OutOperandList, ins), sse.InOperandList)>
    : Expansion<sse, [!dag(!cast<Instruction>(vex), ?,
                           !foreach(n, !range(!size(operands)), !getdagname(operands, n)))]>,
      Requires<WithAVX> {
  let BeforeAllocation = !not(!empty(sse.Constraints));
}

// Families

// How the names of a function's instructions end.
class Endings<VectorFunction f> {
  string Register = !cond(!not(f.HasOrder) : "rr", f.IsBinary : "rri", true : "ri");
  string Memory   = !cond(!not(f.HasOrder) : "rm", f.IsBinary : "rmi", true : "mi");
}

// An instruction that came with AVX or AVX2, at one length. Only a common one has a memory form.
multiclass PackedVEX<string mnemonic, int opcode, VectorFunction f, int vexLength,
                     list<Predicate> needs, bit isCommon = false, IntSize w = Long> {
  let Predicates = needs in {
    def NAME#Endings<f>.Register : PackedInstruction<mnemonic, opcode, f, vexLength, false, w>,
                                   Selected<f>;
    if isCommon then
    def NAME#Endings<f>.Memory : PackedInstruction<mnemonic, opcode, f, vexLength, true, w>,
                                 Selected<f, true>;
  }
}

// One that came with SSE2, or with what it `needs`. Only a common one is selected with memory.
multiclass Packed<string mnemonic, int opcode, Computation c, list<Predicate> needs = [],
                  bit isCommon = false> {
  defvar f = c.Narrow;
  defvar rr = NAME # Endings<f>.Register;
  defvar rm = NAME # Endings<f>.Memory;

  let Predicates = needs in {
    let isCommutable = c.Commutes in
    def rr : PackedInstruction<mnemonic, opcode, f, 0>, Selected<f>;
    def rm : PackedInstruction<mnemonic, opcode, f, 0, isMemory = true>;
  }
  let Predicates = WithAVX in
  def V#rr : PackedInstruction<"v"#mnemonic, opcode, c.NarrowVEX, 128>;
  def : GivesWayToVEX<rr>;

  if isCommon then {
    let Predicates = WithAVX in
    def V#rm : PackedInstruction<"v"#mnemonic, opcode, f, 128, isMemory = true>, Selected<f, true>;
    let Predicates = needs # BeforeAVX,
        Guard = !if(!eq(f.MemoryBits, 128), (setuge memory_alignment, 16), (all_of)) in
    foreach tree = Sources<f, true>.Trees in
    def : Pat<tree, !setdagop(!con(!if(f.IsBinary, (ops $a, $address), (ops $address)),
                                   !if(f.HasOrder, (ops $order), (ops))), !cast<Instruction>(rm))>;
  }

  if !ne(c.Wide, NoFunction) then
  defm V#NAME#Y : PackedVEX<"v"#mnemonic, opcode, c.Wide, 256,
                            !if(!or(f.Result.isFP, f.Last.isFP), WithAVX, WithAVX2), isCommon>;
}

// A further parent for instructions of other shapes.
class WithVEX<int vexLength = 128> : VEXOfLength<vexLength>, Requires<WithAVX>;
