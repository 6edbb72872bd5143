// RUN: not tdgen --check -I %td/aarch64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "AArch64.td"

let AddedComplexity = 1 in {
  // CHECK: [[@LINE+1]]:3: error: this pattern gives the wrong value for result 2 of 2 [wrong-result]
  def : Pat<(set $r, FlagC, (usubo GPR64:$a, 7)), (SUBSXri $a, 7, 0)>;
  // CHECK: [[@LINE+1]]:3: error: this pattern gives the wrong value for result 1 of 2
  def : Pat<(set $r, FlagC, (uaddo_carry GPR64:$a, -1, Borrow)), (SBCSXr $a, XZR)>;

  // CHECK: [[@LINE+1]]:3: error: this pattern loads at the wrong address
  def : Pat<(together (i64 (load GPR64sp:$p)), (i64 (load (add $p, 16)))), (LDPXi $p, 0)>;
  // CHECK: [[@LINE+1]]:3: error: this pattern gives the wrong value for result 1 of 2
  def : Pattern<(together (i64 (load (add GPR64sp:$p, 8))), (i64 (load (add $p, 16)))),
                [(set $low, $high, (LDPXi $p, 1)), (results $high, $low)]>;
  // CHECK: [[@LINE+1]]:3: error: this pattern stores the wrong value
  def : Pat<(together (store i64:$a, (add GPR64sp:$p, 8)), (store i64:$b, (add $p, 16))),
            (STPXi $b, $a, $p, 1)>;
  // CHECK: [[@LINE+1]]:3: error: this pattern loads at the wrong address
  def : Pat<(together (i64 (load GPR64sp:$p)), (add $p, 24)), (LDRXpre $p, 24)>;
  // A pair may not stand for one load.
  // CHECK: [[@LINE+1]]:3: error: this pattern loads 16 bytes in place of 8
  def : Pat<(i64 (load (add GPR64sp:$p, 40))), (LDPXi $p, 5)>;

  def : Pattern<(together (i64 (load (add GPR64sp:$p, 32))), (i64 (load (add $p, 24)))),
                [(set $low, $high, (LDPXi $p, 3)), (results $high, $low)]>;
  def : Pat<(together (store i64:$a, (add GPR64sp:$p, 32)), (store i64:$b, (add $p, 24))),
            (STPXi $b, $a, $p, 3)>;
}
