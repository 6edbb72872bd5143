// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

def byte : OutPatFrag<(ops node:$a), !if(Fault, (ops $a), (ANDWri $a, 255))>;
def bit0 : OutPatFrag<(ops node:$a), !if(Fault, (ops $a), (ANDWri $a, 1))>;

let AddedComplexity = 9 in {
  // CHECK: [[@LINE+3]]:3: error: i8:$a has garbage above bit 7, and UDIVWr reads 32 bits of ${{.*}} [narrow-value]
  // CHECK: note: there it computes (udiv
  // CHECK: note: extend the value to 32 bits first
  def : Pat<(udiv i8:$a, i8:$b), (UDIVWr (byte $a), (byte $b))>;

  // A shift's amount is small, so only the value matters.
  // CHECK: [[@LINE+1]]:3: error: i8:$a has garbage above bit 7, and LSRVWr reads 32 bits
  def : Pat<(srl i8:$a, i8:$n), (LSRVWr (byte $a), $n)>;

  // An i1 is only its lowest bit.
  // CHECK: [[@LINE+1]]:3: error: i1:$c has garbage above bit 0, and CMPWrr reads 32 bits
  def : Pattern<(select i1:$c, (ctlz GPR32:$a), GPR32:$b),
                [(set $count, (CLZWr $a)), (CMPWrr (bit0 $c), WZR), (CSELWr $count, $b, 1)]>;
  // CHECK: [[@LINE+1]]:3: error: (i32 (zext (i1 GPR32:$c))) is only copied, and the bits above (i1 GPR32:$c) are garbage, whatever made it
  def : Pat<(i32 (zext (i1 GPR32:$c))), (COPY (bit0 $c))>, Waive<"pattern-shadowed", "a test">;

  // So is the condition of a branch, at any size, and what a trunc leaves.
  // CHECK: [[@LINE+1]]:3: error: GPR32:$c has garbage above bit 0, and CBNZW reads 32 bits
  def : Pat<(brcond GPR32:$c, bb:$target), (CBNZW (bit0 $c), $target)>,
        Waive<"pattern-shadowed", "a test">;
  // CHECK: [[@LINE+1]]:3: error: GPR32:$a has garbage above bit 7, and CLZWr reads 32 bits
  def : Pat<(ctlz (i8 (trunc GPR32:$a))), (SUBWri (CLZWr (byte $a)), 24, 0)>,
        Waive<"pattern-lowered", "a test">;

  // Garbage may go where it does no harm.
  def : Pat<(add (mul i8:$a, i8:$b), i8:$c), (MADDWrrr $a, $b, $c)>,
        Waive<"pattern-lowered", "a test">;
  def : Pat<(i8 (trunc (srl (ctlz i32:$a), i32:$n))), (LSRVWr (CLZWr $a), $n)>;
  def : Pat<(and (srl i16:$a, i16:$n), 1), (ANDWri (LSRVWr $a, $n), 1)>,
        Waive<"pattern-lowered", "a test">;

  // A description that extends where it truncates is taken at its word.
  def : Pat<(i16 (trunc GPR32:$a)), (ANDWri $a, 0xffff)>;
  def : Pat<(udiv i16:$a, i16:$b), (UDIVWr $a, $b)>;
}
