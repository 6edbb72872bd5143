"""MIR for `int far(int sum, int enters, int rounds)`, whose loop adds 1 as often as the argument says."""
import sys

print("""---
name: far
body: |
  bb.0:
    liveins: $w0, $w1, $w2
    TBZW $w1, 0, %bb.2
  bb.1:
    liveins: $w0, $w2""")
print("    $w0 = ADDWri $w0, 1, 0\n" * int(sys.argv[1]), end="")
print("""    $w2 = SUBWri $w2, 1, 0
    CMPWri $w2, 0, 0
    Bcc 1, %bb.1
    B %bb.2
  bb.2:
    liveins: $w0
    RET_ReallyLR implicit $w0""")
