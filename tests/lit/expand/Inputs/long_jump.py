"""The function of far_branches.py for RISC-V, from instructions that cannot be compressed."""
print("""---
name: far
body: |
  bb.0:
    liveins: $x10, $x11, $x12
    BEQ $x11, $x0, %bb.2
  bb.1:
    liveins: $x10, $x12""")
print("    $x10 = ADDI $x10, 101\n    $x10 = ADDI $x10, -99\n" * 135000, end="")
print("""    $x12 = ADDI $x12, -1
    BNE $x12, $x0, %bb.1
  bb.2:
    liveins: $x10
    PseudoRET implicit $x10""")
