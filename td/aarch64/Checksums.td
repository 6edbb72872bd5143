// CRC-32 and CRC-32C: $a is the checksum so far, and the low bits of $b are the next data.

def FeatureCRC : SubtargetFeature<"crc", "The CRC32 instructions">;
def HasCRC : Has<FeatureCRC>;

class Checksum<string mnemonic, Intrinsic intrinsic, int size, bit isCastagnoli>
    : I<(outs GPR32:$dst), (ins GPR32:$a, !if(!eq(size, 64), GPR64, GPR32):$b), mnemonic,
        "$dst, $a, $b", [(set GPR32:$dst, (intrinsic $a, $b))]>,
      TwoSourceBits<!if(!eq(size, 64), Doubleword, Word),
                    !or(0b010000, !shl(isCastagnoli, 2), !logtwo(!div(size, 8)))> {
  let Predicates = [HasCRC];
  let Semantics = [(set $dst, ReflectedCRC32<!if(isCastagnoli, 0x82F63B78, 0xEDB88320), size,
                                             (i32 $a), (bit_field $b, 0, size)>.Next)];
}

foreach name = ["crc32", "crc32c"] in {
  foreach letter = ["b", "h", "w"] in
  def int_aarch64_#name#letter : Intrinsic<[i32], [i32, i32], [IntrNoMem]>;
  def int_aarch64_#name#x : Intrinsic<[i32], [i32, i64], [IntrNoMem]>;
}

def CRC32Brr  : Checksum<"crc32b",  int_aarch64_crc32b,   8, false>;
def CRC32Hrr  : Checksum<"crc32h",  int_aarch64_crc32h,  16, false>;
def CRC32Wrr  : Checksum<"crc32w",  int_aarch64_crc32w,  32, false>;
def CRC32Xrr  : Checksum<"crc32x",  int_aarch64_crc32x,  64, false>;
def CRC32CBrr : Checksum<"crc32cb", int_aarch64_crc32cb,  8, true>;
def CRC32CHrr : Checksum<"crc32ch", int_aarch64_crc32ch, 16, true>;
def CRC32CWrr : Checksum<"crc32cw", int_aarch64_crc32cw, 32, true>;
def CRC32CXrr : Checksum<"crc32cx", int_aarch64_crc32cx, 64, true>;
