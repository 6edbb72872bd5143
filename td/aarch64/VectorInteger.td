// NEON's arithmetic on integers, in lanes that keep their size.

defm ADD : TwoVectors<"add", LanesBHSD, 0, 0b10000, add>;
defm SUB : TwoVectors<"sub", LanesBHSD, 1, 0b10000, sub>;
defm MUL : TwoVectors<"mul", LanesBHS,  0, 0b10011, mul>;

foreach v = LanesBHS in {
  defvar product = (mul v.Type:$a, v.Type:$b);
  def MLA#v.Name : VectorTernary<"mla", v, (add v.Type:$c, product)>, TwoVectorBits<v, 0, 0b10010>;
  def MLS#v.Name : VectorTernary<"mls", v, (sub v.Type:$c, product)>, TwoVectorBits<v, 1, 0b10010>;
}

def int_aarch64_neon_abs : UnaryOnLanes<(abs $a)>;

defm ABS : OneVector<"abs", LanesBHSD, 0, 0b01011, Either<abs, int_aarch64_neon_abs>>;
defm NEG : OneVector<"neg", LanesBHSD, 1, 0b01011, ineg>;

// The greater, the less, and the distance between them

def int_aarch64_neon_smax : BinaryOnLanes<(smax $a, $b)>;
def int_aarch64_neon_umax : BinaryOnLanes<(umax $a, $b)>;
def int_aarch64_neon_smin : BinaryOnLanes<(smin $a, $b)>;
def int_aarch64_neon_umin : BinaryOnLanes<(umin $a, $b)>;

defm SMAX : TwoVectors<"smax", LanesBHS, 0, 0b01100, EitherBinary<smax, int_aarch64_neon_smax>>;
defm UMAX : TwoVectors<"umax", LanesBHS, 1, 0b01100, EitherBinary<umax, int_aarch64_neon_umax>>;
defm SMIN : TwoVectors<"smin", LanesBHS, 0, 0b01101, EitherBinary<smin, int_aarch64_neon_smin>>;
defm UMIN : TwoVectors<"umin", LanesBHS, 1, 0b01101, EitherBinary<umin, int_aarch64_neon_umin>>;

def signed_distance   : PatFrag<(ops node:$a, node:$b), (sub (smax $a, $b), (smin $a, $b))>;
def unsigned_distance : PatFrag<(ops node:$a, node:$b), (sub (umax $a, $b), (umin $a, $b))>;
def int_aarch64_neon_sabd : BinaryOnLanes<(signed_distance $a, $b)>;
def int_aarch64_neon_uabd : BinaryOnLanes<(unsigned_distance $a, $b)>;

defm SABD : TwoVectors<"sabd", LanesBHS, 0, 0b01110,
                       EitherBinary<signed_distance, int_aarch64_neon_sabd>>;
defm UABD : TwoVectors<"uabd", LanesBHS, 1, 0b01110,
                       EitherBinary<unsigned_distance, int_aarch64_neon_uabd>>;

// Saturating (Q): the nearest number that fits

def int_aarch64_neon_sqadd : BinaryOnLanes<(saddsat $a, $b)>;
def int_aarch64_neon_uqadd : BinaryOnLanes<(uaddsat $a, $b)>;
def int_aarch64_neon_sqsub : BinaryOnLanes<(ssubsat $a, $b)>;
def int_aarch64_neon_uqsub : BinaryOnLanes<(usubsat $a, $b)>;

multiclass Saturating<string mnemonic, bit u, bits<5> opcode, SDNode op, Intrinsic same>
    : TwoVectors<mnemonic, LanesBHSD, u, opcode, EitherBinary<op, same>>;

defm SQADD : Saturating<"sqadd", 0, 0b00001, saddsat, int_aarch64_neon_sqadd>;
defm UQADD : Saturating<"uqadd", 1, 0b00001, uaddsat, int_aarch64_neon_uqadd>;
defm SQSUB : Saturating<"sqsub", 0, 0b00101, ssubsat, int_aarch64_neon_sqsub>;
defm UQSUB : Saturating<"uqsub", 1, 0b00101, usubsat, int_aarch64_neon_uqsub>;

// The high half of twice the product, which is how fractions multiply. Only -1 times -1 saturates.
class FractionProduct<int rounds> : BinaryOnLanes<?> {
  defvar product = (add (mul (DoubleResult (sext $a)), (sext $b)), (shl rounds, (sub Result, 2)));
  let Meaning = (each_lane (trunc (smin (sra product, (sub Result, 1)), GreatestSigned)));
}
def int_aarch64_neon_sqdmulh  : FractionProduct<0>;
def int_aarch64_neon_sqrdmulh : FractionProduct<1>;

defm SQDMULH  : TwoVectors<"sqdmulh",  LanesHS, 0, 0b10110, int_aarch64_neon_sqdmulh>;
defm SQRDMULH : TwoVectors<"sqrdmulh", LanesHS, 1, 0b10110, int_aarch64_neon_sqrdmulh>;

// Halving (H): the mean, rounded down or (R) up

class MeanOfLanes<SDNode extend, int rounds> : BinaryOnLanes<
    (each_lane (trunc (srl (add (DoubleResult (extend $a)), (extend $b), rounds), 1)))>;
def int_aarch64_neon_shadd  : MeanOfLanes<sext, 0>;
def int_aarch64_neon_uhadd  : MeanOfLanes<zext, 0>;
def int_aarch64_neon_srhadd : MeanOfLanes<sext, 1>;
def int_aarch64_neon_urhadd : MeanOfLanes<zext, 1>;

defm SHADD  : TwoVectors<"shadd",  LanesBHS, 0, 0b00000, int_aarch64_neon_shadd>;
defm UHADD  : TwoVectors<"uhadd",  LanesBHS, 1, 0b00000,
                         EitherBinary<mean_rounded_down, int_aarch64_neon_uhadd>>;
defm SRHADD : TwoVectors<"srhadd", LanesBHS, 0, 0b00010, int_aarch64_neon_srhadd>;
defm URHADD : TwoVectors<"urhadd", LanesBHS, 1, 0b00010,
                         EitherBinary<mean_rounded_up, int_aarch64_neon_urhadd>>;
