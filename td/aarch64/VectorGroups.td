// NEON's intrinsics that use a group of registers. LD2, ST4, the longer TBLs and their kin need
// registers with consecutive numbers, and are not described. So a few instructions do each.

// Tables of two to four registers

// Byte $n of a table, or $rest if the table is shorter.
def of_one : PatFrag<(ops node:$a, node:$n, node:$rest),
                     (select (setult $n, 16), (extractelt $a, (and $n, 15)), $rest)>;
def of_two : PatFrag<(ops node:$a, node:$b, node:$n, node:$rest),
                     (of_one $a, $n, (of_one $b, (sub $n, 16), $rest))>;
def of_three : PatFrag<(ops node:$a, node:$b, node:$c, node:$n, node:$rest),
                       (of_one $a, $n, (of_two $b, $c, (sub $n, 16), $rest))>;
def of_four : PatFrag<(ops node:$a, node:$b, node:$c, node:$d, node:$n, node:$rest),
                      (of_one $a, $n, (of_three $b, $c, $d, (sub $n, 16), $rest))>;

// The arguments are what TBX keeps, the table's registers, and the numbers.
class LongTable<list<IntrinsicType> kept, int count, dag lane>
    : Intrinsic<[llvm_anyvector_ty], kept # !listsplat(v16i8, count) # [LLVMMatchType<0>],
                [IntrNoMem]> {
  let Meaning = (each_lane $i, lane);
}
class LongTBL<int count, dag lane> : LongTable<[], count, lane>;
class LongTBX<int count, dag lane> : LongTable<[LLVMMatchType<0>], count, lane>;

defvar KeptByte = (extractelt $a, $i);
def int_aarch64_neon_tbl2 : LongTBL<2, (of_two $a, $b, (extractelt $c, $i), 0)>;
def int_aarch64_neon_tbl3 : LongTBL<3, (of_three $a, $b, $c, (extractelt $d, $i), 0)>;
def int_aarch64_neon_tbl4 : LongTBL<4, (of_four $a, $b, $c, $d, (extractelt $e, $i), 0)>;
def int_aarch64_neon_tbx2 : LongTBX<2, (of_two $b, $c, (extractelt $d, $i), KeptByte)>;
def int_aarch64_neon_tbx3 : LongTBX<3, (of_three $b, $c, $d, (extractelt $e, $i), KeptByte)>;
def int_aarch64_neon_tbx4 : LongTBX<4, (of_four $b, $c, $d, $e, (extractelt $f, $i), KeptByte)>;

// One register after another, with numbers that are 16 less each time.
multiclass LookUpInTurn<ValueType t, Instruction TBL, Instruction TBX, Instruction SUB,
                        Instruction MOVI> {
  defvar zeros = (set $first, (TBL $a, $n));
  defvar kept  = (set $first, (TBX $kept, $a, $n));
  defvar two   = (TBX $first, $b, (SUB $n, (MOVI 16)));
  defvar three = (TBX two, $c, (SUB $n, (MOVI 32)));
  defvar four  = (TBX three, $d, (SUB $n, (MOVI 48)));
  let Predicates = [NeedsNEON] in {
    def : Pattern<(int_aarch64_neon_tbl2 $a, $b, t:$n),                [zeros, two]>;
    def : Pattern<(int_aarch64_neon_tbl3 $a, $b, $c, t:$n),            [zeros, three]>;
    def : Pattern<(int_aarch64_neon_tbl4 $a, $b, $c, $d, t:$n),        [zeros, four]>;
    def : Pattern<(int_aarch64_neon_tbx2 $kept, $a, $b, t:$n),         [kept, two]>;
    def : Pattern<(int_aarch64_neon_tbx3 $kept, $a, $b, $c, t:$n),     [kept, three]>;
    def : Pattern<(int_aarch64_neon_tbx4 $kept, $a, $b, $c, $d, t:$n), [kept, four]>;
  }
}

defm : LookUpInTurn<v8i8,  TBLv8i8One,  TBXv8i8One,  SUBv8i8,  MOVIv8b_ns>;
defm : LookUpInTurn<v16i8, TBLv16i8One, TBXv16i8One, SUBv16i8, MOVIv16b_ns>;

// Arrays of pairs or of fours, with a register for each member
//
//   x0 y0 x1 y1   x2 y2 x3 y3    in memory are    x0 x1 x2 x3   y0 y1 y2 y3    in registers.
//
// A load unzips pairs, and fours twice. A store zips them.

class Interleaved<string name, ValueType type, list<IntrinsicType> results,
                  list<IntrinsicType> stored, dag meaning>
    : Intrinsic<results, stored # [llvm_ptr_ty], [!if(!empty(stored), IntrReadMem, IntrWriteMem)],
                "llvm.aarch64.neon."#name#"."#type#".p0"> {
  let Meaning = meaning;
}

