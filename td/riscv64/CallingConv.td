// The lp64d calling convention.

defvar ArgumentX = [X10, X11, X12, X13, X14, X15, X16, X17];
defvar ArgumentF = [F10_F, F11_F, F12_F, F13_F, F14_F, F15_F, F16_F, F17_F];
defvar ArgumentD = [F10_D, F11_D, F12_D, F13_D, F14_D, F15_D, F16_D, F17_D];

// A named float takes a floating-point register while there is one, and then goes as an integer.
class InRegisters<list<Register> general, list<Register> single, list<Register> double>
    : CallingConv<[
  CCIfVector<0, CCSplitToLanes>,
  CCIfType<[f16], CCPadWithOnesToType<f32>>,
  CCIfArgFixed<CCIfType<[f32], CCAssignToReg<single>>>,
  CCIfArgFixed<CCIfType<[f64], CCAssignToReg<double>>>,
  CCIfType<[f32, f64], CCBitConvertToType<i64>>,
  CCIfType<[i128, f128], CCSplitToType<i64>>,
  // Even an unsigned word is sign-extended.
  CCIfLibraryCall<CCIfType<[i32], CCSignExtendToType<i64>>>,
  CCIfType<[i1, i8, i16, i32, i64], CCPromoteToType<i64>>,
  CCIfArgVarArg<CCIfPart<CCAlignRegs<general, 2>>>,
  CCAssignToReg<general>
]>;

def CC_RISCV : CallingConv<[
  CCIfWiderThan<128, CCPassIndirect<i64>>,
  CCDelegateTo<InRegisters<ArgumentX, ArgumentF, ArgumentD>>,
  CCIfPart<CCAlignStack<16>>,
  CCAssignToStack<8, 8>
]>;

def RetCC_RISCV : InRegisters<[X10, X11], [F10_F, F11_F], [F10_D, F11_D]>;

def : Convention<["ccc", "fastcc", "coldcc"], CC_RISCV, RetCC_RISCV>;

def CSR_LP64D : CalleeSavedRegs<(add X8, X9, (sequence "X%u", 18, 27),
                                     F8_D, F9_D, (sequence "F%u_D", 18, 27))>;

// A va_list is one pointer, which walks from the saved registers on into the stack arguments.
def GeneralSaveArea : SaveArea<ArgumentX, 8>;
let IsAdjacent = true in
def : Variadics<[GeneralSaveArea], [VaFirstUnnamed<0, 8, GeneralSaveArea>]>;
