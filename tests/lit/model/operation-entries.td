// What the engine could not hold is refused at its entry.

// RUN: not tdgen --gen-operations=table %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not tdgen --gen-operations=rows %s 2>&1 | FileCheck %s --check-prefix=PART
// PART: error: --gen-operations has no part 'rows'; it has opcodes and table

include "tdgen/Target.td"

// CHECK: [[@LINE+1]]:5: error: G_ADD is defined already; for a further name, use SDNode
def plus : GenericOp<"G_ADD", SDTIntBinOp>;
// CHECK: [[@LINE+1]]:5: error: G_A) cannot be an opcode; use capitals, digits and underscores
def bracket : GenericOp<"G_A)", SDTIntBinOp>;
// CHECK: [[@LINE+1]]:5: error: G_QUOTE has a name in IR with more than small letters
def quote : GenericOp<"G_QUOTE", SDTIntBinOp>, IRIntrinsic<"a\"b">;
// CHECK: [[@LINE+1]]:5: error: G_FOUR has a signature whose NumOperands is not from 0 to 3
def four : GenericOp<"G_FOUR", SDTypeProfile<1, 4, []>>;
// CHECK: [[@LINE+1]]:5: error: G_FAR has a signature whose OtherOperandNum is not from 0 to 1
def far : GenericOp<"G_FAR", SDTypeProfile<1, 1, [SDTCisSameAs<1, 2>]>>;
// CHECK: [[@LINE+1]]:5: error: G_MIXED has a size that legality cannot depend on
def mixed : GenericOp<"G_MIXED", SDTypeProfile<1, 2, [SDTCisSameAs<1, 0>]>>;

def Shiny : SDNodeProperty;
// CHECK: [[@LINE+1]]:5: error: G_SHINY lists a property twice, or one that the engine does not know
def shiny : GenericOp<"G_SHINY", SDTIntBinOp, [Shiny]>;
// CHECK: [[@LINE+1]]:5: error: G_PEEK accesses memory, so its intrinsic needs code in the translator
def peek : GenericOp<"G_PEEK", SDTypeProfile<1, 1, [SDTCisPtrTy<1>]>, [SDNPMayLoad]>,
           IRIntrinsic<"peek">;
// CHECK: [[@LINE+1]]:5: error: G_WORD is neither arithmetic nor a cast
def word : GenericOp<"G_WORD", SDTIntTernary>, IRInstruction<"word">;
// CHECK: [[@LINE+1]]:5: error: G_ACROSS cannot combine lanes
def across : GenericOp<"G_ACROSS", SDTIntUnaryOp>, IRReduction<"across">;
// CHECK: [[@LINE+1]]:5: error: G_THREE cannot be folded
def three : GenericOp<"G_THREE", SDTIntTernary, [SDNPFolded]>;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: G_NAMELESS needs a name
def : GenericOp<"G_NAMELESS", SDTIntBinOp>;