// The array is aligned only for its members.
class GroupAccess<dag source, list<dag> steps>
    : Pattern<source, steps>, Requires<[NeedsNEON, Not<Has<FeatureStrictAlign>>]>;

foreach v = LanesBHSD # FloatLanes in {
  defvar t = v.Type;
  defvar bytes = !div(t.Size, 8);
  defvar integers = IntegersFor<v>.Type;
  defvar STR  = !if(v.Q, STRQui, STRDui);
  defvar ZIP1 = !cast<Instruction>("ZIP1"#integers);
  defvar ZIP2 = !cast<Instruction>("ZIP2"#integers);

  def int_aarch64_neon_st2_#t : Interleaved<"st2", t, [], [t, t],
      (ops (st (zip_lower $a, $b), $c), (st (zip_upper $a, $b), (add $c, bytes)))>;
  def : GroupAccess<(!cast<Intrinsic>("int_aarch64_neon_st2_"#t) $x, $y, $p),
                    [(STR (ZIP1 $x, $y), $p, 0), (STR (ZIP2 $x, $y), $p, 1)]>;

  def int_aarch64_neon_st4_#t : Interleaved<"st4", t, [], [t, t, t, t],
      (ops (set $xz0, (zip_lower $a, $c)), (set $yw0, (zip_lower $b, $d)),
           (set $xz1, (zip_upper $a, $c)), (set $yw1, (zip_upper $b, $d)),
           (st (zip_lower $xz0, $yw0), $e),
           (st (zip_upper $xz0, $yw0), (add $e, bytes)),
           (st (zip_lower $xz1, $yw1), (add $e, !mul(bytes, 2))),
           (st (zip_upper $xz1, $yw1), (add $e, !mul(bytes, 3))))>;
  def : GroupAccess<(!cast<Intrinsic>("int_aarch64_neon_st4_"#t) $x, $y, $z, $w, $p),
                    [(set $xz0, (ZIP1 $x, $z)), (set $yw0, (ZIP1 $y, $w)),
                     (set $xz1, (ZIP2 $x, $z)), (set $yw1, (ZIP2 $y, $w)),
                     (STR (ZIP1 $xz0, $yw0), $p, 0), (STR (ZIP2 $xz0, $yw0), $p, 1),
                     (STR (ZIP1 $xz1, $yw1), $p, 2), (STR (ZIP2 $xz1, $yw1), $p, 3)]>;

  defvar LDR  = !if(v.Q, LDRQui, LDRDui);
  defvar UZP1 = !cast<Instruction>("UZP1"#integers);
  defvar UZP2 = !cast<Instruction>("UZP2"#integers);

  def int_aarch64_neon_ld2_#t : Interleaved<"ld2", t, [t, t], [],
      (ops (set $m0, (t (ld $a))), (set $m1, (t (ld (add $a, bytes)))),
           (results (unzip_even $m0, $m1), (unzip_odd $m0, $m1)))>;
  def : GroupAccess<(set $x, $y, (!cast<Intrinsic>("int_aarch64_neon_ld2_"#t) $p)),
                    [(set $m0, (LDR $p, 0)), (set $m1, (LDR $p, 1)),
                     (results (UZP1 $m0, $m1), (UZP2 $m0, $m1))]>;

  def int_aarch64_neon_ld4_#t : Interleaved<"ld4", t, [t, t, t, t], [],
      (ops (set $m0, (t (ld $a))), (set $m1, (t (ld (add $a, bytes)))),
           (set $m2, (t (ld (add $a, !mul(bytes, 2))))),
           (set $m3, (t (ld (add $a, !mul(bytes, 3))))),
           (set $xz0, (unzip_even $m0, $m1)), (set $yw0, (unzip_odd $m0, $m1)),
           (set $xz1, (unzip_even $m2, $m3)), (set $yw1, (unzip_odd $m2, $m3)),
           (results (unzip_even $xz0, $xz1), (unzip_even $yw0, $yw1),
                    (unzip_odd $xz0, $xz1), (unzip_odd $yw0, $yw1)))>;
  def : GroupAccess<(set $x, $y, $z, $w, (!cast<Intrinsic>("int_aarch64_neon_ld4_"#t) $p)),
                    [(set $m0, (LDR $p, 0)), (set $m1, (LDR $p, 1)),
                     (set $m2, (LDR $p, 2)), (set $m3, (LDR $p, 3)),
                     (set $xz0, (UZP1 $m0, $m1)), (set $yw0, (UZP2 $m0, $m1)),
                     (set $xz1, (UZP1 $m2, $m3)), (set $yw1, (UZP2 $m2, $m3)),
                     (results (UZP1 $xz0, $xz1), (UZP1 $yw0, $yw1),
                              (UZP2 $xz0, $xz1), (UZP2 $yw0, $yw1))]>;
}
