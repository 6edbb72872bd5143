// The bytes that instructions are made of, in their order:
//
//   segment   67   66, F0, F2, F3   REX   0F   opcode   ModRM   SIB   displacement   immediate
//
// Encodings.td puts them together. Their fields are:
//
//   reg        a register, in ModRM's middle
//   rm         a register, in the lowest bits of ModRM or of the opcode
//   address    memory in place of `rm`, as MemoryOperand.td lays it out
//   vvvv, is4  the further registers of VEX.td
//   imm, cond  a number or a distance, and a condition

class BytePiece<dag guard = (all_of)> : EncodingPiece<guard> { field bits<8> Inst; }
class FixedByte<int value> : BytePiece { let Inst = value; }

// Prefixes

def SegmentPrefix : BytePiece<(bit_field $address, 18, 1)> {
  bits<64> address;
  let Inst = {0b0110010, address{19}}; // 64 or 65
}

// `w` asks for 64 bits. The rest are the fourth bits of the registers, for each field that it has.
class REX<dag guard, bit w, bit hasReg, bit hasRM, bit hasAddress> : BytePiece<guard> {
  bits<4> reg;
  bits<4> rm;
  bits<64> address;
  let Inst{7-3} = {0b0100, w};
  let Inst{2} = !if(hasReg, reg{3}, 0b0);
  let Inst{1} = !if(hasAddress, address{17}, 0b0);
  let Inst{0} = !cond(hasAddress : address{16}, hasRM : rm{3}, true : 0b0);
}

// Opcodes that hold an operand

class OpcodePlusRegister<bits<8> opcode> : BytePiece {
  bits<4> rm;
  let Inst = {opcode{7-3}, rm{2-0}};
}

class OpcodePlusCondition<bits<8> opcode> : BytePiece {
  bits<4> cond;
  let Inst = {opcode{7-4}, cond};
}

// ModRM, and what follows it for memory

// Unless it is negative, `digit` is more of the opcode, in place of `reg`.
class ModRM<int digit> : BytePiece {
  bits<4> reg;
  let Inst{5-3} = !if(!lt(digit, 0), reg{2-0}, !cast<bits<3>>(digit));
}

class RegisterModRM<int digit> : ModRM<digit> {
  bits<4> rm;
  let Inst{7-6} = 0b11;
  let Inst{2-0} = rm{2-0};
}

class MemoryModRM<int digit> : ModRM<digit> {
  bits<64> address;
  let Inst{7-6} = address{7-6};
  let Inst{2-0} = address{2-0};
}

def SIB : BytePiece<(has_sib $address)> {
  bits<64> address;
  let Inst = address{15-8};
}

def Disp8 : BytePiece<(has_disp8 $address)> {
  bits<64> address;
  let Inst = address{39-32};
}

class Disp32<dag guard, list<Fixup> fixups> : EncodingPiece<guard> {
  bits<64> address;
  field bits<32> Inst = address{63-32};
  let Fixups = fixups;
}

def AbsoluteDisp32 : Disp32<(any_of (has_disp32 $address), (has_no_base $address)),
                            [Fixup<"address", R_X86_64_32S>,
                             Fixup<"address", R_X86_64_TPOFF32, tpoff>,
                             Fixup<"address", R_X86_64_DTPOFF32, dtpoff>,
                             Fixup<"address", R_X86_64_GOT32, got>]>;

// RIP is the address of the next instruction.
let CountsFromEnd = true in
class RIPFixup<string name, ELFRelocation relocation, Relocation modifier = NoModifier>
    : Fixup<name, relocation, modifier>;

class RelativeDisp32<ELFRelocation ofGOTEntry, dag guard = (is_rip_relative $address)>
    : Disp32<guard, [RIPFixup<"address", R_X86_64_PC32>,
                     RIPFixup<"address", ofGOTEntry, gotpcrel>,
                     RIPFixup<"address", R_X86_64_PLT32, plt>,
                     RIPFixup<"address", R_X86_64_GOTTPOFF, gottpoff>,
                     RIPFixup<"address", R_X86_64_TLSGD, tlsgd>,
                     RIPFixup<"address", R_X86_64_TLSLD, tlsld>]>;

// Immediates

class ImmediatePiece<list<Fixup> fixups> : EncodingPiece { let Fixups = fixups; }

class Imm8<list<Fixup> fixups = []> : ImmediatePiece<fixups> {
  bits<8> imm;
  field bits<8> Inst = imm;
}
class Imm16<list<Fixup> fixups> : ImmediatePiece<fixups> {
  bits<16> imm;
  field bits<16> Inst = imm;
}
class Imm32<list<Fixup> fixups> : ImmediatePiece<fixups> {
  bits<32> imm;
  field bits<32> Inst = imm;
}
class Imm64<list<Fixup> fixups> : ImmediatePiece<fixups> {
  bits<64> imm;
  field bits<64> Inst = imm;
}

// The piece for an operand of that type. One that is cut to a byte holds no symbol, so a symbol
// keeps an instruction in its long form.
class ImmediateOf<Operand type> {
  defvar size = !if(type.Bits, type.Bits, type.Type.Size);
  defvar others32 = [Fixup<"imm", R_X86_64_TPOFF32, tpoff>,
                     Fixup<"imm", R_X86_64_DTPOFF32, dtpoff>];

  EncodingPiece Piece = !cond(
      !eq(type, imm8)     : Imm8<[Fixup<"imm", R_X86_64_8>]>,
      !le(size, 8)        : Imm8<>,
      !eq(size, 16)       : Imm16<[Fixup<"imm", R_X86_64_16>]>,
      !isa<Near>(type)    : Imm32<[RIPFixup<"imm", R_X86_64_PLT32>,
                                   RIPFixup<"imm", R_X86_64_PLT32, plt>]>,
      !eq(type.Type, i32) : Imm32<[Fixup<"imm", R_X86_64_32>] # others32>,
      !eq(size, 32)       : Imm32<[Fixup<"imm", R_X86_64_32S>] # others32>,
      true                : Imm64<[Fixup<"imm", R_X86_64_64>,
                                   Fixup<"imm", R_X86_64_TPOFF64, tpoff>,
                                   Fixup<"imm", R_X86_64_DTPOFF64, dtpoff>,
                                   Fixup<"imm", R_X86_64_GOT64, got>,
                                   Fixup<"imm", R_X86_64_GOTOFF64, gotoff>,
                                   Fixup<"imm", R_X86_64_PLTOFF64, pltoff>]>);
}
