// The description's classes give no bits unless they are asked to, in either of two spellings.

// RUN: tdgen --check -I %td/riscv64 %s 2>&1 | not grep .

include "RISCV.td"

def FeatureOwn : SubtargetFeature<"own", "A vendor's instructions">;

let Predicates = [Has<FeatureOwn>], AddedComplexity = 5 in {
  // With bits, these would decode as the standard ones do, or have unset ones.
  defm OWN_ADD : FloatBinary<"own.add", fadd>;
  defm OWN_AMO : Update<"own.amo", atomic_load_add>;
  defm OWN_CVT : Conversions<"X", i64, fp_to_sint, sint_to_fp>;
  defm OWN_W : WordRegReg<"own.w", add>;
  defm Q : IntegerAccess<"q", i16>;

  def OWN_I : RegImm<"own.i", add, simm12>, IType<0b001, CUSTOM_0>;
  def OWN_R : Binary<"own.r", (add (shl i64:$rs1, 9), i64:$rs2)> {
    bits<5> rd;
    bits<5> rs1;
    bits<5> rs2;
    field bits<32> Inst = {0b0000000, rs2, rs1, 0b000, rd, 0b0001011};
  }
}
