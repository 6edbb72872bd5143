// Zbc: carry-less multiplication, which adds the partial products with xor.

def FeatureZbc : SubtargetFeature<"zbc", "Carry-less multiplication">;
def HasZbc : Has<FeatureZbc>;

foreach name = ["clmul", "clmulh", "clmulr"] in
def int_riscv_#name
    : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<0>, LLVMMatchType<0>], [IntrNoMem]>;

// The 64 bits of the product from `first` up.
class CarrylessProduct<int first> : Gives<
    !dag(xor, !foreach(n, !range(!if(!eq(first, 64), 1, 0), 64),
                       (select (bit_field $rs2, n, 1),
                               !if(first, (srl $rs1, !sub(first, n)), (shl $rs1, n)), 0)), ?)>;

let Predicates = [HasZbc] in {
  def CLMUL  : Binary<"clmul", (int_riscv_clmul (word_or_whole $rs1), $rs2)>,
               RType<0b0000101, 0b001, OP>, CarrylessProduct<0>;
  def CLMULR : RegReg<"clmulr", int_riscv_clmulr>, RType<0b0000101, 0b010, OP>,
               CarrylessProduct<63>;
  def CLMULH : RegReg<"clmulh", int_riscv_clmulh>, RType<0b0000101, 0b011, OP>,
               CarrylessProduct<64>;
}
