// Loads and stores of vectors. A whole register moves as a float does, in all of Memory.td's modes.

defm : Loads<"D", 64,  v8i8,  load>;
defm : Loads<"Q", 128, v16i8, load>;
defm : Stores<"D", 64,  (v8i8 v8i8:$src),   (ops $src)>;
defm : Stores<"Q", 128, (v16i8 v16i8:$src), (ops $src)>;

defm : LoadPairs<DoublePair, v8i8,  load, LDPDi>;
defm : LoadPairs<QuadPair,   v16i8, load, LDPQi>;
defm : StorePairs<DoublePair, v8i8,  STPDi>;
defm : StorePairs<QuadPair,   v16i8, STPQi>;

// A constant from the pool.
let Guard = (setuge (symbol_alignment $sym), 8) in
def : Pat<(v8i8 (load near_constant:$sym)), (LDRDui (ADRP (page $sym)), (pageoff $sym))>;
let Guard = (setuge (symbol_alignment $sym), 16) in
def : Pat<(v16i8 (load near_constant:$sym)), (LDRQui (ADRP (page $sym)), (pageoff $sym))>;

// One lane. Its address is a register alone.

class LaneAccessBits<bit isLoad> {
  bits<5> reg; bits<5> base;
  field bits<32> Inst = {0, ?, 0b0011010, isLoad, 0b000000, ?, ?, ?, ?, ?, ?, base, reg};
}

// Into every lane.
let FieldOperands = "reg = $dst" in
foreach v = LanesBHSD in
def LD1Rv#!substr(v.Suffix, 1)
    : VectorI<(outs v.Reg:$dst), (ins GPR64sp:$base), "ld1r", v, "{ ${dst}.T }, [$base]",
              [(set v.Reg:$dst, (v.Type (splat_vector (v.Lane (load GPR64sp:$base)))))]>,
      LaneAccessBits<true> {
  let Inst{30} = v.Q;
  let Inst{15-10} = {0b1100, v.Size{1-0}};
}

// Inst{30} and Inst{12-10} hold the lane's offset in bytes.
class NumberedLaneBits<Arrangement v, bit isLoad> : LaneAccessBits<isLoad> {
  bits<4> lane;
  let Inst{30, 15-10} = !switch(v.Bits, 8 : {lane{3}, 0b000, lane{2-0}},
                                16 : {lane{2}, 0b010, lane{1-0}, 0},
                                32 : {lane{1}, 0b100, lane{0}, 0b00}, {lane{0}, 0b100001});
}

foreach v = QuadLanes in {
  defvar number = LaneNumber<v.Count>;
  defvar place = "."#v.Letter#" }[$lane], [$base]";
  let Constraints = "$c = $dst", FieldOperands = "reg = $dst" in
  def LD1#v.Lane
      : VectorI<(outs V128:$dst), (ins V128:$c, number:$lane, GPR64sp:$base), "ld1", v,
                "{ ${dst}"#place,
                [(set V128:$dst, (insertelt v.Type:$c, (v.Lane (load GPR64sp:$base)),
                                            number:$lane))]>,
        NumberedLaneBits<v, true>;
  let FieldOperands = "reg = $src" in
  def ST1#v.Lane
      : VectorI<(outs), (ins V128:$src, number:$lane, GPR64sp:$base), "st1", v, "{ ${src}"#place,
                [(store (v.Lane (extractelt v.Type:$src, number:$lane)), GPR64sp:$base)]>,
        NumberedLaneBits<v, false>;
}
