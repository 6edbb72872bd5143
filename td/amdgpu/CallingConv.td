// LLVM's convention for callable functions. Everything travels in 32-bit registers.

// s0 to s3 describe the private memory, and s4 to s15 bring the kernel's implicit inputs.
defvar ScratchDescriptor = SGPRs<!range(4)>.List;
defvar ArgumentSGPRs = SGPRs<!range(16, 30)>.List;
// v31 brings the work-item's id, but can return a value.
defvar ArgumentVGPRs = VGPRs<!range(31)>.List;
defvar ResultVGPRs = VGPRs<!range(32)>.List;

// Every other run of eight is the caller's. So are the return address and the stack registers, from
// s30 on.
defvar CalleeSavedSGPRs = SGPRs<!filter(n, !range(30, 102), !or(!lt(n, 40), !eq(!and(n, 8), 0)))>.List;
defvar CalleeSavedVGPRs = VGPRs<!filter(n, !range(40, 256), !ne(!and(n, 8), 0))>.List;

def CC_AMDGPU_Types : CallingConv<[
  // Two 16-bit lanes share a register. Narrower ones each get their own.
  CCIfLaneType<[i1, i8], CCSplitToLanes>,
  CCIfWiderThan<32, CCSplitToType<i32>>,
  CCIfVector<32, CCBitConvertToType<i32>>,
  CCIfType<[f16, f32], CCBitConvertToType<i32>>,
  CCPromoteToType<i32>
]>;

def CC_AMDGPU_Func : CallingConv<[
  CCDelegateTo<CC_AMDGPU_Types>,
  CCIfInReg<CCAssignToReg<ArgumentSGPRs>>,
  CCAssignToReg<ArgumentVGPRs>
]>;

def RetCC_AMDGPU_Func : CallingConv<[
  CCDelegateTo<CC_AMDGPU_Types>,
  CCAssignToReg<ResultVGPRs>
]>;

def : Convention<["ccc", "fastcc", "coldcc"], CC_AMDGPU_Func, RetCC_AMDGPU_Func>;
