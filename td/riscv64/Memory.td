// Loads and stores, at a register plus a signed 12-bit offset.

class BaseAndOffset<RegisterClass reg, Operand range> : Operand<i64> {
  let MIOperandInfo = (ops reg:$base, range:$offset);
  let Meaning = (add $base, $offset);
  let Spellings = [Spelling<"$offset($base)">, AlsoRead<"($base)", (seteq $offset, 0)>];
}
def address : BaseAndOffset<GPR, simm12>;

def addr : ComplexPattern<i64, [Form<(add GPR:$base, simm12:$offset), (ops $base, $offset)>,
                                Form<(add frameindex:$base, simm12:$offset), (ops $base, $offset)>,
                                Form<(frameindex:$base), (ops $base, 0)>,
                                Form<(i64 GPR:$base), (ops $base, 0)>]>;

let mayLoad = true in
class Load<string mnemonic, RegisterClass reg = GPR>
    : I<(outs reg:$rd), (ins address:$address), mnemonic, "$rd, $address">;

class Store<string mnemonic, ValueType type, RegisterClass reg = GPR>
    : I<(outs), (ins reg:$rs, address:$address), mnemonic, "$rs, $address",
        [(store type:$rs, addr:$address)]>;

multiclass IntegerAccess<string letter, ValueType type, int width = NoBits> {
  let hasEncoding = !ne(width, NoBits) in {
    def L#NAME : Load<"l"#letter>, LoadType<width, LOAD>, Gives<(sext (type (ld $address)))>,
                 SignExtends<type>;
    let Semantics = [(st type:$rs, $address)] in
    def S#NAME : Store<"s"#letter, type>, SType<width, STORE>;
    if !lt(type.Size, 64) then
    def L#NAME#U : Load<"l"#letter#"u">, LoadType<width, LOAD>, ZeroExtends<type.Size>,
                   Gives<(zext (type (ld $address)))> { let Inst{14} = 1; }
  }

  // A byte is most often wanted with zeros above it, and a word with its sign.
  def : Pat<(type (load addr:$address)),
            (!cast<Instruction>("L"#NAME#!if(!eq(type, i8), "U", "")) $address)>;
  def : Pat<(store (type 0), addr:$address), (!cast<Instruction>("S"#NAME) X0, $address)>;
  foreach to = !filter(wider, Integers, !gt(wider.Size, type.Size)) in {
    def : Pat<(to (sext (type (load addr:$address)))), (!cast<Instruction>("L"#NAME) $address)>;
    def : Pat<(to (zext (type (load addr:$address)))), (!cast<Instruction>("L"#NAME#"U") $address)>;
  }
}

defm B : IntegerAccess<"b", i8, 0b000>;
defm H : IntegerAccess<"h", i16, 0b001>;
defm W : IntegerAccess<"w", i32, 0b010>;
defm D : IntegerAccess<"d", i64, 0b011>;

def FLW : Load<"flw", FPR32>, LoadType<0b010, LOAD_FP>, Gives<(ld $address)>;
def FLD : Load<"fld", FPR64>, LoadType<0b011, LOAD_FP>, Gives<(ld $address)>;
let Semantics = [(st (raw_single $rs), $address)] in
def FSW : Store<"fsw", f32, FPR32>, SType<0b010, STORE_FP>;
let Semantics = [(st $rs, $address)] in
def FSD : Store<"fsd", f64, FPR64>, SType<0b011, STORE_FP>;
def : Pat<(f32 (load addr:$address)), (FLW $address)>;
def : Pat<(f64 (load addr:$address)), (FLD $address)>;
