// CRC-32C: $a is the checksum so far, and $b the next data.

def FeatureCRC32 : SubtargetFeature<"crc32", "The CRC32 instruction">;
def HasCRC32 : Has<FeatureCRC32>;

class Castagnoli<IntSize w, dag sum, dag data> : ReflectedCRC32<0x82F63B78, w.Bits, sum, data>;
class Checksum<IntSize w, ValueType type>
    : Gives<(ins i32:$x, $y), (type (zext Castagnoli<w, (i32 $x), (w.Type $y)>.Next))>;

multiclass ChecksumForms<IntSize w, RegisterClass sum, Intrinsic intrinsic> {
  let Predicates = [HasCRC32], Performs = Checksum<w, sum.RegTypes[0]>, extendsResult = true in {
    def r#w.Bits : InPlace<"crc32"#w.Suffix, sum, (ins w.Reg:$b), "$b, $dst">,
                   EncRM<0xF20F38F1, w>;
    def m#w.Bits : InPlaceRM<"crc32"#w.Suffix, sum>, EncRM<0xF20F38F1, w>;
  }
  let Predicates = [HasCRC32] in {
    def : Pat<(intrinsic sum:$a, w.Type:$b), (!cast<Instruction>(NAME#"r"#w.Bits) $a, (w.Part $b))>;
    def : Pat<(intrinsic sum:$a, (load addr:$b)), (!cast<Instruction>(NAME#"m"#w.Bits) $a, $b)>;
  }
}

class ChecksumIntrinsic<IntSize w, RegisterClass sum>
    : Intrinsic<sum.RegTypes, sum.RegTypes # [w.Type], [IntrNoMem]> {
  let Meaning = (zext Castagnoli<w, (i32 (trunc $a)), (w.Type $b)>.Next);
}
def int_x86_sse42_crc32_32_8  : ChecksumIntrinsic<Byte, GR32>;
def int_x86_sse42_crc32_32_16 : ChecksumIntrinsic<Word, GR32>;
def int_x86_sse42_crc32_32_32 : ChecksumIntrinsic<Long, GR32>;
def int_x86_sse42_crc32_64_64 : ChecksumIntrinsic<Quad, GR64>;

defm CRC32r32 : ChecksumForms<Byte, GR32, int_x86_sse42_crc32_32_8>;  // CRC32r32r8, CRC32r32m8
defm CRC32r32 : ChecksumForms<Word, GR32, int_x86_sse42_crc32_32_16>;
defm CRC32r32 : ChecksumForms<Long, GR32, int_x86_sse42_crc32_32_32>;
defm CRC32r64 : ChecksumForms<Quad, GR64, int_x86_sse42_crc32_64_64>;
