// The Procedure Call Standard for the Arm 64-bit Architecture, as Linux uses it.

defvar ArgumentW = [W0, W1, W2, W3, W4, W5, W6, W7];
defvar ArgumentX = [X0, X1, X2, X3, X4, X5, X6, X7];
defvar ArgumentH = [H0, H1, H2, H3, H4, H5, H6, H7];
defvar ArgumentS = [S0, S1, S2, S3, S4, S5, S6, S7];
defvar ArgumentD = [D0, D1, D2, D3, D4, D5, D6, D7];
defvar ArgumentQ = [Q0, Q1, Q2, Q3, Q4, Q5, Q6, Q7];

// A vector travels as the float of its size, and a wide integer in 64-bit parts.
def CC_AArch64_Types : CallingConv<[
  CCIfType<[i1], CCIfNotExtend<CCZeroExtendToType<i32>>>,
  CCIfType<[i1, i8, i16, i32], CCPromoteToType<i32>>,
  CCIfType<[i64], CCPromoteToType<i64>>,
  CCIfType<[i128], CCSplitToType<i64>>,
  // The standard has no vectors of under 64 bits. This is what LLVM does with them.
  CCWidenLanes<64>,
  CCIfVector<64, CCBitConvertToType<f64>>,
  CCIfVector<128, CCBitConvertToType<f128>>,
  CCIfVector<0, CCSplitToType<f128>>
]>;

// An array is a small structure, or a homogeneous aggregate of floats. It lies in registers or on
// the stack as a whole, and after one on the stack nothing of its kind goes in a register.
def CC_AArch64_Registers : CallingConv<[
  CCIfType<[i32], CCAssignToRegBlock<ArgumentW, true>>,
  CCIfType<[i64], CCAssignToRegBlock<ArgumentX, true>>,
  CCIfType<[f16], CCAssignToRegBlock<ArgumentH, true>>,
  CCIfType<[f32], CCAssignToRegBlock<ArgumentS, true>>,
  CCIfType<[f64], CCAssignToRegBlock<ArgumentD, true>>,
  CCIfType<[f128], CCAssignToRegBlock<ArgumentQ, true>>
]>;

def CC_AArch64_AAPCS : CallingConv<[
  CCIfByVal<CCPassByVal<8, 8>>,
  CCIfSRet<CCIfType<[i64], CCAssignToReg<[X8]>>>,
  CCDelegateTo<CC_AArch64_Types>,
  // An i128 starts at an even register, or at a multiple of 16 on the stack.
  CCIfPart<CCIfType<[i64], CCAlignRegs<ArgumentX, 2>>>,
  CCIfPart<CCAlignStack<16>>,
  CCDelegateTo<CC_AArch64_Registers>,

  // An array's members stay as close together as in memory.
  CCAlignStack<8>,
  CCIfConsecutiveRegs<CCAssignToStack<0, 0>>,
  CCIfType<[i32, i64, f16, f32, f64], CCAssignToStack<8, 8>>,
  CCIfType<[f128], CCAssignToStack<16, 16>>
]>;

def RetCC_AArch64_AAPCS : CallingConv<[
  CCDelegateTo<CC_AArch64_Types>,
  CCDelegateTo<CC_AArch64_Registers>
]>;

def : Convention<["ccc", "fastcc", "coldcc"], CC_AArch64_AAPCS, RetCC_AArch64_AAPCS>;

// Only the low halves of V8 to V15 are kept.
def CSR_AArch64_AAPCS
    : CalleeSavedRegs<(add (sequence "X%u", 19, 28), FP, (sequence "D%u", 8, 15))>;

def GeneralSaveArea : SaveArea<ArgumentX, 8>;
def VectorSaveArea : SaveArea<ArgumentQ, 16>;

def : Variadics<[GeneralSaveArea, VectorSaveArea], [
  VaStackArguments<0, 8>,                  // __stack
  VaAreaEnd<8, 8, GeneralSaveArea>,        // __gr_top
  VaAreaEnd<16, 8, VectorSaveArea>,        // __vr_top
  VaOffsetFromEnd<24, 4, GeneralSaveArea>, // __gr_offs
  VaOffsetFromEnd<28, 4, VectorSaveArea>   // __vr_offs
]>;
