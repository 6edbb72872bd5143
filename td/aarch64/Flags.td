// The four flags: what arithmetic makes of them, and what each condition asks of them.

def FlagN : RegisterField<NZCV, 31>; // negative
def FlagZ : RegisterField<NZCV, 30>; // zero
def FlagC : RegisterField<NZCV, 29>; // a carry, or no borrow
def FlagV : RegisterField<NZCV, 28>; // a signed overflow
def Flags : RegisterField<NZCV, 28, 4>;
defvar Borrow = (not FlagC);

// Values for Flags

def as_flags : PatFrag<(ops node:$n, node:$z, node:$c, node:$v),
                       (build_pair (i1 $v), (i1 $c), (i1 $z), (i1 $n))>;
def top_bit : PatFrag<(ops node:$a), (setlt $a, 0)>;

def logic_flags : PatFrag<(ops node:$result),
    (as_flags (top_bit $result), (seteq $result, 0), 0, 0)>;

// $sum is that of $a, $b and perhaps a carry.
def sum_flags : PatFrag<(ops node:$a, node:$b, node:$sum),
    (as_flags (top_bit $sum),
              (seteq $sum, 0),
              (top_bit (or (and $a, $b), (and (or $a, $b), (not $sum)))),
              (top_bit (and (xor $a, $sum), (xor $b, $sum))))>;
def add_flags : PatFrag<(ops node:$a, node:$b), (sum_flags $a, $b, (add $a, $b))>;

// A difference has overflowed if its sign belies the order of the two numbers.
def sub_flags : PatFrag<(ops node:$a, node:$b),
    (as_flags (top_bit (sub $a, $b)),
              (seteq $a, $b),
              (setuge $a, $b),
              (xor (top_bit (sub $a, $b)), (setlt $a, $b)))>;

// Less is 1000, equal 0110, greater 0010 and unordered 0011.
def float_flags : PatFrag<(ops node:$a, node:$b),
    (as_flags (fcmp $a, $b, SETOLT), (fcmp $a, $b, SETOEQ), (fcmp $a, $b, SETUGE),
              (fcmp $a, $b, SETUO))>;

// Conditions. The lowest bit inverts one, except that both AL and NV always hold.

def CC_EQ : Constant<0>;   def CC_NE : Constant<1>;
def CC_HS : Constant<2>;   def CC_LO : Constant<3>;
def CC_MI : Constant<4>;   def CC_PL : Constant<5>;
def CC_VS : Constant<6>;   def CC_VC : Constant<7>;
def CC_HI : Constant<8>;   def CC_LS : Constant<9>;
def CC_GE : Constant<10>;  def CC_LT : Constant<11>;
def CC_GT : Constant<12>;  def CC_LE : Constant<13>;
def inverted : SDNodeXForm<(xor $x, 1)>;

def condition_holds : PatFrag<(ops node:$code),
    (or (setugt (i8 $code), CC_LE),
        (xor (setne (and (i8 $code), 1), 0),
             (lookup (and (i8 $code), 14),
                     CC_EQ, FlagZ,
                     CC_HS, FlagC,
                     CC_MI, FlagN,
                     CC_VS, FlagV,
                     CC_HI, (and FlagC, (not FlagZ)),
                     CC_GE, (seteq FlagN, FlagV),
                     CC_GT, (and (seteq FlagN, FlagV), (not FlagZ)))))>;
