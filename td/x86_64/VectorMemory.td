// Accesses that only intrinsics ask for: those that spare the caches, and those under a mask.

// These differ from the plain moves only in what the caches do.

defvar MustBeAligned = [(must_be_aligned $address)];
let Semantics = MustBeAligned # [(st $src, $address)] in {
  def MOVNTPSmr : Store<"movntps", VR128>, EncMR<0x0F2B>;
  def MOVNTPDmr : Store<"movntpd", VR128>, EncMR<0x660F2B>;
  def MOVNTDQmr : Store<"movntdq", VR128>, EncMR<0x660FE7>;
}
def MOVNTDQArm : Load<"movntdqa", VR128>, EncRM<0x660F382A>, Requires<WithSSE41>,
                 Means<MustBeAligned # [(set $dst, (ld $address))]>;
def LDDQUrm    : Load<"lddqu", VR128>, EncRM<0xF20FF0>, Requires<WithSSE3>,
                 Means<[(set $dst, (ld $address))]>;

// No processor since the Pentium 4 tells LDDQU from MOVDQU.
class UnalignedLoad<ValueType type> : Intrinsic<[type], [llvm_ptr_ty], [IntrReadMem]> {
  let Meaning = (ld $a);
}
def int_x86_sse3_ldu_dq    : UnalignedLoad<v16i8>;
def int_x86_avx_ldu_dq_256 : UnalignedLoad<v32i8>;
def : Pat<(int_x86_sse3_ldu_dq addr:$address),    (MOVUPSrm $address)>,   Requires<WithSSE3>;
def : Pat<(int_x86_avx_ldu_dq_256 addr:$address), (VMOVUPSYrm $address)>, Requires<WithAVX>;

// Only the lanes whose own in $mask are negative. The others cannot fault.

class UnderMask<VectorType type> {
  defvar size = type.ElementType.Size;
  defvar offsets = !range(0, type.Size, size);
  list<dag> Loads = !foreach(at, offsets,
      (when (bit_field $mask, !add(at, size, -1), 1),
            (set (bit_field $dst, at, size), (ld (add $address, !div(at, 8))))));
  list<dag> Stores = !foreach(at, offsets,
      (when (bit_field $mask, !add(at, size, -1), 1),
            (st (bit_field $src, at, size), (add $address, !div(at, 8)))));
}

// It stores at RDI. No order of accesses holds for its bytes, so no `st` says what it does.
def int_x86_sse2_maskmov_dqu : Intrinsic<[], [v16i8, v16i8, llvm_ptr_ty]>;
let mayStore = true, hasSideEffects = true in
class StoreBytes<string mnemonic>
    : I<(outs), (ins VR128:$src, VR128:$mask, GR64_RDI:$address), mnemonic, "$mask, $src">,
      EncRM<0x660FF7>, Means<[(external "maskmovdqu", $src, $mask, $address)]> {
  let EncodedOperands = (ins VR128:$src, VR128:$mask);
}
let Pattern = [(int_x86_sse2_maskmov_dqu v16i8:$src, v16i8:$mask, i64:$address)] in
def MASKMOVDQU  : StoreBytes<"maskmovdqu">;
def VMASKMOVDQU : StoreBytes<"vmaskmovdqu">, WithVEX;
def : GivesWayToVEX<"MASKMOVDQU">;

// They serve AVX2's intrinsics for integers too. `end` ends the names of all four.
multiclass MaskedMoves<string suffix, string letter, int opcode, VectorType floats,
                       VectorType mask, string end = !if(!eq(mask.Size, 256), ".256", "")> {
  defvar reg = Holding<mask>.Reg;
  defvar stems = ["avx.mask", "avx2.mask"];
  defvar ends = ["."#suffix#end, "."#letter#end];
  defvar types = [floats, mask];

  let mayLoad = true in
  def rm : I<(outs reg:$dst), (ins reg:$mask, mem:$address), "vmaskmov"#suffix,
             "$address, $mask, $dst">, EncRVM<opcode>, WithVEX<mask.Size>,
           Means<[Writing<(mask 0), reg, mask.Size>.Step] # UnderMask<mask>.Loads> {
    let Pattern = !foreach(n, [0, 1], (set reg:$dst,
        (Intrinsic<[types[n]], [llvm_ptr_ty, mask], [IntrReadMem],
                   "llvm.x86."#stems[n]#"load"#ends[n]> addr:$address, mask:$mask)));
  }
  let mayStore = true in
  def mr : I<(outs), (ins mem:$address, reg:$mask, reg:$src), "vmaskmov"#suffix,
             "$src, $mask, $address">, EncMVR<!add(opcode, 2)>, WithVEX<mask.Size>,
           Means<UnderMask<mask>.Stores> {
    let Pattern = !foreach(n, [0, 1],
        (Intrinsic<[], [llvm_ptr_ty, mask, types[n]], [IntrWriteMem],
                   "llvm.x86."#stems[n]#"store"#ends[n]>
             addr:$address, mask:$mask, reg:$src));
  }
}
defm VMASKMOVPS  : MaskedMoves<"ps", "d", 0x660F382C, v4f32, v4i32>;
defm VMASKMOVPSY : MaskedMoves<"ps", "d", 0x660F382C, v8f32, v8i32>;
defm VMASKMOVPD  : MaskedMoves<"pd", "q", 0x660F382D, v2f64, v2i64>;
defm VMASKMOVPDY : MaskedMoves<"pd", "q", 0x660F382D, v4f64, v4i64>;
