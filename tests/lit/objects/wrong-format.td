// RUN: not tdgen --check -I %S/Inputs %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Toy.td"

// CHECK: [[@LINE+2]]:5: error: R_TOY_AGAIN has the type 1, as R_TOY_32 has; give each the number
// CHECK: note: R_TOY_32 is defined here
def R_TOY_AGAIN : ELFRelocation<1>;
// CHECK: [[@LINE+1]]:5: error: R_TOY_WIDE has the type 256, and a 32-bit ELF file has room for types up to 255
def R_TOY_WIDE : ELFRelocation<256>;
// CHECK: [[@LINE+1]]:5: error: R_TOY_LOCAL is ResolvedLocally, and its formula is no distance from $P
def R_TOY_LOCAL : Data32<2, (add $S, $A)> { let ResolvedLocally = true; }

def PC : Register<"pc">;

// CHECK: [[@LINE+11]]:5: error: Machine of Format is 0, but must be a number from 1 to 65535
// CHECK: [[@LINE+10]]:5: error: the Flags of Format asks about code_model, and it can test only features
// CHECK: [[@LINE+9]]:5: error: PC is the ProgramCounter, so unwind tables need its DwarfNumbers
// CHECK: error: this BuildAttribute has both a text and a number
// CHECK: error: the tag 5 has both a text and a number
// CHECK: [[@LINE+6]]:5: error: the Attributes need a section; set AttributeSection
// CHECK: [[@LINE+5]]:5: error: the DataFixups of R_TOY_32 and R_TOY_LOCAL are for the same data
// CHECK: [[@LINE+9]]:{{.*}} error: this DataFixup has 8 bits, and the Inst of R_TOY_16 has 16
// CHECK: [[@LINE+9]]:{{.*}} error: this DataFixup IsDistance, and the formula of R_TOY_16 does not count from $P
// CHECK: [[@LINE+2]]:5: error: the step (UNENCODED) of the Padding has no bits
// CHECK: [[@LINE+1]]:5: error: the step (UNENCODED) of the Stub has no bits
def Format : ObjectFormat {
  let Machine = 0;
  let Flags = (code_model);
  let ProgramCounter = PC;
  let DataFixups = [DataFixup<4, R_TOY_32>, DataFixup<4, R_TOY_LOCAL>,
                    DataFixup<1, R_TOY_16>,
                    Distance<2, R_TOY_16>];
  let Padding = [(UNENCODED)];
  let Stub = [(UNENCODED)];
  let Attributes = [BuildAttribute<4, "a", number = 1>, BuildAttribute<5, "b">, BuildAttribute<5, "">];
}
