// Thread-locals, each at an offset from the thread pointer.

def MOVbaseTLS : I<(outs GPR64:$dst), (ins), "mrs", "$dst, TPIDR_EL0",
                   [(set GPR64:$dst, (thread_pointer))]>;

// Local exec: the linker knows the offset.
def local_exec : Symbol<globaltlsaddr, [IsLocalExec]>;
def tprel_hi12 : Relocation<":tprel_hi12:$x", "aarch64-tprel-hi12">;
def tprel_lo12 : Relocation<":tprel_lo12_nc:$x", "aarch64-tprel-lo12">;

// A lone ADD, so its result may be SP.
def ADDlowTLS : Pseudo<(outs GPR64sp:$dst), (ins GPR64sp:$src, i64imm:$low), []>;
def : Expansion<ADDlowTLS, [(ADDXri $dst, $src, $low, 0)]>;
def : Pat<(local_exec:$sym),
          (ADDlowTLS (ADDXri (MOVbaseTLS), (tprel_hi12 $sym), 12), (tprel_lo12 $sym))>;

// Initial exec: the GOT holds it.
def initial_exec : Symbol<globaltlsaddr, [IsInitialExec]>;
def tprel_got_page : Relocation<":gottprel:$x", "aarch64-gottprel-page">;
def tprel_got_pageoff : Relocation<":gottprel_lo12:$x", "aarch64-gottprel-pageoff">;
// A linker may turn the pair into MOVZ and MOVK, each with its own result. So both use one
// register.
let isReMaterializable = true in
def LOADgottprel : Pseudo<(outs GPR64common:$dst), (ins i64imm:$sym), []>;
let StaysWhole = true in
def : Expansion<LOADgottprel, [(ADRP $dst, (tprel_got_page $sym)),
                               (LDRXgot $dst, $dst, (tprel_got_pageoff $sym))]>;
def : Pat<(initial_exec:$sym), (ADDXrr (MOVbaseTLS), (LOADgottprel $sym))>;

// Dynamic: a call finds it. Linkers rewrite these sequences, and rely on their very registers.
def dynamic_tls : Symbol<globaltlsaddr, [Predicate<(any_of IsGeneralDynamic, IsLocalDynamic)>]>;
def tlsdesc_page : Relocation<":tlsdesc:$x", "aarch64-tlsdesc-page">;
def tlsdesc_pageoff : Relocation<":tlsdesc_lo12:$x", "aarch64-tlsdesc-pageoff">;
def tlsgd_page : Relocation<":tlsgd:$x", "aarch64-tlsgd-page">;
def tlsgd_pageoff : Relocation<":tlsgd_lo12:$x", "aarch64-tlsgd-pageoff">;

defvar CallerSaved = XRegisters[1...18] # QRegisters # [LR, NZCV];

let isCall = true in {
  let Defs = [X0, LR, NZCV], Uses = [X0, X1] in
  def TLSDESC_BLR : I<(outs), (ins i64imm:$sym), ".tlsdesccall", "$sym\nblr\tx1">;
  let Defs = [X1, LR, NZCV] in
  def TLSDESC_CALLSEQ : Pseudo<(outs GPR64x0:$offset), (ins i64imm:$sym), []>;

  let Defs = [X0] # CallerSaved, Uses = [X0], Size = 8 in
  def TLSGD_BL : I<(outs), (ins), "bl", "__tls_get_addr\nnop">;
  let Defs = CallerSaved in
  def TLSGD_CALLSEQ : Pseudo<(outs GPR64x0:$address), (ins i64imm:$sym), []>;
}

let StaysWhole = true in
def : Expansion<TLSDESC_CALLSEQ, [(ADRP $offset, (tlsdesc_page $sym)),
                                  (LDRXgot X1, $offset, (tlsdesc_pageoff $sym)),
                                  (ADDXri $offset, $offset, (tlsdesc_pageoff $sym), 0),
                                  (TLSDESC_BLR $sym)]>;
let StaysWhole = true in
def : Expansion<TLSGD_CALLSEQ, [(ADRP $address, (tlsgd_page $sym)),
                                (ADDXri $address, $address, (tlsgd_pageoff $sym), 0),
                                (TLSGD_BL)]>;

def : Pat<(dynamic_tls:$sym), (ADDXrr (TLSDESC_CALLSEQ $sym), (MOVbaseTLS))>;
def : Pat<(dynamic_tls:$sym), (TLSGD_CALLSEQ $sym)>, Requires<[HasTraditionalTLS]>;
