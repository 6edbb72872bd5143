// Loads and stores, at a register plus a signed 12-bit offset.

def address : Operand<i64> {
  let MIOperandInfo = (ops GPR:$base, simm12:$offset);
  let Spellings = [Spelling<"$offset($base)">];
}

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

multiclass IntegerAccess<string letter, ValueType type> {
  def L#NAME : Load<"l"#letter>;
  def S#NAME : Store<"s"#letter, type>;
  def : Pat<(type (load addr:$address)), (!cast<Instruction>("L"#NAME) $address)>;
  def : Pat<(store (type 0), addr:$address), (!cast<Instruction>("S"#NAME) X0, $address)>;

  if !lt(type.Size, 64) then
  def L#NAME#U : Load<"l"#letter#"u">;
  foreach to = !filter(wider, Integers, !gt(wider.Size, type.Size)) in {
    def : Pat<(to (sext (type (load addr:$address)))), (!cast<Instruction>("L"#NAME) $address)>;
    def : Pat<(to (zext (type (load addr:$address)))), (!cast<Instruction>("L"#NAME#"U") $address)>;
  }
}

defm B : IntegerAccess<"b", i8>;
defm H : IntegerAccess<"h", i16>;
defm W : IntegerAccess<"w", i32>;
defm D : IntegerAccess<"d", i64>;

foreach p = Precisions in {
  def FL#p.SizeLetter : Load<"fl"#!tolower(p.SizeLetter), p.Reg>;
  def FS#p.SizeLetter : Store<"fs"#!tolower(p.SizeLetter), p.Type, p.Reg>;
  def : Pat<(p.Type (load addr:$address)), (!cast<Instruction>("FL"#p.SizeLetter) $address)>;
}
