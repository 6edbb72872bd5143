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

// `suffix` ends the mnemonic, and stands in the intrinsics' names.
multiclass MaskedMoves<string suffix, int opcode, ValueType type, VectorType mask, IntSize w = Long> {
  defvar reg = Holding<mask>.Reg;
  defvar mnemonic = !if(type.isFP, "vmaskmov", "vpmaskmov") # suffix;
  defvar stem = !if(type.isFP, "llvm.x86.avx.mask", "llvm.x86.avx2.mask");
  defvar end = "." # suffix # !if(!eq(mask.Size, 256), ".256", "");
  defvar loads = Intrinsic<[type], [llvm_ptr_ty, mask], [IntrReadMem], stem#"load"#end>;
  defvar stores = Intrinsic<[], [llvm_ptr_ty, mask, type], [IntrWriteMem], stem#"store"#end>;

  let VEXLength = mask.Size, Predicates = !if(type.isFP, WithAVX, WithAVX2) in {
    def rm : I<(outs reg:$dst), (ins reg:$mask, mem:$address), mnemonic, "$address, $mask, $dst",
               [(set reg:$dst, (loads addr:$address, mask:$mask))]>, EncRVM<opcode, w>,
             Means<[Writing<(mask 0), reg, mask.Size>.Step] # UnderMask<mask>.Loads>;
    def mr : I<(outs), (ins mem:$address, reg:$mask, reg:$src), mnemonic, "$src, $mask, $address",
               [(stores addr:$address, mask:$mask, type:$src)]>, EncMVR<!add(opcode, 2), w>,
             Means<UnderMask<mask>.Stores>;
  }
}
defm VMASKMOVPS  : MaskedMoves<"ps", 0x660F382C, v4f32, v4i32>;
defm VMASKMOVPSY : MaskedMoves<"ps", 0x660F382C, v8f32, v8i32>;
defm VMASKMOVPD  : MaskedMoves<"pd", 0x660F382D, v2f64, v2i64>;
defm VMASKMOVPDY : MaskedMoves<"pd", 0x660F382D, v4f64, v4i64>;
defm VPMASKMOVD  : MaskedMoves<"d",  0x660F388C, v4i32, v4i32>;
defm VPMASKMOVDY : MaskedMoves<"d",  0x660F388C, v8i32, v8i32>;
defm VPMASKMOVQ  : MaskedMoves<"q",  0x660F388C, v2i64, v2i64, Quad>;
defm VPMASKMOVQY : MaskedMoves<"q",  0x660F388C, v4i64, v4i64, Quad>;
