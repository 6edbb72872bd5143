// ELF's relocations.

class WordRelocation<int type, dag formula> : ELFRelocation<type, formula> {
  bits<64> value;
  field bits<32> Inst = value{31-0};
}

class PairRelocation<int type, dag formula> : ELFRelocation<type, formula> {
  bits<64> value;
  field bits<64> Inst = value;
}

def R_AMDGPU_ABS64 : PairRelocation<3, (add $S, $A)>;
def R_AMDGPU_REL64 : PairRelocation<5, (sub (add $S, $A), $P)>;
let Test = (seteq (sext_inreg $x, 32), $x) in
def R_AMDGPU_REL32 : WordRelocation<4, (sub (add $S, $A), $P)>;
let Test = (setult (add $x, 0x80000000), 0x180000000) in
def R_AMDGPU_ABS32 : WordRelocation<6, (add $S, $A)>;

// A branch counts words from its end.
def R_AMDGPU_REL16 : ELFRelocation<14, (sub (add $S, $A), (add $P, 4))> {
  bits<64> value;
  field bits<16> Inst = value{17-2};
  let Test = (all_of (seteq (sext_inreg $x, 18), $x), (seteq (and $x, 3), 0));
  let ResolvedLocally = true;
}
