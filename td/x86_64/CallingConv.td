// The System V convention. The front end has already classified each structure, and passes it as
// scalars or byval.

defvar ArgumentGR32 = [EDI, ESI, EDX, ECX, R8D, R9D];
defvar ArgumentGR64 = [RDI, RSI, RDX, RCX, R8, R9];
defvar ArgumentXMM = [XMM0, XMM1, XMM2, XMM3, XMM4, XMM5, XMM6, XMM7];

// A vector travels as a float that holds it, and a wide integer in 64-bit parts.
def CC_X86_64_Types : CallingConv<[
  CCIfType<[i1, i8, i16, i32], CCPromoteToType<i32>>,
  CCIfType<[i64], CCPromoteToType<i64>>,
  CCIfType<[i128], CCSplitToType<i64>>,
  CCIfVector<64, CCBitConvertToType<f64>>,
  CCIfVector<128, CCBitConvertToType<f128>>,
  CCIfVector<0, CCSplitToType<f128>>
]>;

def CC_X86_64_C : CallingConv<[
  CCIfByVal<CCPassByVal<8, 8>>,
  CCDelegateTo<CC_X86_64_Types>,
  CCIfType<[i32], CCAssignToReg<ArgumentGR32>>,
  // An i128 is never half on the stack. A register that it leaves serves a later argument.
  CCIfType<[i64], CCIfPart<CCAssignToRegBlock<ArgumentGR64>>>,
  CCIfPart<CCIfType<[i64], CCDelegateTo<CallingConv<[CCAlignStack<16>, CCAssignToStack<8, 8>]>>>>,
  CCIfType<[i64], CCAssignToReg<ArgumentGR64>>,
  CCIfType<[f16, f32, f64, f128], CCAssignToReg<ArgumentXMM>>,

  CCIfType<[i32, i64, f16, f32, f64], CCAssignToStack<8, 8>>,
  CCIfType<[f128], CCAssignToStack<16, 16>>
]>;

// C needs two registers of each kind. The others serve wider results of LLVM IR.
def RetCC_X86_64_C : CallingConv<[
  CCDelegateTo<CC_X86_64_Types>,
  CCIfType<[i32], CCAssignToReg<[EAX, EDX, ECX]>>,
  CCIfType<[i64], CCAssignToReg<[RAX, RDX, RCX]>>,
  CCIfType<[f16, f32, f64, f128], CCAssignToReg<[XMM0, XMM1, XMM2, XMM3]>>
]>;

let ReturnsSRet = true in
def : Convention<["ccc", "fastcc", "coldcc", "x86_64_sysvcc"], CC_X86_64_C, RetCC_X86_64_C>;

def CSR_64 : CalleeSavedRegs<(add RBX, R12, R13, R14, R15, RBP)>;

def GeneralSaveArea : SaveArea<ArgumentGR64, 8>;
def VectorSaveArea : SaveArea<ArgumentXMM, 16>;

def : Variadics<[GeneralSaveArea, VectorSaveArea], [
  VaOffsetFromStart<0, 4, GeneralSaveArea>, // gp_offset
  VaOffsetFromStart<4, 4, VectorSaveArea>,  // fp_offset
  VaStackArguments<8, 8>,                   // overflow_arg_area
  VaAreaStart<16, 8, GeneralSaveArea>       // reg_save_area
]> {
  let CountRegister = AL;
  let CountedArea = VectorSaveArea;
}
