// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

def Own : Pseudo<(outs GPR64:$dst), (ins GPR64sp:$src), []>,
          Waive<"expansion-class", "its result is never thrown away">;
def : Expansion<Own, [(ADDXri $dst, $src, 1, 0)]>;

def Named : Pseudo<(outs), (ins), []>;
def : Waiver<"Named", "expansion-missing", "nothing emits it">;

// CHECK: [[@LINE+1]]:1: error: there is no check 'expansion-clas' to waive; did you mean 'expansion-class'?
def : Waiver<"Named", !if(Fault, "expansion-clas", "expansion-class"), "a reason">;
// CHECK: [[@LINE+1]]:1: error: the waiver of dead-let gives no reason
def : Waiver<"Named", "dead-let", !if(Fault, "", "a reason")>;
// CHECK: [[@LINE+1]]:1: error: the waiver is for 'Nameless', and no def has that name
def : Waiver<!if(Fault, "Nameless", "Named"), "dead-let", "a reason">;

// A waiver is for one check.
// CHECK: [[@LINE+1]]:5: error: the pseudo Other has no expansion
def Other : Pseudo<(outs), (ins), []>,
            Waive<!if(Fault, "expansion-class", "expansion-missing"), "a reason">;
