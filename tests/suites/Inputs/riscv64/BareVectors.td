// The least that keeps vectors in registers: a load, a store and one operation. Nothing moves a lane,
// and no copy leads to the other registers.

include "RISCV.td"

foreach n = 1...6 in
def V#n : Register<"v"#n>;
def VR : RegisterClass<"RISCV", [v4i32], 128, (sequence "V%u", 1, 6)>;
def VectorBank : RegisterBank<"vrb", [VR]>;

// Each instruction first says which lanes it means.
class Lanewise<dag results, dag inputs, string lanes, string text, list<dag> pattern = []>
    : I<results, inputs, "vsetivli zero, "#lanes#", m1, ta, ma\n"#text, "", pattern> {
  let Size = 12;
}

// The first line makes the address, in a register that nothing else uses between instructions.
let mayLoad = true, Defs = [X31] in
def VLOAD : Lanewise<(outs VR:$v), (ins GPR:$base, simm12:$offset), "16, e8",
                     "addi t6, $base, $offset\nvle8.v $v, (t6)">;
let mayStore = true, Defs = [X31] in
def VSTORE : Lanewise<(outs), (ins VR:$v, GPR:$base, simm12:$offset), "16, e8",
                      "addi t6, $base, $offset\nvse8.v $v, (t6)">;
def VMOVE : Lanewise<(outs VR:$to), (ins VR:$from), "16, e8", "vmv.v.v $to, $from">;
def VADDW : Lanewise<(outs VR:$sum), (ins VR:$a, VR:$b), "4, e32", "vadd.vv $sum, $a, $b",
                     [(set VR:$sum, (add v4i32:$a, v4i32:$b))]>;

def : Pat<(v4i32 (load addr:$address)), (VLOAD $address)>;
def : Pat<(store v4i32:$v, addr:$address), (VSTORE $v, $address)>;
def : Copy<VR, VR, [(VMOVE $dst, $src)]>;
def : Spill<VR, (VSTORE $reg, $slot, 0), (VLOAD $reg, $slot, 0)>;
foreach other = [GPR, FPR32, FPR64] in {
  def : NoCopy<VR, other, "lanes go through memory">;
  def : NoCopy<other, VR, "lanes go through memory">;
}
