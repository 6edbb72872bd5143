// Loads and stores of two registers side by side. The offset is a multiple of one register's bytes.

let IsDisplacement = true in {
  def pair_offset32 : SImm<i64, 7, 4>;
  def pair_offset : SImm<i64, 7, 8>;
  def pair_offset128 : SImm<i64, 7, 16>;
}
def pair_address32 : OffsetAddress<pair_offset32>;
def pair_address : OffsetAddress<pair_offset>;
def pair_address128 : OffsetAddress<pair_offset128>;

// Two words or two doublewords, as the one value that is loaded or stored.
class BothHalves<int size> {
  defvar half = !cast<ValueType>("i"#size);
  ValueType Type = !if(!eq(size, 32), i64, i128);
  // From $both, which holds what was loaded. Only LDPSW has registers that are wider.
  list<dag> Parting = [(set $low, (sext (half (extract_bits $both, 0)))),
                       (set $high, (sext (half (extract_bits $both, size))))];
  dag Joined = (Type (build_pair $low, $high));
}

// What a pair holds, and how its bits say so.
class PairKind<RegisterClass reg, Operand address, int bytes, bits<2> opcode, bit isFloat> {
  RegisterClass Reg = reg;
  Operand Address = address;
  Operand Step = SImm<i64, 7, bytes>;
  bits<2> Opcode = opcode;
  bit IsFloat = isFloat;

  defvar both = BothHalves<!mul(bytes, 8)>;
  list<dag> Loading = [(set $both, (both.Type (ld $address)))] # both.Parting;
  list<dag> Storing = [(st both.Joined, $address)];
}
def WordPair       : PairKind<GPR32,  pair_address32,  4,  0b00, false>;
def SignedWordPair : PairKind<GPR64,  pair_address32,  4,  0b01, false>;
def DoublewordPair : PairKind<GPR64,  pair_address,    8,  0b10, false>;
def SinglePair     : PairKind<FPR32,  pair_address32,  4,  0b00, true>;
def DoublePair     : PairKind<FPR64,  pair_address,    8,  0b01, true>;
// No access is wider than 16 bytes.
let Loading = [(set $low, (ld $address)), (set $high, (ld (add $address, 16)))],
    Storing = [(st $low, $address), (st $high, (add $address, 16))] in
def QuadPair       : PairKind<FPR128, pair_address128, 16, 0b10, true>;

// `mode` is 00 for data that is not needed again soon, 01 for post, 10 for a plain offset and 11
// for pre.
class PairBits<PairKind k, bits<2> mode, bit loads> {
  bits<5> low; bits<5> high; bits<5> base; bits<7> offset;
  field bits<32> Inst = {k.Opcode{1-0}, 0b101, k.IsFloat, 0, mode, loads, offset, high, base, low};
}

class PairAccess<string mnemonic, RegisterClass reg, bit loads, dag results, dag inputs,
                 string address>
    : I<!con(!if(loads, (outs reg:$low, reg:$high), (outs)), results),
        !con(!if(loads, (ins), (ins reg:$low, reg:$high)), inputs), mnemonic,
        "$low, $high, "#address> {
  let mayLoad = loads;
  let mayStore = !not(loads);
}
class OffsetPair<string mnemonic, PairKind k, bits<2> mode, bit loads>
    : PairAccess<mnemonic, k.Reg, loads, (outs), (ins k.Address:$address), "$address">,
      PairBits<k, mode, loads> {
  let Semantics = !if(loads, k.Loading, k.Storing);
}
let Constraints = "$base = $stepped" in
class SteppingPair<string mnemonic, PairKind k, bits<2> mode, bit loads, string address>
    : PairAccess<mnemonic, k.Reg, loads, (outs GPR64sp:$stepped),
                 (ins GPR64sp:$base, k.Step:$offset), address>,
      PairBits<k, mode, loads>, Stepping<!eq(mode, 0b11), !if(loads, k.Loading, k.Storing)>;

multiclass PairModes<string mnemonic, PairKind k, bit loads> {
  def i    : OffsetPair<mnemonic, k, 0b10, loads>;
  def pre  : SteppingPair<mnemonic, k, 0b11, loads, "[$base, #$offset]!">;
  def post : SteppingPair<mnemonic, k, 0b01, loads, "[$base], #$offset">;
}

