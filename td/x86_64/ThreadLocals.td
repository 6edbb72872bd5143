// Thread-locals, each at an offset from the thread pointer, which is the first word of segment FS.

def local_exec : Symbol<globaltlsaddr, [IsLocalExec]>;
def initial_exec : Symbol<globaltlsaddr, [IsInitialExec]>;
def dynamic_tls : Symbol<globaltlsaddr, [Predicate<(any_of IsGeneralDynamic, IsLocalDynamic)>]>;
def tpoff : Relocation<"$x@TPOFF", "x86-tpoff">;
def gottpoff : Relocation<"$x@GOTTPOFF", "x86-gottpoff">;
def tlsgd : Relocation<"$x@TLSGD", "x86-tlsgd">;

def THREAD_POINTER : I<(outs GR64:$dst), (ins), "movq", "%fs:0, $dst",
                       [(set GR64:$dst, (thread_pointer))]>;

// Linkers rewrite these 16 bytes, so the prefixes that pad them must stay.
let isCall = true, Uses = [RSP],
    Defs = [RCX, RDX, RSI, RDI, R8, R9, R10, R11, EFLAGS] # XMMRegisters in {
  def TLS_addr64 : I<(outs GR64_A:$address), (ins i64imm:$sym), "data16 leaq",
                     "$sym(%rip), %rdi\n.byte\t0x66, 0x66, 0x48\ncallq\t__tls_get_addr@PLT">;
  def TLS_addr64_GOT
      : I<(outs GR64_A:$address), (ins i64imm:$sym), "data16 leaq",
          "$sym(%rip), %rdi\n.byte\t0x66, 0x48\ncallq\t*__tls_get_addr@GOTPCREL(%rip)">;
}

def : Pat<(local_exec:$sym), (LEA64r (at_offset (THREAD_POINTER), (tpoff $sym)))>;
def : Pat<(initial_exec:$sym),
          (LEA64r (THREAD_POINTER), 1, (MOV64rm_GOT (gottpoff $sym)), 0, zero_reg)>;
def : Pat<(dynamic_tls:$sym), (TLS_addr64 (tlsgd $sym))>;
let Guard = (binds_eagerly $sym) in
def : Pat<(dynamic_tls:$sym), (TLS_addr64_GOT (tlsgd $sym))>;
