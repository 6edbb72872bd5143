// The VEX prefix, which takes the place of REX, of a prefix in the opcode and of the bytes before
// the opcode's last. It also holds a third register, `vvvv`, and the vector's length.
//
//   C5   R  vvvv  L  pp                  where X, B and W are 0 and the opcode starts with 0F
//   C4   R  X  B  map   W  vvvv  L  pp   anywhere else
//
// R, X, B and vvvv are stored inverted. `pp` is the prefix: none, 66, F3 or F2. `map` is 1 for 0F,
// 2 for 0F 38 and 3 for 0F 3A.
//
// An instruction says what Intel's manual does, with a further parent from here:
//
//   VEX.128.66.0F.WIG FE /r     VPADDD xmm1, xmm2, xmm3/m128     EncRVM<0x660FFE>, VEX128
//   VEX.256.66.0F3A.W1 00 /r ib VPERMQ ymm1, ymm2/m256, imm8     EncRMI<0x660F3A00, Quad>, VEX256
//   VEX.LZ.F2.0F3A.W0 F0 /r ib  RORX r32, r/m32, imm8            EncRMI<0xF20F3AF0>, VEX128
//
// Quad sets W. An encoding with a V is VEX128 unless it says otherwise.

class VEXOfLength<int bits_> { int VEXLength = bits_; }
class VEX128 : VEXOfLength<128>;
class VEX256 : VEXOfLength<256>;

// Which fields the instruction has. The prefix holds ones in place of the others.
class VEXFields<bit reg, bit vvvv, bit rm, bit address> {
  bit HasReg = reg;
  bit HasVvvv = vvvv;
  bit HasRM = rm;
  bit HasAddress = address;
  // Whether X or B is set.
  dag IsExtended = !cond(address : (any_of (bit_field $address, 16, 2)),
                         rm      : (any_of (setge $rm, 8)),
                         true    : (any_of));
}

class VEXPiece<dag guard> : EncodingPiece<guard> {
  bits<4> reg;
  bits<4> vvvv;
  bits<4> rm;
  bits<64> address;
}

class ShortVEX<dag guard, VEXFields has, bits<2> pp, bit isLong> : VEXPiece<guard> {
  field bits<16> Inst;
  let Inst{7-0} = 0xC5;
  let Inst{10-8} = {isLong, pp};
  let Inst{14-11} = !if(has.HasVvvv, vvvv, 0b1111);
  let Inst{15} = !if(has.HasReg, reg{3}, 0b1);
  let Inverted = 0xF800;
}

class LongVEX<dag guard, VEXFields has, bits<2> pp, bit isLong, bits<5> map, bit w>
    : VEXPiece<guard> {
  field bits<24> Inst;
  let Inst{7-0} = 0xC4;
  let Inst{12-8} = map;
  let Inst{13} = !cond(has.HasAddress : address{16}, has.HasRM : rm{3}, true : 0b1);
  let Inst{14} = !if(has.HasAddress, address{17}, 0b1);
  let Inst{15} = !if(has.HasReg, reg{3}, 0b1);
  let Inst{18-16} = {isLong, pp};
  let Inst{22-19} = !if(has.HasVvvv, vvvv, 0b1111);
  let Inst{23} = w;
  let Inverted = 0x78E000;
}

// `prefixes` and `escapes` are the opcode's bytes before its last.
class VEXFor<list<int> prefixes, list<int> escapes, bit w, int length, VEXFields has> {
  defvar pp = !if(!empty(prefixes), 0,
                  !cond(!eq(prefixes[0], 0x66) : 1, !eq(prefixes[0], 0xF3) : 2, true : 3));
  defvar map = !if(!lt(!size(escapes), 2), 1, !if(!eq(escapes[1], 0x38), 2, 3));
  defvar isLong = !eq(length, 256);
  list<EncodingPiece> Pieces = !cond(
      !or(w, !ne(map, 1))    : [LongVEX<(all_of), has, pp, isLong, map, w>],
      !empty(has.IsExtended) : [ShortVEX<(all_of), has, pp, isLong>],
      true                   : [ShortVEX<(none_of has.IsExtended), has, pp, isLong>,
                                LongVEX<has.IsExtended, has, pp, isLong, map, w>]);
}

// A fourth register, in the upper half of a last byte: the manual's /is4.
def RegisterInImmediate : BytePiece {
  bits<4> is4;
  let Inst = {is4, 0b0000};
}
