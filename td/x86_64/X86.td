// x86-64 on Linux (System V): the integer instructions and scalar SSE2, in AT&T syntax.

include "tdgen/Target.td"

def FeaturePOPCNT : SubtargetFeature<"popcnt", "The POPCNT instruction">;
def FeatureLZCNT : SubtargetFeature<"lzcnt", "The LZCNT instruction">;
def FeatureBMI : SubtargetFeature<"bmi", "TZCNT and ANDN">;

def HasPOPCNT : Has<FeaturePOPCNT>;
def HasLZCNT : Has<FeatureLZCNT>;
def HasBMI : Has<FeatureBMI>;

include "Registers.td"
include "Operands.td"
include "Formats.td"
include "Constants.td"
include "Addresses.td"
include "Memory.td"
include "Integer.td"
include "Bits.td"
include "Float.td"
include "Conditions.td"
include "Control.td"
include "Atomics.td"
include "Copies.td"
include "CallingConv.td"
include "Frame.td"
include "Allocation.td"

def : AssemblySyntax {
  let RegisterPrefix = "%";
  let FunctionAlignment = 16;
  let LoopAlignment = 16;
}

def X86 : Target {
  let Architectures = ["x86_64", "amd64"];
  let DataLayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128";
  let Processors = [Processor<"x86-64">, Processor<"generic">,
                    Processor<"x86-64-v2", [FeaturePOPCNT]>,
                    Processor<"x86-64-v3", [FeaturePOPCNT, FeatureLZCNT, FeatureBMI]>];
  let Reserved = [RSP, RIP, FS];
  let Jump = [(JMP_1 $target)];
  let FastMisalignedAccess = true;
}
