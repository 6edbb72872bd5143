// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

foreach n = 0...1 in def A#n : Register<"a"#n>;
def Accumulator : RegisterClass<"AArch64", [i64], 64, (add A0, A1)>;
def MOVA : I<(outs Accumulator:$dst), (ins Accumulator:$src), "mova", "$dst, $src">;
def MTA : I<(outs Accumulator:$dst), (ins GPR64:$src), "mta", "$dst, $src">;
def MFA : I<(outs GPR64:$dst), (ins Accumulator:$src), "mfa", "$dst, $src">;
let mayStore = true in
def STA : I<(outs), (ins Accumulator:$src, address_simm9:$at), "sta", "$src, $at">;
let mayLoad = true in
def LDA : I<(outs Accumulator:$dst), (ins address_simm9:$at), "lda", "$dst, $at">;

// CHECK: error: no Copy takes Accumulator to GPR64, but a 64-bit value can be made in the bank acc and used in gpr [copy-missing]
// CHECK: note: add 'def : Copy<GPR64, Accumulator, [steps]>;'
// CHECK: [[@LINE+1]]:5: error: no Copy takes GPR64 to Accumulator when FeatureTaggedGlobals is off
def AccumulatorBank : RegisterBank<"acc", [Accumulator]>;

def : Copy<Accumulator, Accumulator, [(MOVA $dst, $src)]>;
def : Copy<Accumulator, GPR64, [(MTA $dst, $src)]>, Requires<[HasTaggedGlobals]>;
def : NoCopy<Accumulator, FPR64, "no float is accumulated">;
def : NoCopy<FPR64, Accumulator, "no float is accumulated">;
if !not(Fault) then {
  def : Copy<Accumulator, GPR64, [(MTA $dst, $src)]>, Requires<[Not<HasTaggedGlobals>]>;
  def : Copy<GPR64, Accumulator, [(MFA $dst, $src)]>;
  def : Spill<Accumulator, (STA $reg, $slot, 0), (LDA $reg, $slot, 0)>;
}

// CHECK: [[@LINE+2]]:1: error: no Copy takes CCR to GPR32, but it has the step (COPY $dst, $flags)
def Read : Pseudo<(outs GPR32:$dst), (ins !if(Fault, CCR, GPR32):$flags), []>;
def : Expansion<Read, [(COPY $dst, $flags)]>;

// CHECK: [[@LINE+1]]:5: error: no Copy takes GPR32 to NZCV, but InFlags passes i32 in NZCV, and a 32-bit value can be in the bank gpr
def InFlags : CallingConv<[CCIfType<[i32], CCAssignToReg<[!if(Fault, NZCV, W0)]>>,
                           CCIfType<[i32], CCAssignToStack<4, 4>>]>;
def : Convention<["flags"], InFlags, InFlags>;
// CHECK-COUNT-2: error: no Copy takes {{.*}}, but InFlags passes i32 in NZCV
// CHECK: error: no Spill stores and reloads Accumulator, but AccumulatorBank puts values there
