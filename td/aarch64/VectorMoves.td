// NEON's moves of one lane: to all lanes, to another, and to or from a general register. A lane is
// always named within a Q register.

// The lowest bit that is set in Inst{20-16} gives the lane's size, and those above it the number.
class LaneMoveBits<Arrangement v, bit q, bits<2> kind, bits<4> opcode> {
  bits<5> dst; bits<5> src; bits<4> lane;
  field bits<32> Inst = {0, q, kind, 0b1110000, ?, ?, ?, ?, ?, 0, opcode, 1, src, dst};
  let Inst{20-16} = !switch(v.Bits, 8 : {lane, 1}, 16 : {lane{2-0}, 0b10}, 32 : {lane{1-0}, 0b100},
                            {lane{0}, 0b1000});
}

// What goes with lanes of that size.
class LaneOf<Arrangement v> {
  Operand Number = LaneNumber<!div(128, v.Bits)>;
  RegisterClass General = !if(!eq(v.Bits, 64), GPR64, GPR32);
  string Text = "."#v.Letter#"[$lane]";
}

// To all lanes

def same_lane : LaneOrder<1, (add $x, 0)>;

foreach v = LanesBHSD in {
  defvar lane = LaneOf<v>;
  defvar whole = QuadLanes[v.Index].Type;
  let lane = 0 in
  def DUP#v.Name#gpr : VectorI<(outs v.Reg:$dst), (ins lane.General:$src), "dup", v,
                               "${dst}.T, $src",
                               [(set v.Reg:$dst, (v.Type (splat_vector v.Lane:$src)))]>,
                       LaneMoveBits<v, v.Q, 0b00, 0b0001>;
  def DUP#v.Name#"lane" : VectorI<(outs v.Reg:$dst), (ins V128:$src, lane.Number:$lane), "dup", v,
                                "${dst}.T, ${src}"#lane.Text>,
                        LaneMoveBits<v, v.Q, 0b00, 0b0000>,
                        InEveryLane<v, (extractelt whole:$src, $lane)>;

  defvar dup = !cast<Instruction>("DUP"#v.Name#"lane");
  def : VectorPat<(same_lane v.Type:$src, LaneNumber<v.Count>:$n),
                  !if(v.Q, (dup $src, $n), (dup (in_quad $src), $n))>;
}

// From one lane, and to one

// $x is 16 times the lane to replace, plus the lane of the second input that replaces it.
def one_lane_replaced : LaneOrder<2, (select (seteq $i, (srl $x, 4)), (add $n, (and $x, 15)), $i)>;
class TwoLaneNumbers<int count> : UImm<i32, 8> {
  let Test = (all_of (setult (srl $x, 4), count), (setult (and $x, 15), count));
}

// Each is printed as a `mov`, except the UMOVs that extend.
multiclass LaneMoves<Arrangement v> {
  defvar t = v.Type;
  defvar lane = LaneOf<v>;
  defvar value = (v.Lane (extractelt t:$src, lane.Number:$lane));
  defvar from = "$dst, ${src}"#lane.Text;
  defvar extends = !lt(v.Bits, 32);

  def UMOVv#NAME : VectorI<(outs lane.General:$dst), (ins V128:$src, lane.Number:$lane),
                           !if(extends, "umov", "mov"), v, from, [(set lane.General:$dst, value)]>,
                   LaneMoveBits<v, !eq(v.Bits, 64), 0b00, 0b0111>,
                   Computes<(zext (v.Lane (extractelt t:$src, $lane)))>;
  def DUP#NAME : VectorI<(outs v.LaneReg:$dst), (ins V128:$src, lane.Number:$lane), "mov", v, from>,
                 LaneMoveBits<v, 1, 0b01, 0b0000>,
                 Computes<(zext (v.Lane (extractelt t:$src, $lane)))>;

  defvar toGeneral = !cast<Instruction>("UMOVv"#NAME);
  defvar toScalar = !cast<Instruction>("DUP"#NAME);
  def : ReadAlias<"dup "#from, (toScalar $dst, $src, $lane)>;
  if extends then
    def : VectorPat<(i32 (zext value)), (toGeneral $src, $lane)>;
  else {
    def : ReadAlias<"umov "#from, (toGeneral $dst, $src, $lane)>;
    def : VectorPat<value, (toScalar $src, $lane)>;
  }

  defvar general = "${dst}"#lane.Text#", $src";
  defvar other = "${dst}"#lane.Text#", ${src}."#v.Letter#"[$from]";
  let Constraints = "$c = $dst" in {
    def INSv#NAME#gpr
        : VectorI<(outs V128:$dst), (ins V128:$c, lane.Number:$lane, lane.General:$src), "mov", v,
                  general, [(set V128:$dst, (insertelt t:$c, v.Lane:$src, lane.Number:$lane))]>,
          LaneMoveBits<v, 1, 0b00, 0b0011>;
    def INSv#NAME#"lane"
        : VectorI<(outs V128:$dst), (ins V128:$c, lane.Number:$lane, V128:$src, lane.Number:$from),
                  "mov", v, other,
                  [(set V128:$dst, (insertelt t:$c, (extractelt t:$src, lane.Number:$from),
                                              lane.Number:$lane))]>,
          LaneMoveBits<v, 1, 0b10, 0b0000> {
      bits<4> from;
      let Inst{14-11} = !switch(v.Bits, 8 : {from{3-0}}, 16 : {from{2-0}, 0},
                                32 : {from{1-0}, 0b00}, {from{0}, 0b000});
    }
  }

  defvar fromLane = !cast<Instruction>("INSv"#NAME#"lane");
  defvar fromGeneral = !cast<Instruction>("INSv"#NAME#"gpr");
  def : ReadAlias<"ins "#general, (fromGeneral $dst, $lane, $src)>;
  def : ReadAlias<"ins "#other, (fromLane $dst, $lane, $src, $from)>;
  def : VectorPat<(one_lane_replaced t:$c, t:$src, TwoLaneNumbers<v.Count>:$n),
                  (fromLane $c, (srl $n, 4), $src, (and $n, 15))>;

  // The lanes of a D register are the first of its Q register.
  if !lt(v.Bits, 64) then {
    defvar half = HalfLanes[v.Index].Type;
    defvar number = LaneNumber<!div(v.Count, 2)>;
    def : VectorPat<(v.Lane (extractelt half:$src, number:$lane)),
                    (toGeneral (in_quad $src), $lane)>;
    def : VectorPat<(insertelt half:$c, v.Lane:$src, number:$lane),
                    (EXTRACT_SUBREG (fromGeneral (in_quad $c), $lane, $src), dsub)>;
    def : VectorPat<(one_lane_replaced half:$c, half:$src, TwoLaneNumbers<!div(v.Count, 2)>:$n),
                    (EXTRACT_SUBREG (fromLane (in_quad $c), (srl $n, 4), (in_quad $src),
                                              (and $n, 15)), dsub)>;
  }
}

defm i8  : LaneMoves<Lanes16B>; // UMOVvi8 DUPi8 INSvi8gpr INSvi8lane
defm i16 : LaneMoves<Lanes8H>;
defm i32 : LaneMoves<Lanes4S>;
defm i64 : LaneMoves<Lanes2D>;

class SignedLaneMove<Arrangement v, IntSize w>
    : VectorI<(outs w.Reg:$dst), (ins V128:$src, LaneOf<v>.Number:$lane), "smov", v,
              "$dst, ${src}"#LaneOf<v>.Text,
              [(set w.Reg:$dst, (sext (v.Lane (extractelt v.Type:$src, LaneOf<v>.Number:$lane))))]>,
      LaneMoveBits<v, w.Is64, 0b00, 0b0101>;

def SMOVvi8to32  : SignedLaneMove<Lanes16B, Word>;
def SMOVvi8to64  : SignedLaneMove<Lanes16B, Doubleword>;
def SMOVvi16to32 : SignedLaneMove<Lanes8H,  Word>;
def SMOVvi16to64 : SignedLaneMove<Lanes8H,  Doubleword>;
def SMOVvi32to64 : SignedLaneMove<Lanes4S,  Doubleword>;

// A float is the lowest lane of its register, and a D register the lower half.

def single_in_quad
    : OutPatFrag<(ops node:$x), (in_quad (INSERT_SUBREG (f64 (IMPLICIT_DEF)), $x, ssub))>;

def : VectorPat<(v2f32 (splat_vector FPR32:$x)), (DUPv2i32lane (single_in_quad $x), 0)>;
def : VectorPat<(v4f32 (splat_vector FPR32:$x)), (DUPv4i32lane (single_in_quad $x), 0)>;
def : VectorPat<(v2f64 (splat_vector FPR64:$x)), (DUPv2i64lane (in_quad $x), 0)>;
def : VectorPat<(extractelt v2f32:$a, LaneNumber<2>:$n), (DUPi32 (in_quad $a), $n)>;
def : VectorPat<(insertelt v2f32:$c, FPR32:$x, LaneNumber<2>:$n),
                (EXTRACT_SUBREG (INSvi32lane (in_quad $c), $n, (single_in_quad $x), 0), dsub)>;
def : VectorPat<(insertelt v4f32:$c, FPR32:$x, LaneNumber<4>:$n),
                (INSvi32lane $c, $n, (single_in_quad $x), 0)>;
def : VectorPat<(insertelt v2f64:$c, FPR64:$x, LaneNumber<2>:$n),
                (INSvi64lane $c, $n, (in_quad $x), 0)>;

def : VectorPat<(high_lanes v16i8:$a), (DUPi64 $a, 1)>;
def : VectorPat<(concat_vectors v8i8:$low, v8i8:$high),
                (ZIP1v2i64 (in_quad $low), (in_quad $high))>;
