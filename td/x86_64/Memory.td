// Integer moves, loads and stores. Bytes and words are loaded by MOVZX, in Extending.td.

def MOV32rr : Move<"movl", GR32, GR32>;
def MOV64rr : Move<"movq", GR64, GR64>;

def MOV8rm  : Load<"movb", GR8>;
def MOV16rm : Load<"movw", GR16>;
def MOV32rm : Load<"movl", GR32>;
def MOV64rm : Load<"movq", GR64>;

def : Pat<(i32 (ld addr:$address)), (MOV32rm $address)>;
def : Pat<(i64 (ld addr:$address)), (MOV64rm $address)>;

def MOV8mr  : Store<"movb", GR8>;
def MOV16mr : Store<"movw", GR16>;
def MOV32mr : Store<"movl", GR32>;
def MOV64mr : Store<"movq", GR64>;

def MOV8mi    : Store<"movb", imm8,  "$$$src">;
def MOV16mi   : Store<"movw", imm16, "$$$src">;
def MOV32mi   : Store<"movl", imm32, "$$$src">;
def MOV64mi32 : Store<"movq", imm64, "$$$src">;

// Every load acquires and every store releases, so only the strongest stores need more.
def plain_store : PatFrag<(ops node:$value, node:$address), (st $value, $address),
                          (setne memory_ordering, SequentiallyConsistent)>;

multiclass PlainStores<IntSize w, Instruction MOVmr, Instruction MOVmi> {
  def : Pat<(plain_store w.Type:$src, addr:$address), (MOVmr $address, (w.Part $src))>;
  def : Pat<(plain_store w.Imm:$src, addr:$address), (MOVmi $address, $src)>;
}

defm : PlainStores<Byte, MOV8mr,  MOV8mi>;
defm : PlainStores<Word, MOV16mr, MOV16mi>;
defm : PlainStores<Long, MOV32mr, MOV32mi>;
defm : PlainStores<Quad, MOV64mr, MOV64mi32>;
