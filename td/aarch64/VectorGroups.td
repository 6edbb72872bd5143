// NEON's intrinsics that use a group of registers. LD2, ST4, the longer TBLs and their kin need
// registers with consecutive numbers, and are not described. So each intrinsic is a few instructions.

// Tables of two to four registers

// For lane $i: the byte of a register that holds the table from number $first on.
def byte_or : PatFrag<(ops node:$table, node:$first, node:$numbers, node:$i, node:$otherwise),
    (select (setult (sub (extractelt $numbers, $i), $first), 16),
            (extractelt $table, (and (extractelt $numbers, $i), 15)), $otherwise)>;

// After what is kept, if anything, the arguments are the table's registers and then the numbers.
class LongTable<int count, bit keeps> : Intrinsic<[llvm_anyvector_ty], [], [IntrNoMem]> {
  let ParamTypes = !listsplat(LLVMMatchType<0>, keeps) # !listsplat(llvm_v16i8_ty, count) #
                   [LLVMMatchType<0>];
  defvar argument = [(v16i8 $a), (v16i8 $b), (v16i8 $c), (v16i8 $d), (v16i8 $e), (v16i8 $f)];
  defvar numbers = !setdagop(argument[!add(keeps, count)], and);
  let Meaning = (each_lane $i, !foldl(!if(keeps, (extractelt $a, $i), (i8 0)), !range(count), rest, n,
      (byte_or argument[!add(keeps, n)], !mul(n, 16), !con(numbers, (and -1)), $i, rest)));
}

foreach count = 2...4 in {
  def int_aarch64_neon_tbl#count : LongTable<count, false>;
  def int_aarch64_neon_tbx#count : LongTable<count, true>;
}

