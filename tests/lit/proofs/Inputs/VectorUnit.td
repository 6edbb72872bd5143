// A small vector unit beside RISC-V, with registers of 128 bits.

include "RISCV.td"

foreach n = 0...7 in def V#n : Register<"v"#n>;
def VR : RegisterClass<"RISCV", [v4i32, v16i8, v8i16, v2i64, v4f32, v2f64], 128, (sequence "V%u", 0, 7)>;
def VectorBank : RegisterBank<"vb", [VR]>;

def lane2 : UImm<i32, 2>;
def byte : UImm<i32, 8>;

class VUnary<string name, list<dag> pattern = []> : I<(outs VR:$d), (ins VR:$a), name, "$d, $a", pattern>;
class VBinary<string name, list<dag> pattern = []>
    : I<(outs VR:$d), (ins VR:$a, VR:$b), name, "$d, $a, $b", pattern>;
class VWithByte<string name, list<dag> pattern = []>
    : I<(outs VR:$d), (ins VR:$a, byte:$n), name, "$d, $a, $n", pattern>;
class VEach<string name, SDPatternOperator op, ValueType type>
    : VBinary<name, [(set VR:$d, (op type:$a, type:$b))]>;

def interleave_low : LaneOrder<2, (add (srl $i, 1), (mul (and $i, 1), $n))>;
def choose_words   : LaneOrder<1, (bit_field $x, (mul $i, 2), 2)>;

def VLOAD  : I<(outs VR:$d), (ins GPR:$p, simm12:$o), "vload", "$d, ${o}(${p})"> {
  let Semantics = [(set $d, (ld (add $p, $o)))];
}
def VSTORE : I<(outs), (ins VR:$v, GPR:$p, simm12:$o), "vstore", "$v, ${o}(${p})"> {
  let Semantics = [(st $v, (add $p, $o))];
}
def VFROM : I<(outs VR:$d), (ins GPR:$a), "vfrom", "$d, $a"> { let Semantics = [(set $d, (zext $a))]; }
def VTO   : I<(outs GPR:$d), (ins VR:$a), "vto", "$d, $a"> { let Semantics = [(set $d, i64:$a)]; }
def VONES : I<(outs VR:$d), (ins), "vones", "$d", [(set VR:$d, (v4i32 -1))]>;

def VAND  : VEach<"vand", and, v4i32>;
def VOR   : VEach<"vor", or, v4i32>;
def VXOR  : VEach<"vxor", xor, v4i32>;
def VADDB : VEach<"vaddb", add, v16i8>;
def VADDW : VEach<"vaddw", add, v4i32>;
def VSUBW : VEach<"vsubw", sub, v4i32>;
def VADDS : VEach<"vadds", fadd, v4f32>;
def VGTW  : VEach<"vgtw", setgt, v4i32>;
def VZIPW : VEach<"vzipw", interleave_low, v4i32>;
def VSHUFW : VWithByte<"vshufw", [(set VR:$d, (v4i32 (choose_words VR:$a, byte:$n)))]>;

// Those whose Semantics say more than a Pattern could.

def VSRLW : VWithByte<"vsrlw", [(set VR:$d, (srl v4i32:$a, byte:$n))]> {
  let Semantics = [(set $d, (select (setult $n, 32), (srl v4i32:$a, $n), 0))];
}
def VMULEVEN : VBinary<"vmuleven"> {
  let Semantics = [(set $d, (mul (and v2i64:$a, 0xFFFFFFFF), (and v2i64:$b, 0xFFFFFFFF)))];
}
def VMULHH : VBinary<"vmulhh", [(set VR:$d, (mulhs v8i16:$a, v8i16:$b))]> {
  let Semantics = [(set $d, (v8i16 (each_lane (trunc (srl (mul (i32 (sext v8i16:$a)), (sext v8i16:$b)), 16)))))];
}
def VADDPAIRS : VUnary<"vaddpairs"> {
  let Semantics = [(set $d, (each_lane $i, (add (extractelt v4i32:$a, (and (mul $i, 2), 3)),
                                                (extractelt v4i32:$a, (and (add (mul $i, 2), 1), 3)))))];
}
def VTABLE : VBinary<"vtable", [(set VR:$d, (look_up_lanes v16i8:$a, v16i8:$b))]> {
  let Semantics = [(set $d, (each_lane $i,
      (select (setlt (extractelt v16i8:$b, $i), 0), 0,
              (extractelt v16i8:$a, (and (extractelt v16i8:$b, $i), 15)))))];
}
def VWIDENB : VUnary<"vwidenb", [(set VR:$d, (v8i16 (sext v16i8:$a)))]> {
  let Semantics = [(set $d, (v8i16 (sext v8i8:$a)))];
}
def VMINS : VBinary<"vmins"> {
  let Semantics = [(set $d, (vselect (fcmp v4f32:$a, $b, SETOLT), $a, $b))];
}
def VNARROWD : VUnary<"vnarrowd", [(set VR:$d, (v4f32 (fpround v2f64:$a)))]> {
  let Semantics = [(set $d, (concat_vectors (v2f32 (fpround v2f64:$a)), 0))];
}

def : Copy<VR, VR, [(VOR $dst, $src, $src)]>;
def : Copy<VR, GPR, [(VFROM $dst, $src)]>;
def : Copy<GPR, VR, [(VTO $dst, $src)]>;
def : Spill<VR, (VSTORE $reg, $slot, 0), (VLOAD $reg, $slot, 0)>;

#ifndef WITHOUT_ACCESSES
def : Pat<(v4i32 (load i64:$p)), (VLOAD $p, 0)>;
def : Pat<(store v4i32:$v, i64:$p), (VSTORE $v, $p, 0)>;
#endif
