# Makes Tiny a machine with 32-bit registers and pointers.
/^defm D : Access/d
/^def : Spill/s/\([SL]\)D /\1W /g
/DataLayout/s/".*"/"e-m:e-p:32:32-i64:64-n32-S128"/
/DataLayout/b
s/CCIfType<\[i128, f128\],/CCIfWiderThan<32,/
s/i32, i64\]/i32]/
s/i64/i32/g
s/"di">;/"si">; defm : DivisionCalls<i64, "di">;/
