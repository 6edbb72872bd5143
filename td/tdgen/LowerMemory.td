// Accesses in pieces, and atomic operations from other ones. The lowest byte comes first in memory.

def : LowerAlways<(ld $p), [(i8 (ld $p))]>, BuiltIn<"split_access">;
def : LowerAlways<(st $a, $p), [(st (i8 (zext $a)), $p)]>, BuiltIn<"split_access">;

let Atomic = true in {
  def : Lower<(ld $p), (atomic_cmp_swap $p, 0, 0)>;
  def : Lower<(st $a, $p), (atomic_swap $p, $a)>;
}

def : Lower<(atomic_load_sub $p, $a), (atomic_load_add $p, (ineg $a))>;

defvar AtomicUpdates = [atomic_swap, atomic_load_add, atomic_load_sub, atomic_load_and,
                        atomic_load_nand, atomic_load_or, atomic_load_xor, atomic_load_min,
                        atomic_load_max, atomic_load_umin, atomic_load_umax];

foreach op = AtomicUpdates in
def : Lower<(op $p, $a), (atomic_cmp_swap $p, $a, $a)>, BuiltIn<"swap_in_loop">;

def : Widen<(atomic_cmp_swap $p, $a, $b),
            (trunc (atomic_cmp_swap $p, (wide_zext $a), (wide_zext $b)))>,
      BuiltIn<"swap_in_word">;

let MinWidth = 128 in
def : Unsupported<[atomic_cmp_swap], "no instruction is atomic at that size">;
