// RUN: not tdgen --check -I %td/aarch64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "AArch64.td"

class Printing<Operand type, string text = "op $it"> : Instruction {
  let InOperandList = (ins type:$it);
  let AsmString = text;
  let hasSideEffects = true;
}

// CHECK: [[@LINE+1]]:5: error: the text of no_symbol must hold $x once
def no_symbol : Relocation<":lo12:", "none">;

// CHECK: [[@LINE+1]]:5: error: page and twin are both 'aarch64-page' in MIR
def twin : Relocation<"$x", "aarch64-page">;

// CHECK: [[@LINE+1]]:5: error: unknown_name uses $y, which stands for nothing
def unknown_name : Operand<i32> { let Spellings = [Spelling<"#$y">]; }
def A_Test : Printing<unknown_name>;

// CHECK: [[@LINE+1]]:5: error: a Spelling of few_values prints $1, and has only 1 values
def few_values : Operand<i32> { let Spellings = [Spelling<"$0 $1", ?, [(add $x, 1)]>]; }
def B_Test : Printing<few_values>;

// CHECK: [[@LINE+1]]:5: error: C_Test has a stray '$' in its text
def C_Test : Printing<i32imm, "op ${it">;
