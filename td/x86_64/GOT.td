// Addresses that come from the global offset table. Nothing writes it, so to the rest of the code
// these loads touch no memory.

defvar ReadsOnlyTheGOT = "nothing writes the GOT";

let mayLoad = false, isReMaterializable = true in
def MOV64rm_GOT : I<(outs GR64:$dst), (ins imm64:$entry), "movq", "$entry(%rip), $dst">,
                  AssembledAs<(MOV64rm $dst, RIP, 1, zero_reg, $entry, zero_reg)>,
                  Waive<"expansion-effects", ReadsOnlyTheGOT>;
foreach symbol = [got_global, got_routine] in
def : Pat<(symbol:$sym), (MOV64rm_GOT (gotpcrel $sym))>;

// GNU ld turns that load into a LEA of the symbol, and fails if it is out of reach. It leaves a LEA
// of the entry alone.
let mayLoad = false, isReMaterializable = true in
def MOV64rm_FAR_GOT : Pseudo<(outs GR64:$dst), (ins imm64:$entry), []>,
                      Waive<"expansion-effects", ReadsOnlyTheGOT>;
let StaysWhole = true in
def : Expansion<MOV64rm_FAR_GOT, [(LEA64r $dst, RIP, 1, zero_reg, $entry, zero_reg),
                                  (MOV64rm $dst, $dst, 1, zero_reg, 0, zero_reg)]>;

def far_variable : Symbol<globaladdr, [SmallCodeModel, Has<FeatureLargeData>, Not<IsFunction>]>;
let AddedComplexity = 1 in
def : Pat<(far_variable:$sym), (MOV64rm_FAR_GOT (gotpcrel $sym))>;
