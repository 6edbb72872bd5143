// NEON's shuffles. In a LaneOrder, $i is the lane of the result and $n the number of lanes.

// Of a0 a1 a2 a3 and b0 b1 b2 b3
defvar InTurn = (mul (and $i, 1), $n);
def zip_lower      : LaneOrder<2, (add (srl $i, 1), InTurn)>;           // a0 b0 a1 b1
def zip_upper      : LaneOrder<2, (add (srl (add $i, $n), 1), InTurn)>; // a2 b2 a3 b3
def unzip_even     : LaneOrder<2, (mul $i, 2)>;                         // a0 a2 b0 b2
def unzip_odd      : LaneOrder<2, (add (mul $i, 2), 1)>;                // a1 a3 b1 b3
def transpose_even : LaneOrder<2, (add (and $i, -2), InTurn)>;          // a0 b0 a2 b2
def transpose_odd  : LaneOrder<2, (add (or $i, 1), InTurn)>;            // a1 b1 a3 b3

multiclass Permute<string mnemonic, bits<3> opcode, LaneOrder order> {
  foreach v = LanesBHSD in
  def v.Name : VectorBinary<mnemonic, v, (order v.Type:$a, v.Type:$b)> {
    bits<5> dst; bits<5> a; bits<5> b;
    field bits<32> Inst = {0, v.Q, 0b001110, v.Size{1-0}, 0, b, 0, opcode, 0b10, a, dst};
  }
}

defm ZIP1 : Permute<"zip1", 0b011, zip_lower>;
defm ZIP2 : Permute<"zip2", 0b111, zip_upper>;
defm UZP1 : Permute<"uzp1", 0b001, unzip_even>;
defm UZP2 : Permute<"uzp2", 0b101, unzip_odd>;
defm TRN1 : Permute<"trn1", 0b010, transpose_even>;
defm TRN2 : Permute<"trn2", 0b110, transpose_odd>;

// The bytes of $a from number $n on, and then those of $b.

def lanes_from : LaneOrder<2, (add $i, $x)>;

class LaneNumber<int count> : UImm<i32, !logtwo(count)>;

foreach v = LanesB in
def EXT#v.Name
    : VectorI<(outs v.Reg:$dst), (ins v.Reg:$a, v.Reg:$b, LaneNumber<v.Count>:$n), "ext", v,
              "${dst}.T, ${a}.T, ${b}.T, #$n",
              [(set v.Reg:$dst, (lanes_from v.Type:$a, v.Type:$b, LaneNumber<v.Count>:$n))]> {
  bits<5> dst; bits<5> a; bits<5> b; bits<4> n;
  field bits<32> Inst = {0, v.Q, 0b101110000, b, 0, !if(v.Q, n{3}, 0), n{2-0}, 0, a, dst};
}

// The lanes within each 16, 32 or 64 bits, in the opposite order.

class ReverseEach<int count> : LaneOrder<1, (xor $i, !sub(count, 1))>;

multiclass ReverseLanes<int size, bit u, bits<5> opcode> {
  foreach v = LanesBHS in
  if !lt(v.Bits, size) then
  def v.Name : VectorUnary<"rev"#size, v, (ReverseEach<!div(size, v.Bits)> v.Type:$a)>,
               OneVectorBits<v, u, opcode>;
}

defm REV16 : ReverseLanes<16, 0, 0b00001>;
defm REV32 : ReverseLanes<32, 1, 0b00000>;
defm REV64 : ReverseLanes<64, 0, 0b00000>;

def : VectorPat<(bswap v4i16:$a), (REV16v8i8 $a)>;
def : VectorPat<(bswap v8i16:$a), (REV16v16i8 $a)>;
def : VectorPat<(bswap v2i32:$a), (REV32v8i8 $a)>;
def : VectorPat<(bswap v4i32:$a), (REV32v16i8 $a)>;
def : VectorPat<(bswap v2i64:$a), (REV64v16i8 $a)>;

// The bytes of a table that have the numbers in $b. For a number beyond it, TBL gives 0 and TBX
// keeps what $dst held.

class TableBits<Arrangement v, bits<2> extraRegisters, bit keeps> {
  bits<5> dst; bits<5> table; bits<5> b;
  field bits<32> Inst = {0, v.Q, 0b001110000, b, 0, extraRegisters, keeps, 0b00, table, dst};
}

def int_aarch64_neon_tbl1
    : Intrinsic<[llvm_anyvector_ty], [llvm_v16i8_ty, LLVMMatchType<0>], [IntrNoMem]>;
def int_aarch64_neon_tbx1
    : Intrinsic<[llvm_anyvector_ty], [LLVMMatchType<0>, llvm_v16i8_ty, LLVMMatchType<0>],
                [IntrNoMem]>;

foreach v = LanesB in {
  defvar t = v.Type;
  defvar operands = "${dst}.T, { ${table}.16b }, ${b}.T";
  defvar numbers = (and t:$b, 15);
  defvar twice = (concat_vectors numbers, numbers);
  defvar found = !if(v.Q, (look_up_lanes v16i8:$table, numbers),
                     (t (low_bits (look_up_lanes v16i8:$table, twice))));

  def TBL#t#One : VectorI<(outs v.Reg:$dst), (ins V128:$table, v.Reg:$b), "tbl", v, operands,
                          [(set v.Reg:$dst, (int_aarch64_neon_tbl1 v16i8:$table, t:$b))]>,
                  TableBits<v, 0, false>, Computes<(and found, (setult t:$b, 16))>;
  let Constraints = "$c = $dst" in
  def TBX#t#One : VectorI<(outs v.Reg:$dst), (ins v.Reg:$c, V128:$table, v.Reg:$b), "tbx", v,
                          operands,
                          [(set v.Reg:$dst, (int_aarch64_neon_tbx1 t:$c, v16i8:$table, t:$b))]>,
                  TableBits<v, 0, true>, Computes<(vselect (setult t:$b, 16), found, t:$c)>;
}

def : VectorPat<(look_up_lanes v16i8:$table, v16i8:$b), (TBLv16i8One $table, $b)>;
def : VectorPat<(look_up_lanes v8i8:$table, v8i8:$b), (TBLv8i8One (in_quad $table), $b)>;