multiclass LookUpInTurn<ValueType t, Instruction TBL, Instruction TBX, Instruction SUB,
                        Instruction MOVI> {
  defvar next = OutPatFrag<(ops node:$found, node:$table, node:$numbers, node:$first),
                           (TBX $found, $table, (SUB $numbers, (MOVI $first)))>;
  defvar two   = OutPatFrag<(ops node:$found), (next $found, $b, $n, 16)>;
  defvar three = OutPatFrag<(ops node:$found), (next (two $found), $c, $n, 32)>;
  defvar four  = OutPatFrag<(ops node:$found), (next (three $found), $d, $n, 48)>;
  def : VectorPat<(int_aarch64_neon_tbl2 $a, $b, t:$n),             (two (TBL $a, $n))>;
  def : VectorPat<(int_aarch64_neon_tbl3 $a, $b, $c, t:$n),         (three (TBL $a, $n))>;
  def : VectorPat<(int_aarch64_neon_tbl4 $a, $b, $c, $d, t:$n),     (four (TBL $a, $n))>;
  def : VectorPat<(int_aarch64_neon_tbx2 $k, $a, $b, t:$n),         (two (TBX $k, $a, $n))>;
  def : VectorPat<(int_aarch64_neon_tbx3 $k, $a, $b, $c, t:$n),     (three (TBX $k, $a, $n))>;
  def : VectorPat<(int_aarch64_neon_tbx4 $k, $a, $b, $c, $d, t:$n), (four (TBX $k, $a, $n))>;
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

foreach v = LanesBHSD # FloatLanes in {
  defvar t = v.Type;
  defvar bytes = !div(t.Size, 8);
  defvar integers = "v"#v.Count#"i"#v.Bits;
  defvar STR  = !if(v.Q, STRQui, STRDui);
  defvar ZIP1 = !cast<Instruction>("ZIP1"#integers);
  defvar ZIP2 = !cast<Instruction>("ZIP2"#integers);

  def int_aarch64_neon_st2_#t : Interleaved<"st2", t, [], [t, t],
      (ops (st (zip_lower $a, $b), $c), (st (zip_upper $a, $b), (add $c, bytes)))>;
  def : Pattern<(!cast<Intrinsic>("int_aarch64_neon_st2_"#t) $x, $y, $p),
                [(STR (ZIP1 $x, $y), $p, 0), (STR (ZIP2 $x, $y), $p, 1)]>, Requires<[NeedsNEON]>;

  def int_aarch64_neon_st4_#t : Interleaved<"st4", t, [], [t, t, t, t],
      (ops (set $xz0, (zip_lower $a, $c)), (set $yw0, (zip_lower $b, $d)),
           (set $xz1, (zip_upper $a, $c)), (set $yw1, (zip_upper $b, $d)),
           (st (zip_lower $xz0, $yw0), $e),
           (st (zip_upper $xz0, $yw0), (add $e, bytes)),
           (st (zip_lower $xz1, $yw1), (add $e, !mul(bytes, 2))),
           (st (zip_upper $xz1, $yw1), (add $e, !mul(bytes, 3))))>;
  def : Pattern<(!cast<Intrinsic>("int_aarch64_neon_st4_"#t) $x, $y, $z, $w, $p),
                [(set $xz0, (ZIP1 $x, $z)), (set $yw0, (ZIP1 $y, $w)),
                 (set $xz1, (ZIP2 $x, $z)), (set $yw1, (ZIP2 $y, $w)),
                 (STR (ZIP1 $xz0, $yw0), $p, 0), (STR (ZIP2 $xz0, $yw0), $p, 1),
                 (STR (ZIP1 $xz1, $yw1), $p, 2), (STR (ZIP2 $xz1, $yw1), $p, 3)]>,
        Requires<[NeedsNEON]>;

  defvar LDR  = !if(v.Q, LDRQui, LDRDui);
  defvar UZP1 = !cast<Instruction>("UZP1"#integers);
  defvar UZP2 = !cast<Instruction>("UZP2"#integers);

  def int_aarch64_neon_ld2_#t : Interleaved<"ld2", t, [t, t], [],
      (ops (set $m0, (t (ld $a))), (set $m1, (t (ld (add $a, bytes)))),
           (results (unzip_even $m0, $m1), (unzip_odd $m0, $m1)))>;
  def : Pattern<(set $x, $y, (!cast<Intrinsic>("int_aarch64_neon_ld2_"#t) $p)),
                [(set $m0, (LDR $p, 0)), (set $m1, (LDR $p, 1)),
                 (results (UZP1 $m0, $m1), (UZP2 $m0, $m1))]>, Requires<[NeedsNEON]>;

  def int_aarch64_neon_ld4_#t : Interleaved<"ld4", t, [t, t, t, t], [],
      (ops (set $m0, (t (ld $a))), (set $m1, (t (ld (add $a, bytes)))),
           (set $m2, (t (ld (add $a, !mul(bytes, 2))))), (set $m3, (t (ld (add $a, !mul(bytes, 3))))),
           (set $xz0, (unzip_even $m0, $m1)), (set $yw0, (unzip_odd $m0, $m1)),
           (set $xz1, (unzip_even $m2, $m3)), (set $yw1, (unzip_odd $m2, $m3)),
           (results (unzip_even $xz0, $xz1), (unzip_even $yw0, $yw1),
                    (unzip_odd $xz0, $xz1), (unzip_odd $yw0, $yw1)))>;
  def : Pattern<(set $x, $y, $z, $w, (!cast<Intrinsic>("int_aarch64_neon_ld4_"#t) $p)),
                [(set $m0, (LDR $p, 0)), (set $m1, (LDR $p, 1)),
                 (set $m2, (LDR $p, 2)), (set $m3, (LDR $p, 3)),
                 (set $xz0, (UZP1 $m0, $m1)), (set $yw0, (UZP2 $m0, $m1)),
                 (set $xz1, (UZP1 $m2, $m3)), (set $yw1, (UZP2 $m2, $m3)),
                 (results (UZP1 $xz0, $xz1), (UZP1 $yw0, $yw1), (UZP2 $xz0, $xz1), (UZP2 $yw0, $yw1))]>,
        Requires<[NeedsNEON]>;
}
