// Copies. There are no spills: a function that runs out of registers is refused.

def : Copy<SReg_32, SReg_32, [(S_MOV_B32 $dst, $src)]>;
def : Copy<SReg_64, SReg_64, [(S_MOV_B64 $dst, $src)]>;
def : Copy<VGPR_32, VS_32, [(V_MOV_B32_e32 $dst, $src)]>;

// Two vector pairs may overlap by one register, so this reads the whole pair before it writes.
def : Copy<VReg_64, VS_64, [(V_LSHLREV_B64_e64 $dst, 0, $src)]>;

// So whatever is computed from a vector register or a mask stays in the vector unit, uniform or not.
def : NoCopy<SReg_32, VGPR_32, "the lanes may hold different values">;
def : NoCopy<SReg_64, VReg_64, "the lanes may hold different values">;
def : NoCopy<SReg_32, SReg_1, "the lanes may hold different values">;

// Between a mask and the lowest bit of a register. None of these touches SCC, which may be live.
def lowest_bits : OutPatFrag<(ops node:$a), (V_CMP_NE_U32_e64 0, (V_AND_B32_e64 1, $a))>;
def : Pat<(copy_to_bank (i1 VGPR_32:$a)), (lowest_bits $a)>;
def : Pat<(copy_to_bank (i1 SReg_32:$a)), (lowest_bits (V_MOV_B32_e32 $a))>;
def : Pat<(copy_to_bank SReg_1:$mask), (V_CNDMASK_B32_e64 0, 1, $mask)>;