// For W: LDPWi LDPWpre LDPWpost LDNPWi, and the same stores.
multiclass PairAccesses<PairKind k> {
  defm LDP#NAME : PairModes<"ldp", k, true>;
  defm STP#NAME : PairModes<"stp", k, false>;
  def LDNP#NAME#i : OffsetPair<"ldnp", k, 0b00, true>;
  def STNP#NAME#i : OffsetPair<"stnp", k, 0b00, false>;
}

defm W : PairAccesses<WordPair>;
defm X : PairAccesses<DoublewordPair>;
defm S : PairAccesses<SinglePair>;
defm D : PairAccesses<DoublePair>;
defm Q : PairAccesses<QuadPair>;
defm LDPSW : PairModes<"ldpsw", SignedWordPair, true>;

// Selection

// Two addresses that lie `bytes` apart, and the offset of the first. An offset of 0 is no addition.
class Neighbours<dag low, dag high, dag offset, dag guard = (all_of)> {
  dag Low = low;
  dag High = high;
  dag Address = !con((ops $base), offset);
  dag Guard = guard;
}
class NeighboursOf<PairKind k, dag base> {
  defvar bytes = k.Step.Scale;
  list<Neighbours> Upwards = [
    Neighbours<base, (add base, bytes), (ops 0)>,
    Neighbours<(add base, k.Step:$offset), (add base, imm:$next), (ops $offset),
               (seteq $next, (mul (add $offset, 1), bytes))>
  ];
  list<Neighbours> All = Upwards # [Neighbours<(add base, !sub(0, bytes)), base, (ops -1)>];
}
class AllNeighbours<PairKind k> {
  list<Neighbours> All = NeighboursOf<k, (i64 GPR64sp:$base)>.All #
                         NeighboursOf<k, (frameindex:$base)>.Upwards;
}

multiclass LoadPairs<PairKind k, ValueType type, PatFrag op, Instruction LDP> {
  foreach n = AllNeighbours<k>.All in
  let Guard = n.Guard in
  def : Pat<(together (type (op n.Low)), (type (op n.High))), (LDP n.Address)>;
}

defm : LoadPairs<WordPair,       i32,  load,        LDPWi>;
defm : LoadPairs<SignedWordPair, i64,  sextloadi32, LDPSWi>;
defm : LoadPairs<DoublewordPair, i64,  load,        LDPXi>;
defm : LoadPairs<SinglePair,     f32,  load,        LDPSi>;
defm : LoadPairs<DoublePair,     f64,  load,        LDPDi>;
defm : LoadPairs<QuadPair,       f128, load,        LDPQi>;

multiclass StorePairs<PairKind k, ValueType type, Instruction STP> {
  foreach n = AllNeighbours<k>.All in
  let Guard = n.Guard in {
    def : Pat<(together (store type:$low, n.Low), (store type:$high, n.High)),
              (STP $low, $high, n.Address)>;
    defvar zero = !if(!eq(type, i64), XZR, WZR);
    if !and(type.isInteger, !eq(type.LaneCount, 0)) then
    def : Pat<(together (store (type 0), n.Low), (store (type 0), n.High)),
              (STP zero, zero, n.Address)>;
  }
}

defm : StorePairs<WordPair,       i32,  STPWi>;
defm : StorePairs<DoublewordPair, i64,  STPXi>;
defm : StorePairs<SinglePair,     f32,  STPSi>;
defm : StorePairs<DoublePair,     f64,  STPDi>;
defm : StorePairs<QuadPair,       f128, STPQi>;

// For a further class of 8-byte registers: the text of STP and LDP, with which a frame saves them.
multiclass Pairs<RegisterClass reg> {
  def STP#NAME#i : PairAccess<"stp", reg, false, (outs), (ins pair_address:$address), "$address">;
  def LDP#NAME#i : PairAccess<"ldp", reg, true, (outs), (ins pair_address:$address), "$address">;
  def : SavePair<reg, (!cast<Instruction>("STP"#NAME#"i") $low, $high, $slot, 0),
                      (!cast<Instruction>("LDP"#NAME#"i") $low, $high, $slot, 0)>;
}
